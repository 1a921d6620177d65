//! What differs between Unix and Windows: positioned reads and writes, and waiting on a pipe.

#[cfg(target_family = "wasm")]
use no_files::{Descriptor, FileExt};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
#[cfg(windows)]
use std::os::windows::{fs::FileExt, io::AsRawHandle as Descriptor};
#[cfg(unix)]
use std::os::{fd::AsRawFd as Descriptor, unix::fs::FileExt};

/// WebAssembly can open no file, so nothing gets this far.
#[cfg(target_family = "wasm")]
mod no_files {
    use std::fs::File;
    use std::io::{ErrorKind, Result};

    pub trait Descriptor {}

    pub trait FileExt {
        fn read_at(&self, _: &mut [u8], _: u64) -> Result<usize> {
            Err(ErrorKind::Unsupported.into())
        }

        fn write_at(&self, _: &[u8], _: u64) -> Result<usize> {
            Err(ErrorKind::Unsupported.into())
        }
    }

    impl<T> Descriptor for T {}
    impl FileExt for File {}
}

/// Fills `buffer` from `offset` on. Several threads may do so at once.
pub(super) fn read_exact_at(file: &File, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        #[cfg(not(windows))]
        let read = file.read_at(buffer, offset);
        #[cfg(windows)]
        let read = file.seek_read(buffer, offset);
        let read = progress(read, ErrorKind::UnexpectedEof)?;
        (buffer, offset) = (&mut buffer[read..], offset + read as u64);
    }
    Ok(())
}

/// Writes `bytes` from `offset` on. Several threads may do so at once.
pub(super) fn write_all_at(file: &File, mut bytes: &[u8], mut offset: u64) -> io::Result<()> {
    while !bytes.is_empty() {
        #[cfg(not(windows))]
        let written = file.write_at(bytes, offset);
        #[cfg(windows)]
        let written = file.seek_write(bytes, offset);
        let written = progress(written, ErrorKind::WriteZero)?;
        (bytes, offset) = (&bytes[written..], offset + written as u64);
    }
    Ok(())
}

/// The bytes that a call moved: none if a signal interrupted it, and an error if it is stuck.
fn progress(moved: io::Result<usize>, if_stuck: ErrorKind) -> io::Result<usize> {
    match moved {
        Ok(0) => Err(if_stuck.into()),
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(0),
        moved => moved,
    }
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Read,
    Write,
}

/// Waits up to a tenth of a second for a pipe, and says whether it is ready.
#[cfg(unix)]
pub(super) fn is_ready(file: &impl Descriptor, direction: Direction) -> bool {
    let events = match direction {
        Direction::Read => libc::POLLIN,
        Direction::Write => libc::POLLOUT,
    };
    let mut request = libc::pollfd { fd: file.as_raw_fd(), events, revents: 0 };
    // SAFETY: the pointer is to one request, which outlives the call.
    match unsafe { libc::poll(&raw mut request, 1, 100) } {
        // The read or write that follows reports any other error.
        -1 => io::Error::last_os_error().kind() != ErrorKind::Interrupted,
        ready => ready > 0,
    }
}

/// Windows cannot wait on every kind of handle, so there the read or write itself waits.
#[cfg(not(unix))]
pub(super) fn is_ready(_: &impl Descriptor, _: Direction) -> bool {
    true
}

/// Lets a pipe hold a whole chunk. It does no harm where it fails.
pub(super) fn enlarge_pipe(_file: &File) {
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open, and this request takes an integer and touches no memory.
    unsafe {
        libc::fcntl(_file.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20);
    }
}

/// Waits on a descriptor that whoever shares it may have made non-blocking.
pub(crate) struct Blocking<T>(pub T);

impl<T: Descriptor> Blocking<T> {
    fn retry<R>(
        &mut self,
        direction: Direction,
        mut call: impl FnMut(&mut T) -> io::Result<R>,
    ) -> io::Result<R> {
        loop {
            match call(&mut self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => is_ready(&self.0, direction),
                done => return done,
            };
        }
    }
}

impl<T: Descriptor + Read> Read for Blocking<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(Direction::Read, |stream| stream.read(buffer))
    }
}

impl<T: Descriptor + Write> Write for Blocking<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Write, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
