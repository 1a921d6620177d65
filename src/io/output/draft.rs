//! A file that takes its target's place only once it is complete.

use std::env;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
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
    /// The old file's length, while room for the new text is taken behind it.
    reserved_from: Option<u64>,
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
        Ok((Self { path, target, old, may_rename, reserved_from: None }, file))
    }

    /// Does all that can fail for want of room, and leaves the target as it is. `file` is the one
    /// that [`Draft::create`] gave. A lone file that replaces none is not worth a sync.
    pub fn prepare(&mut self, file: &File, is_alone: bool) -> io::Result<()> {
        match &self.old {
            Some(_) if !self.may_rename => self.reserve(file),
            None if is_alone => Ok(()),
            // Without this, a power cut could leave neither the old text nor the new.
            _ => sync(file),
        }
    }

    pub fn commit(mut self, file: &File) -> io::Result<()> {
        if self.may_rename {
            // Windows does not replace a file that is open.
            let had_old = self.old.take().is_some();
            match fs::rename(&self.path, &self.target) {
                Err(error) if had_old && is_forbidden(&error) => {}
                renamed => return renamed.map(|()| self.path.disable_cleanup(true)),
            }
            self.old = Some(OpenOptions::new().write(true).open(&self.target)?);
            self.reserve(file)?;
        }
        let (Some(old), Some(old_length)) = (&self.old, self.reserved_from.take()) else {
            unreachable!("a draft that is not renamed has been given room")
        };
        let length = file.metadata()?.len();
        copy(file, old, 0..old_length.min(length))?;
        old.set_len(length)?;
        sync(old)
    }

    /// For an old file that must be overwritten: copies the part that needs more room, so that a
    /// full disk still leaves the old text whole.
    fn reserve(&mut self, file: &File) -> io::Result<()> {
        let Some(old) = &self.old else { return Ok(()) };
        let start = *self.reserved_from.insert(old.metadata()?.len());
        copy(file, old, start..file.metadata()?.len().max(start))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let (Some(old), Some(length)) = (&self.old, self.reserved_from) {
            _ = old.set_len(length);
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

#[cfg(not(unix))]
fn imitate(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

fn copy(mut from: &File, mut to: &File, bytes: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(bytes.start))?;
    to.seek(SeekFrom::Start(bytes.start))?;
    io::copy(&mut from.take(bytes.end - bytes.start), &mut to).map(drop)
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
