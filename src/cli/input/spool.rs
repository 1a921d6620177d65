//! A pipe that can be read more than once, by way of a temporary file.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

pub(in crate::cli) struct Spool(Mutex<Copying>);

struct Copying {
    pipe: Box<dyn Read + Send>,
    copy: File,
    length: u64,
}

impl Spool {
    pub fn new(pipe: Box<dyn Read + Send>) -> io::Result<Self> {
        Ok(Self(Mutex::new(Copying { pipe, copy: tempfile::tempfile()?, length: 0 })))
    }

    /// Reads from the start. The pipe is read only as far as some reader has come.
    pub fn reader(&self) -> impl Read + Send {
        Cursor { spool: self, offset: 0 }
    }
}

struct Cursor<'a> {
    spool: &'a Spool,
    offset: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Copying { pipe, copy, length } =
            &mut *self.spool.0.lock().unwrap_or_else(PoisonError::into_inner);
        copy.seek(SeekFrom::Start(self.offset))?;
        let read = if self.offset < *length {
            copy.read(buffer)?
        } else {
            let read = read_patiently(pipe, buffer)?;
            copy.write_all(&buffer[..read])?;
            *length += read as u64;
            read
        };
        self.offset += read as u64;
        Ok(read)
    }
}

/// Whoever shares the pipe may have made it non-blocking.
fn read_patiently(pipe: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match pipe.read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                thread::sleep(Duration::from_millis(1))
            }
            read => return read,
        }
    }
}
