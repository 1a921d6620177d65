//! Where a row stands: what a form may need to know of its record and its input.

use crate::grid::Grid;
use crate::io::parse::Record;

#[derive(Clone, Copy)]
pub(in crate::io) struct Place<'a> {
    pub number: u64,
    pub line: u64,
    /// Whether the row opens the output. Nine-line grids have an empty line before all others.
    pub is_first: bool,
    /// The puzzle as given, if it was read and is sound.
    pub puzzle: Option<&'a Grid>,
    /// The record and the text that it lies in, if it was read.
    pub source: Option<(&'a Record, &'a [u8])>,
}

impl<'a> Place<'a> {
    /// The character that the record writes its blanks with.
    pub fn blank(&self) -> Option<u8> {
        self.source.and_then(|(record, text)| record.blank(text))
    }

    /// The record's text and its line end, which is supplied if the input stops without one.
    pub fn text_and_end(&self) -> (&'a [u8], &'a [u8]) {
        let bytes = self.source.map_or(&[][..], |(record, text)| &text[record.span()]);
        match bytes {
            [text @ .., b'\r', b'\n'] | [text @ .., b'\n' | b'\r'] => bytes.split_at(text.len()),
            _ => (bytes, b"\n"),
        }
    }
}
