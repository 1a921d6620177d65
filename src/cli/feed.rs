//! An input read a record at a time, on the calling thread, beside the main run or instead of it.

use std::collections::VecDeque;
use std::io::{Seek, Write};

use anyhow::{Context, Result};

use super::chunks::{Chunk, Chunks, locate};
use super::input::Origin;
use crate::Grid;
use crate::io::parse::{Damage, Format, Options, Records};
use crate::pipeline::{Source, Watch};

const CHUNK: usize = 256 << 10;

/// A record's grid, or its damage and the line of that.
pub(super) type Fed = Result<Grid, (u64, Damage)>;

pub(super) struct Feed {
    pub name: String,
    pub format: Format,
    chunks: Chunks,
    watch: Watch,
    lines: u64,
    /// Whether text follows the last line end that was read.
    has_open_line: bool,
    records: u64,
    /// Records with their lines.
    ready: VecDeque<(u64, Fed)>,
}

impl Feed {
    pub fn open(origin: &Origin, options: &Options, may_map: bool) -> Result<Self> {
        let name = origin.name();
        let (source, watch) = origin.open(may_map, &|_| false).context(name.clone())?;
        let (chunks, format) = Chunks::start(source, options)
            .map_err(|error| locate(error, 0))
            .context(name.clone())?;
        Ok(Self {
            name,
            chunks,
            watch,
            lines: format.preamble_lines.into(),
            has_open_line: has_open_line(&format.preamble),
            records: 0,
            ready: VecDeque::new(),
            format,
        })
    }

    /// The next record, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Fed>> {
        self.next_line()?;
        Ok(self.ready.pop_front().map(|(_, record)| record))
    }

    /// The line of the next record or, at the end, the one after the last.
    pub fn next_line(&mut self) -> Result<u64> {
        while self.ready.is_empty() && self.read_chunk()?.is_some() {}
        let end = self.lines + u64::from(self.has_open_line) + 1;
        Ok(self.ready.front().map_or(end, |&(line, _)| line))
    }

    /// Reads to the end. Returns how many records and how many lines the input has.
    pub fn measure(&mut self) -> Result<(u64, u64)> {
        self.measure_copying(&mut std::io::sink())
    }

    /// As [`Feed::measure`], and then goes on from where it was, by way of a temporary file.
    pub fn measure_and_return(&mut self) -> Result<(u64, u64)> {
        let before =
            (self.lines, self.has_open_line, self.records, std::mem::take(&mut self.ready));
        let mut copy = tempfile::tempfile().context("no temporary file to hold the answers")?;
        let size = self.measure_copying(&mut copy)?;
        copy.rewind()?;
        (self.chunks.source, self.watch) = Source::open(copy, &self.name, false)?;
        (self.lines, self.has_open_line, self.records, self.ready) = before;
        Ok(size)
    }

    fn measure_copying(&mut self, copy: &mut dyn Write) -> Result<(u64, u64)> {
        self.ready.clear();
        while let Some(chunk) = self.read_chunk()? {
            copy.write_all(chunk.bytes())?;
            self.ready.clear();
        }
        Ok((self.records, self.lines + u64::from(self.has_open_line)))
    }

    fn read_chunk(&mut self) -> Result<Option<Chunk>> {
        let chunk = self.read_chunk_unlocated();
        chunk.map_err(|error| locate(error, self.lines)).with_context(|| self.name.clone())
    }

    fn read_chunk_unlocated(&mut self) -> Result<Option<Chunk>> {
        let Some(mut chunk) = self.chunks.next(CHUNK)? else {
            self.watch.check()?;
            return Ok(None);
        };
        let mut records = Records::default();
        chunk.read(&mut records)?;
        self.ready.extend(records.iter().map(|(record, grid)| {
            let line = self.lines + u64::from(record.line) + 1;
            (line, grid.copied().map_err(|damage| (line, damage)))
        }));
        self.lines += u64::from(records.lines);
        self.records += records.all.len() as u64;
        self.has_open_line = has_open_line(chunk.bytes());
        Ok(Some(chunk))
    }
}

fn has_open_line(text: &[u8]) -> bool {
    text.last().is_some_and(|last| !b"\r\n".contains(last))
}
