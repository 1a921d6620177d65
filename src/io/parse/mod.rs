//! Reading: a text's layout is detected once, and then its parser turns any chunk into records.

mod block;
mod cells;
mod detect;
mod fields;
mod format;
mod json;
mod line;
mod names;
mod numbered;
mod options;
mod preamble;
mod record;
mod refuse;
mod survey;
#[cfg(test)]
mod tests;
mod text;
mod whole;
mod xml;

pub(crate) use cells::parse_grid;
pub(crate) use detect::detect;
pub(crate) use fields::Delimiter;
pub(crate) use format::{Columns, Envelope, Format, Header, Schema};
pub(crate) use options::{Answers, Column, Layout, Options};
pub(crate) use record::{Damage, Record, Records};
pub(crate) use text::{Refusal, Remedy, Stop, Text};
pub(crate) use whole::read_in_pieces;

/// The most bytes that a line, a record, or the text above the first record may take.
pub(crate) const RECORD_LIMIT: usize = 1 << 20;

/// How deep JSON values and XML elements may nest.
const NESTING_LIMIT: usize = 64;

/// Reads one layout.
///
/// What a parser makes of a record depends only on its own state and on the text from the record
/// on. So a copy of it can read any chunk, and the result does not depend on where chunks end.
pub(crate) trait Parser: Send + Sync {
    /// Moves past one record, or past something that is none. On `Err`, `text` may have moved,
    /// but the parser and `records` are as they were.
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), Stop>;

    /// As [`Parser::step`], for a caller that only wants to know where the step ends.
    fn skip(&mut self, text: &mut Text<'_>) -> Result<(), Stop> {
        self.step(text, &mut Records::default())
    }

    /// A place near the end of `bytes` where a step is sure to begin, if one can be told
    /// without reading from the start. This is what keeps splitting off the critical path.
    fn landmark(&self, _bytes: &[u8]) -> Option<usize> {
        None
    }

    /// Objects if the text may not end here.
    fn finish(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn fork(&self) -> Box<dyn Parser>;

    /// Finds the end of a chunk of about `wanted` bytes, and moves the parser there.
    /// The error is what stops the very first step.
    fn cut(&mut self, mut text: Text<'_>, wanted: usize) -> Result<usize, Stop> {
        let wanted = wanted.min(text.bytes.len());
        let mut end = self.landmark(&text.bytes[..wanted]).unwrap_or(0);
        text.at = end;
        while end < wanted {
            match self.skip(&mut text) {
                Ok(()) => end = text.at,
                Err(stop) if end == 0 => return Err(stop),
                Err(_) => break,
            }
        }
        Ok(end)
    }

    /// Reads a chunk that [`Parser::cut`] found, from the same text.
    fn read(&mut self, mut text: Text<'_>, end: usize, records: &mut Records) -> Result<(), Stop> {
        while text.at < end {
            self.step(&mut text, records)?;
        }
        records.lines = text.line;
        Ok(())
    }
}
