//! A file that several readers share, each at a place of its own.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use parquet::errors::Result as ParquetResult;
use parquet::file::reader::{ChunkReader, Length};

use crate::io::system::read_exact_at;

#[derive(Clone)]
pub(super) struct SharedFile {
    file: Arc<File>,
    length: u64,
    position: u64,
}

impl SharedFile {
    /// `file`, if given, has the same bytes as `stream`. If not, the stream is copied to a
    /// temporary file, for a format that cannot be read in order.
    pub fn of(file: Option<Arc<File>>, mut stream: impl Read) -> io::Result<Self> {
        if let Some(file) = file {
            return Self::new(file);
        }
        let copied = tempfile::tempfile().and_then(|mut copy| {
            io::copy(&mut BufReader::with_capacity(1 << 20, &mut stream), &mut copy).map(|_| copy)
        });
        let explain = |cause: io::Error| {
            io::Error::new(
                cause.kind(),
                format!("{cause}, while it was copied to a temporary file"),
            )
        };
        Self::new(Arc::new(copied.map_err(explain)?))
    }

    fn new(file: Arc<File>) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), file, position: 0 })
    }

    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.length.saturating_sub(self.position).min(buffer.len() as u64);
        read_exact_at(&self.file, &mut buffer[..length as usize], self.position)?;
        self.position += length;
        Ok(length as usize)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.length
    }
}

/// The crate's own reader for a file moves an offset that all threads would share.
impl ChunkReader for SharedFile {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> ParquetResult<Self::T> {
        Ok(BufReader::with_capacity(1 << 10, self.at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> ParquetResult<bytes::Bytes> {
        if start.saturating_add(length as u64) > self.length {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let mut buffer = vec![0; length];
        read_exact_at(&self.file, &mut buffer, start)?;
        Ok(buffer.into())
    }
}
