//! No bytes make a reader panic, and none read differently when they arrive in pieces, on several
//! threads, or in shards. This is the loop that the program uses, with the sniffer and the scanner.

#![no_main]

use std::io::{self, Read};

use ninefold::io::{Answers, Batch, Error, Layout, ReadOptions, Reader};
use ninefold::{Grid, Run};

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// A record's line, its number, its puzzle and its answer.
type Entry = (u64, u64, Result<(Grid, Option<Grid>), String>);

fn entries(batch: &Batch<'_>) -> Result<Vec<Entry>, Error> {
    let pairs =
        batch.grids().iter().zip(batch.answers()).map(|(&grid, answer)| (grid, answer.ok()));
    let records = batch.zip(pairs);
    Ok(records
        .map(|(record, pair)| {
            (record.line(), record.number(), pair.map_err(|cause| cause.to_string()))
        })
        .collect())
}

/// The records, and the error that ended them.
fn read(
    bytes: &[u8],
    piece: usize,
    threads: usize,
    options: &ReadOptions,
) -> (Vec<Entry>, Option<String>) {
    let mut all = Vec::new();
    let ending = Reader::from_stream(Trickle(bytes, piece), "", options).and_then(|mut reader| {
        reader.read_with(&Run::on_threads(threads), entries, |batch| {
            all.extend(batch);
            Ok(())
        })
    });
    (all, ending.err().map(|error| error.to_string()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = match bytes.len() % 7 {
        0 => ReadOptions::new().with_answers(Answers::Detect),
        1 => ReadOptions::new().of_answers(),
        2 => ReadOptions::new().with_layout(Some(Layout::Text)).with_answers(Answers::Detect),
        3 => ReadOptions::new().with_extraction(true).with_answers(Answers::Detect),
        4 => ReadOptions::new().with_marks(true),
        _ => ReadOptions::new(),
    };
    let whole = read(bytes, usize::MAX, 1, &options);
    // How much of a damaged archive is unpacked before the error depends on the pieces.
    let is_archive = whole.1.as_ref().is_some_and(|error| error.contains("cannot unpack"));
    for (piece, threads) in [(bytes.len() / 12 + 1, 1), (2100, 3)] {
        let in_pieces = read(bytes, piece, threads, &options);
        assert!(
            in_pieces == whole || (is_archive && in_pieces.1.is_some()),
            "in pieces of {piece}"
        );
    }
    if whole.1.is_none() {
        let middle = bytes.len() as u64 / 2;
        let shard = |range| read(bytes, 700, 1, &options.clone().with_range(range)).0;
        assert_eq!([shard(0..middle), shard(middle..u64::MAX)].concat(), whole.0, "in shards");
    }
    if let Ok(text) = std::str::from_utf8(bytes)
        && let Ok(grid) = text.parse::<Grid>()
    {
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
});
