//! The way from a source to a batch, which one thread and many take alike.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::options::ReadOptions;
use super::pace::Pace;
use super::source::{Chunk, LONG_RECORD, Source};
use super::stitch::{Stitched, Stitcher};
use super::table::{ROW_LENGTH, Slice, Table};
use super::view::View;
use crate::cancel::Cancel;
use crate::io::batch::{Batch, Turns};
use crate::io::block::Block;
use crate::io::error::Error;
use crate::io::original::Fielding;
use crate::io::parse::Records;
use crate::io::parse::table::GridColumns;
use crate::io::store::ColumnTypes;
use crate::run::Stopwatch;

/// What the threads that read one input share.
pub(in crate::io) struct Batching {
    pub name: String,
    pub file: Option<Arc<File>>,
    pub(super) options: ReadOptions,
    pub(super) fielding: Fielding,
    pub(super) stitcher: Stitcher,
    pub(super) pace: Pace,
    pub(super) is_spent: AtomicBool,
}

/// Deals out chunks, to one thread at a time.
pub(in crate::io) struct Dealer<'r, 'a> {
    pub(super) source: &'r mut Source<'a>,
    /// Takes the source's place, if that holds typed columns.
    pub(super) table: Option<&'r mut Table<'a>>,
    pub(super) threads: usize,
}

/// A thread's next share of an input.
pub(in crate::io) enum Job {
    Chunk(Chunk),
    Slice(Slice),
}

/// What a thread keeps from chunk to chunk: fresh pages cost more than reading a record does.
#[derive(Default)]
pub(in crate::io) struct Scratch {
    view: View,
    block: Option<Block>,
    records: Records,
}

/// A chunk that has been read into a thread's scratch space.
pub(in crate::io) struct Filled {
    bytes: usize,
    /// Whether it was worked on, and not only counted.
    sets_pace: bool,
    stitched: Stitched,
    started: Stopwatch,
}

impl Batching {
    /// Notes a failure, after which reading on would skip records.
    pub fn spend_if(&self, has_failed: bool) {
        self.is_spent.fetch_or(has_failed, Relaxed);
    }

    pub(super) fn ensure_unspent(&self) -> Result<(), Error> {
        let cause = || io::Error::other("an earlier run stopped part of the way; open it again");
        if self.is_spent.load(Relaxed) { Err(Error::reading(&self.name, cause())) } else { Ok(()) }
    }

    pub fn next_job(
        &self,
        dealer: &mut Dealer<'_, '_>,
        scratch: &mut Scratch,
    ) -> Result<Option<Job>, Error> {
        let job = match &mut dealer.table {
            Some(table) => {
                let wanted = self.pace.next_size(table.remaining_length(), dealer.threads);
                table.next(wanted / ROW_LENGTH, dealer.threads).map(|slice| slice.map(Job::Slice))
            }
            None => self.next_chunk(dealer, scratch).map(|chunk| chunk.map(Job::Chunk)),
        };
        job.map_err(|cause| Error::reading(&self.name, cause))
    }

    fn next_chunk(
        &self,
        dealer: &mut Dealer<'_, '_>,
        scratch: &mut Scratch,
    ) -> io::Result<Option<Chunk>> {
        if self.stitcher.ledger().is_closed {
            return Ok(None);
        }
        let (source, range) = (&mut *dealer.source, &self.options.range);
        let remaining =
            source.length().map(|length| length.min(range.end).saturating_sub(source.offset()));
        // Chunks before the range are only counted, whatever the pace of those in it.
        let wanted = match range.start.checked_sub(source.offset()) {
            Some(before @ 1..) => before.min(Pace::LARGEST as u64) as usize,
            _ => self.pace.next_size(remaining, dealer.threads),
        };
        // A long record is read again with each chunk, so those must grow with it.
        let tail = self.stitcher.tail_length();
        source.next(wanted.max(tail), tail >= LONG_RECORD, &mut scratch.view.buffer)
    }

    /// `None` if the chunk turns out to lie past the end of what is read.
    pub fn fill(
        &self,
        job: Job,
        scratch: &mut Scratch,
        turns: &dyn Turns,
    ) -> Result<Option<Filled>, Error> {
        let chunk = match job {
            Job::Chunk(chunk) => chunk,
            Job::Slice(slice) => return self.fill_rows(&slice, scratch, turns),
        };
        let started = Stopwatch::start();
        let loaded = scratch.view.load(chunk, self.file.as_deref(), self.options.may_map);
        loaded.map_err(|cause| Error::reading(&self.name, cause))?;
        let stitched =
            self.stitcher.stitch(chunk, &mut scratch.view, &mut scratch.records, turns)?;
        let sets_pace = chunk.offset >= self.options.range.start;
        Ok(stitched.map(|stitched| Filled { bytes: chunk.length, sets_pace, stitched, started }))
    }

    fn fill_rows(
        &self,
        slice: &Slice,
        scratch: &mut Scratch,
        turns: &dyn Turns,
    ) -> Result<Option<Filled>, Error> {
        scratch.block = slice.load().map_err(|cause| Error::reading(&self.name, cause))?;
        let (started, bytes, mut stitched) = (Stopwatch::start(), slice.length(), None);
        scratch.records.clear();
        let extraction = self.fielding.extraction.as_ref();
        scratch.block.iter().for_each(|block| block.read_into(&mut scratch.records, extraction));
        turns.take(&mut || {
            stitched = Some(self.stitcher.count_rows(slice.first(), &scratch.records))
        })?;
        Ok(stitched.map(|stitched| Filled { bytes, sets_pace: bytes > 0, stitched, started }))
    }

    pub fn batch<'a>(
        &'a self,
        filled: &Filled,
        scratch: &'a Scratch,
        turns: &'a dyn Turns,
        halt: &'a Cancel,
    ) -> Batch<'a> {
        Batch {
            text: &scratch.view.bytes()[..filled.stitched.length],
            block: scratch.block.as_ref(),
            fielding: &self.fielding,
            parsed: &scratch.records,
            position: filled.stitched.position,
            earlier: self.options.earlier,
            bytes: filled.bytes,
            turns,
            halt,
        }
    }

    /// Ends the work on a batch. The error is the refusal that follows its records.
    pub fn finish(&self, filled: Filled) -> Result<(), Error> {
        let Filled { bytes, sets_pace, stitched, started } = filled;
        if sets_pace {
            self.pace.record(bytes, started.elapsed());
        }
        let refused = |refusal| Error::refused(&self.name, refusal, stitched.position.lines);
        stitched.refusal.map(refused).map_or(Ok(()), Err)
    }
}

impl Job {
    /// Whether it takes less time than starting a thread does, as a couple of dozen puzzles do.
    pub fn is_tiny(&self) -> bool {
        const TINY: usize = 2 << 10;
        match self {
            Self::Chunk(chunk) => chunk.is_last || chunk.length <= TINY,
            Self::Slice(slice) => slice.length() <= TINY,
        }
    }
}

impl Dealer<'_, '_> {
    pub fn table(&self) -> Option<(&dyn ColumnTypes, GridColumns)> {
        self.table.as_deref().map(Table::columns)
    }

    /// Says that records will be written with all their fields.
    pub fn keep_all_fields(&mut self, name: &str) -> Result<(), Error> {
        let kept = self.table.as_mut().map_or(Ok(()), |table| table.keep_all_columns());
        kept.map_err(|cause| Error::reading(name, cause))
    }

    /// Fails if the file has shrunk, which is then the cause of whatever else went wrong.
    pub fn ensure_whole(&mut self, name: &str) -> Result<(), Error> {
        self.source.check_length().map(drop).map_err(|cause| Error::reading(name, cause))
    }
}
