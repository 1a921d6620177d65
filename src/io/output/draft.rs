//! A file that takes its target's place only once it is complete.

use std::env;
use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Is removed if it is dropped before its commit.
pub(super) struct Draft {
    pub path: TempPath,
    pub target: PathBuf,
    /// The file that is replaced.
    old: Option<File>,
    /// Whether a rename keeps the old file's owner and group.
    may_rename: bool,
}

impl Draft {
    /// Starts a replacement for the regular file at `target`, which need not exist.
    pub fn create(target: PathBuf) -> io::Result<(Self, File)> {
        // Opened for writing, or a rename would get round its write protection.
        let old = match OpenOptions::new().write(true).open(&target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?),
        };
        let folder = target.parent().unwrap_or(&target);
        let ((file, path), may_rename) = match (temporary_in(folder, old.is_some()), &old) {
            (Ok(beside), Some(old)) => {
                let is_alike = imitate(&beside.0, &old.metadata()?).is_ok();
                (beside, is_alike)
            }
            (Err(error), Some(_)) if is_forbidden(&error) => {
                (temporary_in(&env::temp_dir(), true)?, false)
            }
            (beside, _) => (beside?, true),
        };
        Ok((Self { path, target, old, may_rename }, file))
    }

    /// `file` is the one that [`Draft::create`] gave.
    pub fn commit(self, file: File) -> io::Result<()> {
        let Some(old) = self.old else { return Ok(self.path.persist(&self.target)?) };
        if !self.may_rename {
            return overwrite(old, file);
        }
        // Without this, a power cut could leave neither the old text nor the new.
        sync(&file)?;
        // Windows does not replace a file that is open.
        drop(old);
        match self.path.persist(&self.target) {
            Err(failed) if is_forbidden(&failed.error) => {
                overwrite(OpenOptions::new().write(true).open(&self.target)?, file)
            }
            renamed => Ok(renamed?),
        }
    }
}

/// Whether the folder takes no new name, or the target is mounted there, as in a container.
fn is_forbidden(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// One that replaces a file is private until it has that file's permissions.
fn temporary_in(folder: &Path, _is_private: bool) -> io::Result<(File, TempPath)> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if _is_private { 0o600 } else { 0o666 });
    let mut builder = tempfile::Builder::new();
    let made =
        builder.prefix(".ninefold-").suffix(".tmp").make_in(folder, |path| options.open(path));
    Ok(made?.into_parts())
}

/// Gives `file` the owner, group and permissions of the old one, but not its set-id bits: those
/// were granted to other contents.
#[cfg(unix)]
fn imitate(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let own = file.metadata()?;
    if (own.uid(), own.gid()) != (old.uid(), old.gid()) {
        fchown(file, Some(old.uid()), Some(old.gid()))?;
    }
    file.set_permissions(PermissionsExt::from_mode(old.mode() & 0o777))
}

#[cfg(windows)]
fn imitate(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

/// Copies `new` into `old`. The part that needs more room goes first, so that a full disk still
/// leaves the old text whole.
fn overwrite(mut old: File, mut new: File) -> io::Result<()> {
    let (old_length, new_length) = (old.metadata()?.len(), new.metadata()?.len());
    let mut copy = |old: &mut File, start, length| {
        new.seek(SeekFrom::Start(start))?;
        old.seek(SeekFrom::Start(start))?;
        io::copy(&mut (&new).take(length), old)
    };
    if let Err(error) = copy(&mut old, old_length, new_length.saturating_sub(old_length)) {
        old.set_len(old_length)?;
        return Err(error);
    }
    copy(&mut old, 0, old_length.min(new_length))?;
    old.set_len(new_length)?;
    sync(&old)
}

fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // Some file systems have nothing to sync.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}
