//! A chunk's records as a command sees them: numbered, and tied to their input.

use std::fmt;

use anyhow::Result;

use crate::Grid;
use crate::io::parse::{Damage, Delimiter, Envelope, Header, Layout, Record, Records};
use crate::io::render::{GridEntry, Value};
use crate::pipeline::Leg;

/// An open input.
pub(super) struct Input {
    pub name: String,
    /// In a run of several inputs, the length of the longest name.
    pub name_width: Option<usize>,
    pub layout: Layout,
    /// The layout of the run's first input, which the output follows.
    pub first_layout: Layout,
    pub header: Option<Header>,
    pub envelope: Option<Envelope>,
}

/// How much lies before a chunk.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub lines: u64,
    /// The records of this input.
    pub records: u64,
    /// The records of the inputs before it.
    pub earlier: u64,
}

pub(super) struct Batch<'a> {
    pub input: &'a Input,
    pub chunk: &'a [u8],
    pub records: &'a Records,
    pub position: Position,
    pub turn: &'a Leg<()>,
}

/// One record of a batch.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    batch: &'a Batch<'a>,
    record: &'a Record,
    index: u64,
}

/// A damaged record. Prints as its line and cause.
#[derive(Clone, Copy)]
pub(super) struct Malformed<'a> {
    /// The file, where nothing else in the output names it.
    pub file: Option<&'a str>,
    pub line: u64,
    pub damage: Damage,
}

impl fmt::Display for Malformed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file {
            write!(f, "{file}: ")?;
        }
        write!(f, "line {}: {}", self.line, self.damage)
    }
}

impl<'a> Batch<'a> {
    /// The grids of the records that are sound.
    pub fn grids(&self) -> &'a [Grid] {
        &self.records.grids
    }

    /// Every record in order. A sound one comes with its grid and the next of `results`.
    #[inline]
    pub fn zip<T>(
        &'a self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Entry<'a>, Result<(&'a Grid, T), Malformed<'a>>)> {
        let mut results = results.into_iter();
        (self.position.records..).zip(self.records.iter()).map_while(
            move |(index, (record, grid))| {
                let entry = Entry { batch: self, record, index };
                let file = self.input.name_width.map(|_| &*self.input.name);
                Some(match grid {
                    Ok(grid) => (entry, Ok((grid, results.next()?))),
                    Err(damage) => (entry, Err(Malformed { file, line: entry.line(), damage })),
                })
            },
        )
    }

    /// Runs `step` after that of every earlier batch. A task that uses this must do so once in
    /// every batch.
    pub fn in_turn<R>(&self, step: impl FnOnce() -> R) -> Result<R> {
        self.turn.run(|()| step())
    }
}

impl<'a> Entry<'a> {
    pub fn input(&self) -> &'a Input {
        self.batch.input
    }

    /// The file's own number for the puzzle, or else its position from 1.
    pub fn number(&self) -> u64 {
        self.record.number.unwrap_or(self.index + 1)
    }

    /// The position from 0 among the records of all inputs.
    pub fn overall_index(&self) -> u64 {
        self.batch.position.earlier + self.index
    }

    pub fn line(&self) -> u64 {
        self.batch.position.lines + u64::from(self.record.line) + 1
    }

    pub fn is_first(&self) -> bool {
        self.overall_index() == 0
    }

    /// `grid`, to be written in this record's place.
    pub fn grid<'g>(&self, grid: &'g Grid) -> GridEntry<'g> {
        GridEntry::new(grid, self.is_first(), self.number())
    }

    /// The character that the record writes its blanks with.
    pub fn blank(&self) -> Option<u8> {
        self.record.blank(self.batch.chunk)
    }

    /// The record's text and its line end, which is supplied if the input stops without one.
    fn split_end(&self) -> (&'a [u8], &'a [u8]) {
        let bytes = &self.batch.chunk[self.record.span()];
        match bytes {
            [text @ .., b'\r', b'\n'] | [text @ .., b'\n' | b'\r'] => bytes.split_at(text.len()),
            _ => (bytes, b"\n"),
        }
    }

    /// What a copy of a document needs above this record, even if it drops the record.
    pub fn divider(&self) -> Option<&'a [u8]> {
        self.batch.records.divider((self.index - self.batch.position.records) as usize)
    }

    /// Writes the record byte for byte.
    pub fn copy(&self, out: &mut Vec<u8>, needs_separator: bool) {
        let (text, end) = self.split_end();
        let parts = match &self.input().envelope {
            Some(envelope) if needs_separator => [envelope.separator, text],
            Some(_) => [b"", text],
            None => [text, end],
        };
        parts.into_iter().for_each(|part| out.extend_from_slice(part));
    }

    /// As [`Entry::append`], for a command whose one result field must hold the damage instead.
    pub fn append_malformed(&self, out: &mut Vec<u8>, malformed: Malformed<'_>) {
        self.append(out, &[Value::Shown(&format_args!("malformed: {malformed}"))]);
    }

    /// Writes a one-line record byte for byte, with further fields.
    pub fn append(&self, out: &mut Vec<u8>, values: &[Value<'_>]) {
        let delimiter = self.input().header.map_or(Delimiter::COMMA, |header| header.delimiter);
        let (text, end) = self.split_end();
        out.extend_from_slice(text);
        // A short record is padded, so that the new fields stand under their names.
        let width =
            self.input().header.filter(|_| delimiter.is_csv()).map_or(0, |header| header.width);
        out.resize(out.len() + width - delimiter.split(text).take(width).count(), delimiter.0);
        for value in values {
            out.push(delimiter.0);
            value.push_delimited(out, delimiter);
        }
        out.extend_from_slice(end);
    }
}
