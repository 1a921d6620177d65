//! What an audit is given: inputs, and their records a part at a time.

use std::{array, fmt};

use serde::Serialize;

use crate::io::{Batch, Column, Malformed, Reader, role_of_column};
use crate::picture::excerpt;
use crate::sized::SizedGrid;
use crate::{Cancelled, Grid};

/// A file, or a list in memory.
#[derive(Clone)]
pub struct Source {
    pub(super) name: String,
    is_list: bool,
    pub(super) answers: Stored,
    /// Whether it is only there to find leaks by.
    pub(super) is_reference: bool,
}

/// Where the answers of a source are.
#[derive(Clone)]
pub(super) enum Stored {
    /// Some records may have one.
    Anywhere,
    /// Every record must have one.
    In(Column),
    /// These are what somebody replied, and no part of the collection.
    Attempts(Column),
}

impl Source {
    /// A file that has been opened.
    pub fn file(reader: &Reader<'_>) -> Self {
        let is_attempt = |it: &Column| matches!(it, Column::Name(name) if role_of_column(name) == Some("attempt"));
        let answers = match reader.columns().and_then(|it| it.answer.clone()) {
            Some(column) if is_attempt(&column) && !reader.names_answers() => {
                Stored::Attempts(column)
            }
            Some(column) => Stored::In(column),
            None => Stored::Anywhere,
        };
        Self { name: reader.name().into(), is_list: false, answers, is_reference: false }
    }

    /// A list, whose records go by their indices.
    pub fn list(name: &str) -> Self {
        Self { name: name.into(), is_list: true, answers: Stored::Anywhere, is_reference: false }
    }

    /// The same, as what the audited records must not be in.
    #[must_use]
    pub fn as_reference(self) -> Self {
        Self { is_reference: true, ..self }
    }
}

/// One record. An error is the cause of something that is malformed.
pub struct Entry {
    /// Its line in a file, or its index in a list.
    pub line: u64,
    /// Its number in a file, as every command gives it.
    pub number: u64,
    /// Its puzzle.
    pub puzzle: Result<SizedGrid, String>,
    /// The answer that is stored with it.
    pub answer: Option<Result<SizedGrid, String>>,
}

impl Entry {
    pub(super) fn nine(&self) -> Option<&Grid> {
        self.puzzle.as_ref().ok()?.as_nine()
    }

    pub(super) fn of_batch(batch: &Batch<'_>, stored: &Stored) -> Vec<Self> {
        let cause = |malformed: Malformed| malformed.cause();
        let entries = batch.zip(batch.extracted()).map(|(record, sound)| {
            let answer = sound.ok().map(|(_, answer)| answer);
            let answer = answer.filter(|it| match stored {
                Stored::Anywhere => !it.as_ref().is_err_and(Malformed::is_missing),
                Stored::In(_) => true,
                Stored::Attempts(_) => false,
            });
            let answer = answer.map(|it| it.map(|answer| answer.grid().into()).map_err(cause));
            Self {
                line: record.line(),
                number: record.number(),
                puzzle: record.sized_or_nine().map_err(cause),
                answer,
            }
        });
        entries.collect()
    }
}

type Step<'a> = &'a mut dyn FnMut();

/// Some neighbouring records of the latest source.
pub struct Part<'a> {
    /// The records.
    pub entries: &'a [Entry],
    /// The id and the label of the entry at a position. Few are asked for.
    pub id: &'a dyn Fn(usize) -> Option<String>,
    /// See `id`.
    pub label: &'a dyn Fn(usize) -> Option<String>,
    /// As [`Batch::in_turn`]. Parts that are added one after another need only take the step.
    pub in_turn: &'a dyn Fn(Step<'_>) -> Result<(), Cancelled>,
}

impl Part<'_> {
    pub(super) fn in_turn<T>(&self, step: impl FnOnce() -> T) -> Result<T, Cancelled> {
        let (mut step, mut result) = (Some(step), None);
        (self.in_turn)(&mut || result = step.take().map(|step| step()))?;
        result.ok_or(Cancelled)
    }
}

/// Where a record stands, in few bytes, since every record's is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    source: u32,
    line: [u8; 6],
    number: [u8; 6],
}

impl Place {
    pub fn new(source: usize, entry: &Entry) -> Self {
        let narrow = |wide: u64| array::from_fn(|nth| wide.to_be_bytes()[nth + 2]);
        Self { source: source as u32, line: narrow(entry.line), number: narrow(entry.number) }
    }

    pub fn named(self, sources: &[Source], id: Option<String>) -> Location {
        let widen =
            |bytes: [u8; 6]| bytes.into_iter().fold(0, |wide, byte| wide << 8 | u64::from(byte));
        let (source, line) = (&sources[self.source as usize], widen(self.line));
        let at = match source.is_list {
            true => At::Index { list: source.name.clone(), index: line },
            false => At::Line { file: source.name.clone(), line, puzzle: widen(self.number) },
        };
        Location { at, id }
    }
}

/// The same for people and programs. Prints as `a.csv, line 3 (id 17)`.
#[derive(Clone, Serialize)]
pub(super) struct Location {
    #[serde(flatten)]
    at: At,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum At {
    Line { file: String, line: u64, puzzle: u64 },
    Index { list: String, index: u64 },
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.at {
            // A document may be all on one line.
            At::Line { file, line, puzzle } if puzzle > line => {
                write!(f, "{file}, line {line}, puzzle {puzzle}")?
            }
            At::Line { file, line, .. } => write!(f, "{file}, line {line}")?,
            At::Index { list, index } => write!(f, "{list}[{index}]")?,
        }
        self.id.iter().try_for_each(|id| write!(f, " (id {})", excerpt(id, 40)))
    }
}
