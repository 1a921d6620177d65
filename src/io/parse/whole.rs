//! Reading a text that is already in memory, as the tests, the fuzzer and the benchmarks do.

use super::{Damage, Options, RECORD_LIMIT, Records, Refusal, Stop, Text, detect};
use crate::grid::Grid;

/// A record's line from 1, its own number, and its grid.
pub(crate) type Entry = (u32, Option<u64>, Result<Grid, Damage>);

/// Reads `bytes` as if they arrived `piece` at a time, and in chunks of about that size.
/// Returns the records, and the refusal that ended them, if any.
pub(crate) fn read_in_pieces(
    bytes: &[u8],
    piece: usize,
    options: &Options,
) -> (Vec<Entry>, Option<Refusal>) {
    let mut entries = Vec::new();
    let refusal = read_into(&mut entries, &mut Arrival { bytes, arrived: 0, piece }, options).err();
    // A refusal counts its line from the start of its chunk.
    (entries, refusal.map(|refusal| Refusal { line: None, ..refusal }))
}

struct Arrival<'a> {
    bytes: &'a [u8],
    arrived: usize,
    piece: usize,
}

impl<'a> Arrival<'a> {
    /// Repeats `attempt` with more and more text.
    fn until<T>(
        &mut self,
        mut attempt: impl FnMut(Text<'a>) -> Result<T, Stop>,
    ) -> Result<T, Refusal> {
        loop {
            self.arrived = self.arrived.saturating_add(self.piece);
            let visible = self.arrived.min(self.bytes.len()).min(RECORD_LIMIT);
            let complete = self.arrived > self.bytes.len() && visible == self.bytes.len();
            match attempt(Text::new(&self.bytes[..visible], complete)) {
                Ok(result) => return Ok(result),
                Err(Stop::Refused(refusal)) => return Err(refusal),
                Err(Stop::NeedMore) if visible == RECORD_LIMIT => return Err(Refusal::too_long()),
                Err(Stop::NeedMore) => {
                    assert!(!complete, "a parser wants more than the whole text")
                }
            }
        }
    }

    fn consume(&mut self, length: usize) {
        (self.bytes, self.arrived) = (&self.bytes[length..], self.arrived - length);
    }
}

fn read_into(
    entries: &mut Vec<Entry>,
    input: &mut Arrival<'_>,
    options: &Options,
) -> Result<(), Refusal> {
    let mut format = input.until(|text| detect(text, options))?;
    input.consume(format.preamble.len());
    let (mut lines, piece) = (format.preamble_lines, input.piece);
    while !input.bytes.is_empty() {
        let mut worker = format.parser.fork();
        let (text, end) = input.until(|text| Ok((text, format.parser.cut(text, piece)?)))?;
        let mut records = Records::default();
        let read = worker.read(text, end, &mut records);
        entries.extend(
            records
                .iter()
                .map(|(record, grid)| (lines + record.line + 1, record.number, grid.copied())),
        );
        match read {
            Err(Stop::Refused(refusal)) => return Err(refusal),
            read => assert!(read.is_ok(), "a chunk that was cut cannot be read"),
        }
        lines += records.lines;
        input.consume(end);
    }
    format.parser.finish()
}
