//! An open input, and the chunks that it is dealt out in. Chunks end anywhere, even within a line.

use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use super::decode::decode;
use crate::io::columnar;
use crate::io::lookahead::{Lookahead, Stream};
use crate::io::parse::Layout;
use crate::io::store::{Opening, Store};
use crate::io::system::{Direction, enlarge_pipe, is_ready};
use crate::run::{Run, lock};

/// Below this, a file is read in order. That also keeps out files that only claim a size.
const WORTH_SPLITTING: u64 = 64 << 10;
/// How much of the text before a chunk comes with it: room for a few records of any layout.
const HISTORY: usize = 4 << 10;

/// Beyond this, an unfinished record is looked at again only once much more has come, or a line has
/// ended. A process that waits for an answer has always ended its line.
pub(super) const LONG_RECORD: usize = 64 << 10;

/// A stretch of an input's text.
#[derive(Clone, Copy)]
pub(in crate::io) struct Chunk {
    pub offset: u64,
    pub length: usize,
    /// How many of the bytes before `offset` come with it.
    pub history: usize,
    pub is_last: bool,
    /// Whether its bytes are still in the file. If not, the buffer starts with them.
    pub is_in_file: bool,
}

pub(super) struct Source<'a> {
    text: Lookahead<'a>,
    /// Whether reading more could mean waiting for another process.
    pub is_pipe: bool,
    /// The name of its compression, if it has any.
    pub compression: Option<&'static str>,
    /// The run that is reading it, which the streams under it need.
    run: Arc<Mutex<Run>>,
    /// A regular file, and the greatest length that it was seen to have.
    file: Option<(Arc<File>, u64)>,
    /// Whether the file's bytes, from its start, are the text.
    is_plain_file: bool,
    /// Where the first chunk starts, and where the next does.
    start: u64,
    offset: u64,
    history: Vec<u8>,
    /// An error that waits until the bytes before it have been used.
    failure: Option<io::Error>,
    has_ended: bool,
}

impl<'a> Source<'a> {
    pub fn of_stream(stream: Stream<'a>) -> io::Result<Self> {
        Self::new(stream, true, unattended())
    }

    /// Takes `text` as it is, whatever its first bytes.
    pub fn of_text(text: Lookahead<'a>) -> Self {
        Self {
            text,
            is_pipe: false,
            compression: None,
            run: unattended(),
            file: None,
            is_plain_file: false,
            start: 0,
            offset: 0,
            history: Vec::new(),
            failure: None,
            has_ended: false,
        }
    }

    /// Reads `file` from where it stands.
    pub fn of_file(mut file: File) -> io::Result<Self> {
        let (metadata, run) = (file.metadata()?, unattended());
        if !metadata.is_file() {
            enlarge_pipe(&file);
            let pipe = Pipe { file, run: Arc::clone(&run) };
            return Self::new(Box::new(pipe), true, run);
        }
        let is_whole = metadata.len() > 0 && file.stream_position().is_ok_and(|at| at == 0);
        let file = Arc::new(file);
        let source = Self::new(Box::new(Arc::clone(&file)), false, run)?;
        let is_plain_file = source.is_plain_file && is_whole;
        Ok(Self { file: Some((file, metadata.len())), is_plain_file, ..source })
    }

    fn new(stream: Stream<'a>, is_pipe: bool, shared: Arc<Mutex<Run>>) -> io::Result<Self> {
        let run = Arc::clone(&shared);
        // Unpacking ahead would hold back what a pipe has already sent.
        let helpers = move || (!is_pipe).then(|| lock(&shared).clone());
        let (text, compression, is_as_stored) = decode(stream, Box::new(helpers))?;
        let is_plain_file = is_as_stored && !is_pipe;
        Ok(Self { is_pipe, compression, run, is_plain_file, ..Self::of_text(text) })
    }

    /// Until the next call, a wait for a pipe ends once `run` is cancelled.
    pub fn attend(&self, run: &Run) {
        lock(&self.run).clone_from(run);
    }

    /// The input, if it is a regular file.
    pub fn file(&self) -> Option<&Arc<File>> {
        self.file.as_ref().map(|(file, _)| file)
    }

    /// The text's length, if that is known without reading it.
    pub fn length(&self) -> Option<u64> {
        self.file.as_ref().filter(|_| self.is_plain_file).map(|&(_, length)| length)
    }

    /// The text's length, reading it through if need be.
    pub fn measure(mut self) -> io::Result<u64> {
        self.length().map_or_else(|| io::copy(&mut self.text, &mut io::sink()), Ok)
    }

    /// Where the next chunk starts.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The start of the text, to tell its layout from.
    pub fn head(&mut self) -> &mut Lookahead<'a> {
        &mut self.text
    }

    /// Hands its bytes over to a store, if they turn out to be typed columns and no text.
    pub fn open_columns(
        &mut self,
        opening: &Opening<'_>,
    ) -> io::Result<Option<(Layout, Box<dyn Store + 'a>)>> {
        let file = self.file().filter(|_| self.is_plain_file).cloned();
        columnar::open(&mut self.text, file, opening)
    }

    /// Makes the first chunk start so far into the head.
    pub fn start_at(&mut self, offset: usize) {
        self.text.consume(offset);
        (self.start, self.offset) = (offset as u64, offset as u64);
    }

    /// The next chunk of `wanted` bytes, or fewer if no more have arrived.
    pub fn next(
        &mut self,
        wanted: usize,
        is_in_long_record: bool,
        buffer: &mut Vec<u8>,
    ) -> io::Result<Option<Chunk>> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if self.has_ended {
            return Ok(None);
        }
        let chunk = match self.length() {
            Some(WORTH_SPLITTING..) => self.next_in_file(wanted)?,
            _ => self.next_in_stream(wanted, is_in_long_record, buffer),
        };
        self.offset += chunk.length as u64;
        self.has_ended = chunk.is_last || self.failure.is_some();
        Ok(Some(chunk))
    }

    fn next_in_file(&mut self, wanted: usize) -> io::Result<Chunk> {
        let (offset, end) = (self.offset, self.offset + wanted as u64);
        let mut length = self.length().unwrap_or(0);
        if end >= length {
            // A file that has grown is read to its new end, as a stream would be.
            length = self.check_length()?.max(offset);
        }
        if let Some(file) = self.file().filter(|_| end >= length) {
            // Whoever shares this descriptor should find it read to the end.
            file.as_ref().seek(SeekFrom::Start(length))?;
        }
        Ok(Chunk {
            offset,
            length: (end.min(length) - offset) as usize,
            history: (offset - self.start).min(HISTORY as u64) as usize,
            is_last: end >= length,
            is_in_file: true,
        })
    }

    fn next_in_stream(
        &mut self,
        wanted: usize,
        is_in_long_record: bool,
        buffer: &mut Vec<u8>,
    ) -> Chunk {
        let history = self.history.len();
        let (mut end, full) = (history, history + wanted);
        buffer.resize(buffer.len().max(full), 0);
        buffer[..history].copy_from_slice(&self.history);
        // A pipe is read once, so that what has arrived is answered without delay.
        let is_enough = |last: u8| !is_in_long_record || b"\r\n".contains(&last);
        while end < full && !(self.is_pipe && end > history && is_enough(buffer[end - 1])) {
            match self.text.read(&mut buffer[end..full]) {
                Ok(0) => break,
                Ok(read) => end += read,
                Err(error) => {
                    self.failure = Some(error);
                    break;
                }
            }
        }
        self.history.clear();
        self.history.extend_from_slice(&buffer[end.saturating_sub(HISTORY)..end]);
        let is_last = self.text.is_complete() && self.text.arrived().is_empty();
        Chunk { offset: self.offset, length: end - history, history, is_last, is_in_file: false }
    }

    /// The file's length now. Fails if it has shrunk: a read then just ends early, and a map shows
    /// zeros up to its page's end.
    pub fn check_length(&mut self) -> io::Result<u64> {
        let Some((file, known)) = &mut self.file else { return Ok(0) };
        let length = file.metadata()?.len();
        if length < *known {
            return Err(io::Error::other("the file was truncated while it was being read"));
        }
        // How a file is dealt out must not change on the way.
        if *known >= WORTH_SPLITTING {
            *known = length;
        }
        Ok(length)
    }
}

fn unattended() -> Arc<Mutex<Run>> {
    Arc::new(Mutex::new(Run::on_threads(1)))
}

/// A pipe or a device, blocking or not, whose wait for input ends when its run does.
struct Pipe {
    file: File,
    run: Arc<Mutex<Run>>,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            lock(&self.run).cancel_flag().check().map_err(io::Error::other)?;
            if is_ready(&self.file, Direction::Read) {
                match self.file.read(buffer) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    read => return read,
                }
            }
        }
    }
}
