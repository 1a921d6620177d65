//! What detection finds out about an input.

use std::ops::RangeInclusive;

use super::field_names::FieldNames;
use super::fields::Delimiter;
use super::names::names_grids;
use super::options::{Column, Layout};
use super::parser::Parser;
use super::text::Text;

/// The columns that are read, each by its name or else by its position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The puzzles' column or, in a list of answers, theirs.
    pub puzzle: Column,
    /// The answers' column, if they were asked for and found.
    pub answer: Option<Column>,
    /// Others that could hold the answers, if answers were asked for and no column was named.
    pub rivals: Vec<Column>,
    /// How many columns there were to choose from.
    pub width: usize,
}

/// How an input's records are built. Records can share a file only if their schemas agree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Schema {
    /// The header's names or the first record's keys. None if there are neither.
    pub(super) names: Vec<Vec<u8>>,
    /// The separator, the width and the puzzle's place, in a form that is only ever compared.
    pub(super) build: String,
}

impl Schema {
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name.as_bytes())
    }

    /// Whether records of `other` can be written below those of this one, and read back.
    pub fn admits(&self, other: &Self) -> bool {
        self.build == other.build
            && (self.names.is_empty() || other.names.is_empty() || self.names == other.names)
    }
}

/// What it takes to add fields to a file of one record a line.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub delimiter: Delimiter,
    /// Where the line of names ends, if there is one.
    pub names_end: Option<usize>,
    /// How many columns it names, with R's column of row names.
    pub width: usize,
}

/// What holds the records of a JSON or XML document, besides the text above the first.
#[derive(Clone)]
pub(crate) struct Envelope {
    pub separator: &'static [u8],
    pub footer: Vec<u8>,
    pub keeps_preamble: bool,
}

/// A detected layout.
pub(crate) struct Format {
    pub layout: Layout,
    /// Ready to read from the end of the preamble.
    pub parser: Box<dyn Parser>,
    /// The text above the first record.
    pub preamble: Vec<u8>,
    pub preamble_lines: u32,
    pub header: Option<Header>,
    pub envelope: Option<Envelope>,
    pub schema: Schema,
    /// `None` if records have no fields to choose from.
    pub columns: Option<Columns>,
    pub field_names: FieldNames,
    /// Whether each record is a line of JSON.
    pub is_json_lines: bool,
    /// If each record takes a line: the lines up to the end of the header, 0 if there is none.
    pub(super) header_lines: Option<u32>,
    /// Whether a record can hold an answer beside its puzzle.
    pub has_answers: bool,
    /// Whether it is known to hold no record, so that its layout means nothing.
    pub is_empty: bool,
}

impl Format {
    pub(super) fn new(layout: Layout, parser: impl Parser + 'static, start: Text<'_>) -> Self {
        Self {
            layout,
            parser: Box::new(parser),
            preamble: start.bytes[..start.at].to_vec(),
            preamble_lines: start.line,
            header: None,
            envelope: None,
            schema: Schema::default(),
            columns: None,
            field_names: FieldNames::default(),
            is_json_lines: false,
            header_lines: None,
            has_answers: false,
            is_empty: start.complete && start.rest().is_empty(),
        }
    }

    /// If each record takes a line: how many lines at the top are sure to hold no answer.
    pub fn lines_above_answers(&self) -> Option<u32> {
        let is_sure = self.schema.names.iter().any(|name| names_grids(name));
        self.header_lines.map(|lines| if is_sure { lines } else { 0 })
    }

    /// For a list of answers whose number of `lines` is in this range, since the last may be mere
    /// gaps: the line from 1 that answers the first puzzle, if there is exactly one for each. Empty
    /// lines and prose then stand for answers too.
    pub fn first_answer_line(&self, lines: RangeInclusive<u64>, puzzles: u64) -> Option<u64> {
        let above = [self.lines_above_answers()?, self.header_lines?].map(u64::from).into_iter();
        let exact = above.clone().find(|above| above + puzzles == *lines.end());
        exact
            .or_else(|| above.rev().find(|above| lines.contains(&(above + puzzles))))
            .map(|above| above + 1)
    }
}
