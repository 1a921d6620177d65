//! An output: standard output, a device, or a file that is replaced only once it is complete.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::signals::TemporaryFile;

enum Encoder {
    Plain(File),
    Gzip(Box<flate2::write::GzEncoder<File>>),
    Zstd(zstd::Encoder<'static, File>),
}

/// A file that takes its target's place on commit, and is removed if dropped before.
struct Replacement {
    temporary: TempPath,
    target: PathBuf,
    _cleanup: TemporaryFile,
}

pub(crate) struct Sink {
    encoder: Encoder,
    replacement: Option<Replacement>,
}

impl Sink {
    /// Unbuffered, since it is only given whole chunks.
    pub fn stdout() -> io::Result<Self> {
        let file = Handle::stdout()?.as_file().try_clone()?;
        Ok(Self { encoder: Encoder::Plain(file), replacement: None })
    }

    /// Compresses if the name ends in `.gz` or `.zst`.
    pub fn create(path: &Path) -> io::Result<Self> {
        let extension = path.extension().and_then(|extension| extension.to_str());
        if let Some(unknown @ ("xz" | "bz2" | "zip")) = extension {
            return Err(io::Error::other(format!("cannot write .{unknown}; use .gz or .zst")));
        }
        let (file, replacement) = match fs::metadata(path) {
            Ok(_) if is_stdout_alias(path) => return Self::stdout(),
            Ok(existing) if !existing.is_file() => (File::create(path)?, None),
            Ok(existing) => {
                // Renaming would get round a file's write protection.
                OpenOptions::new().write(true).open(path)?;
                let (file, replacement) = Replacement::beside(path)?;
                file.set_permissions(existing.permissions())?;
                (file, Some(replacement))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Replacement::beside(path).map(|(file, replacement)| (file, Some(replacement)))?
            }
            Err(error) => return Err(error),
        };
        let encoder = match extension {
            Some("gz") => Encoder::Gzip(Box::new(flate2::write::GzEncoder::new(
                file,
                flate2::Compression::default(),
            ))),
            Some("zst" | "zstd") => {
                let mut encoder = zstd::Encoder::new(file, 0)?;
                encoder.include_checksum(true)?;
                Encoder::Zstd(encoder)
            }
            _ => Encoder::Plain(file),
        };
        Ok(Self { encoder, replacement })
    }

    /// The file that a commit will replace.
    pub fn target(&self) -> Option<&Path> {
        self.replacement.as_ref().map(|replacement| &*replacement.target)
    }

    /// Whether what is written would land in the regular file `input`, and be read back.
    pub fn feeds(&self, input: &File) -> bool {
        let handle = |file: &File| file.try_clone().and_then(Handle::from_file).ok();
        let Encoder::Plain(output) = &self.encoder else { return false };
        input.metadata().is_ok_and(|input| input.is_file())
            && handle(input).is_some_and(|input| Some(input) == handle(output))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.encoder {
            Encoder::Plain(file) => file.write_all(bytes),
            Encoder::Gzip(encoder) => encoder.write_all(bytes),
            Encoder::Zstd(encoder) => encoder.write_all(bytes),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        drop(match self.encoder {
            Encoder::Plain(file) => file,
            Encoder::Gzip(encoder) => encoder.finish()?,
            Encoder::Zstd(encoder) => encoder.finish()?,
        });
        match self.replacement {
            Some(Replacement { temporary, target, _cleanup }) => Ok(temporary.persist(target)?),
            None => Ok(()),
        }
    }
}

/// Whether a path such as `/dev/stdout` leads to standard output, which may be open for appending.
fn is_stdout_alias(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|alias| path == Path::new(alias))
}

impl Replacement {
    fn beside(path: &Path) -> io::Result<(File, Self)> {
        let target = resolve(path)?;
        let folder = target.parent().unwrap_or(&target);
        let created = tempfile::Builder::new().prefix(".ninefold-").suffix(".tmp").make_in(
            folder,
            |path| {
                // Announced first, so that no signal finds it created and unknown.
                let cleanup = TemporaryFile::announce(path);
                Ok((File::create_new(path)?, cleanup))
            },
        )?;
        let ((file, _cleanup), temporary) = created.into_parts();
        Ok((file, Self { temporary, target, _cleanup }))
    }
}

/// The file that `path` leads to, through any links, whether or not it exists yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    // A loop of links has already failed the caller's look at the file.
    while let Ok(link) = fs::read_link(&path) {
        path.pop();
        path.push(link);
    }
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(fs::canonicalize(folder)?.join(name)),
        _ => Err(ErrorKind::InvalidInput.into()),
    }
}
