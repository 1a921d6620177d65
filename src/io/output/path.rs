//! What an output's path leads to.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Lead {
    /// A descriptor that is already open, as `/dev/stderr` names one. Its file may be open for
    /// appending, or have no name, so it is never replaced.
    Descriptor(File),
    /// A name that is no link, whether or not its file exists yet.
    Name(PathBuf),
}

pub(super) fn follow(path: &Path) -> io::Result<Lead> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let name = file_name(&path)?;
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let folder = fs::canonicalize(folder.unwrap_or(Path::new(".")))?;
        if let Some(file) = descriptor::open(&folder, name) {
            return file.map(Lead::Descriptor);
        }
        let own = folder.join(name);
        let Ok(link) = fs::read_link(&own) else { return Ok(Lead::Name(own)) };
        path = folder.join(link);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// `Path` overlooks the end of `new/` and `new/.`, which can only be folders.
fn file_name(path: &Path) -> io::Result<&Path> {
    let text = path.as_os_str().as_encoded_bytes();
    let last = text.rsplit(|&byte| path::is_separator(byte.into())).next();
    match path.file_name() {
        Some(name) if last == Some(name.as_encoded_bytes()) => Ok(Path::new(name)),
        _ => Err(io::Error::new(ErrorKind::IsADirectory, "this names a folder; name a file in it")),
    }
}

#[cfg(unix)]
mod descriptor {
    use std::fs::{self, File, OpenOptions};
    use std::io;
    use std::os::fd::FromRawFd;
    use std::path::Path;

    /// `None` unless `folder` lists a process's descriptors.
    pub fn open(folder: &Path, name: &Path) -> Option<io::Result<File>> {
        let number: i32 = name.to_str()?.parse().ok()?;
        let is_in_proc = folder.starts_with("/proc") && folder.ends_with("fd");
        let is_own = || fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own));
        if folder == Path::new("/dev/fd") || (is_in_proc && is_own()) {
            return Some(duplicate(number));
        }
        // Another process's descriptor cannot be shared, but what it has written can be kept.
        is_in_proc.then(|| OpenOptions::new().append(true).open(folder.join(name)))
    }

    fn duplicate(number: i32) -> io::Result<File> {
        // SAFETY: the request touches no memory, and fails if `number` is not open. What it
        // returns is a new descriptor that nothing else owns.
        unsafe {
            match libc::fcntl(number, libc::F_DUPFD_CLOEXEC, 3) {
                -1 => Err(io::Error::last_os_error()),
                copy => Ok(File::from_raw_fd(copy)),
            }
        }
    }
}

#[cfg(not(unix))]
mod descriptor {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::path::Path;

    /// `None` unless `name` is that of a device, which it is in every folder.
    pub fn open(_folder: &Path, name: &Path) -> Option<io::Result<File>> {
        let is_device =
            ["NUL", "CON"].iter().any(|device| name.as_os_str().eq_ignore_ascii_case(device));
        is_device.then(|| OpenOptions::new().write(true).open(name))
    }
}
