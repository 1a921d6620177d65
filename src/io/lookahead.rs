//! A stream whose next bytes can be looked at before they are taken.

use std::io::{self, BufRead, ErrorKind, Read};

const SMALLEST_READ: usize = 32 << 10;

pub(super) type Stream<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct Lookahead<'a> {
    /// `None` once it has ended. A terminal would go on.
    stream: Option<Stream<'a>>,
    buffer: Vec<u8>,
    /// The bytes at the start of `buffer` that have been taken.
    taken: usize,
    position: u64,
}

impl<'a> Lookahead<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        Self { stream: Some(stream), buffer: Vec::new(), taken: 0, position: 0 }
    }

    /// How many bytes have been taken.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The bytes that have arrived and have not been taken.
    pub fn arrived(&self) -> &[u8] {
        &self.buffer[self.taken..]
    }

    /// Whether the stream is known to end with the bytes that have arrived.
    pub fn is_complete(&self) -> bool {
        self.stream.is_none()
    }

    /// Reads once, since the rest of a pipe may be long in coming.
    pub fn grow(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        let kept = self.buffer.len();
        self.buffer.resize(kept + SMALLEST_READ.max(kept.min(8 * SMALLEST_READ)), 0);
        let read = read_once(&mut self.stream, &mut self.buffer[kept..]);
        self.buffer.truncate(kept + read.as_ref().unwrap_or(&0));
        read.map(drop)
    }

    /// Whether `signature` comes next. Reads no more than it takes to tell.
    pub fn starts_with(&mut self, signature: &[u8]) -> io::Result<bool> {
        while self.arrived().len() < signature.len()
            && signature.starts_with(self.arrived())
            && !self.is_complete()
        {
            self.grow()?;
        }
        Ok(self.arrived().starts_with(signature))
    }

    /// At least `length` bytes, unless the stream ends before.
    pub fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        while self.arrived().len() < length && !self.is_complete() {
            self.grow()?;
        }
        Ok(self.arrived())
    }
}

fn read_once(stream: &mut Option<Stream<'_>>, buffer: &mut [u8]) -> io::Result<usize> {
    while let Some(open) = stream {
        match open.read(buffer) {
            Ok(0) => *stream = None,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            read => return read,
        }
    }
    Ok(0)
}

impl Read for Lookahead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.arrived().is_empty() && buffer.len() >= SMALLEST_READ {
            let read = read_once(&mut self.stream, buffer)?;
            self.position += read as u64;
            return Ok(read);
        }
        let read = self.fill_buf()?.read(buffer)?;
        self.consume(read);
        Ok(read)
    }
}

impl BufRead for Lookahead<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(1)
    }

    fn consume(&mut self, length: usize) {
        self.taken += length;
        self.position += length as u64;
    }
}
