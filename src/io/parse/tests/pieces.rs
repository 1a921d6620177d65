//! Reading a text that arrives a few bytes at a time, through the loop that every caller uses.

use std::io::{self, Read};

use crate::grid::Grid;
use crate::io::parse::{Damage, Options, Refusal};
use crate::io::{ReadOptions, Reader};

/// A record's line from 1, its own number, and its grid.
pub(super) type Entry = (u32, Option<u64>, Result<Grid, Damage>);

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// The records, and the refusal that ended them, if any.
pub(super) fn read_in_pieces(
    bytes: &[u8],
    piece: usize,
    options: &Options,
) -> (Vec<Entry>, Option<Refusal>) {
    let (mut entries, mut reading) = (Vec::new(), ReadOptions::new());
    reading.parse = options.clone();
    let ending =
        Reader::from_stream(Trickle(bytes, piece), "", &reading).and_then(|mut reader| {
            while let Some(batch) = reader.next_batch()? {
                entries.extend(batch.records().map(|record| {
                    (record.line() as u32, record.parsed.number, record.grid.copied())
                }));
            }
            Ok(())
        });
    let refusal = ending.err().map(|error| Refusal {
        line: error.line().map(|line| line as u32 - 1),
        cause: error.cause().to_string(),
        remedy: error.remedy(),
    });
    (entries, refusal)
}
