//! The way from a source to a batch, which one thread and many take alike.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::options::ReadOptions;
use super::pace::Pace;
use super::source::{Chunk, Source};
use super::stitch::{Stitched, Stitcher};
use super::view::View;
use crate::io::batch::{Batch, Turns};
use crate::io::error::Error;
use crate::io::parse::Records;
use crate::run::Cancel;

/// What the threads that read one input share.
pub(in crate::io) struct Batching {
    pub name: String,
    pub file: Option<Arc<File>>,
    pub(super) options: ReadOptions,
    pub(super) stitcher: Stitcher,
    pub(super) pace: Pace,
    pub(super) is_spent: AtomicBool,
}

/// Deals out chunks, to one thread at a time.
pub(in crate::io) struct Dealer<'r, 'a> {
    pub(super) source: &'r mut Source<'a>,
    pub(super) threads: usize,
}

/// What a thread keeps from chunk to chunk: fresh pages cost more than reading a record does.
#[derive(Default)]
pub(in crate::io) struct Desk {
    view: View,
    records: Records,
}

/// A chunk that has been read onto a desk.
pub(in crate::io) struct Filled {
    chunk: Chunk,
    stitched: Stitched,
    started: Instant,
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

    pub fn next_chunk(
        &self,
        dealer: &mut Dealer<'_, '_>,
        desk: &mut Desk,
    ) -> Result<Option<Chunk>, Error> {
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
        source
            .next(wanted, &mut desk.view.buffer)
            .map_err(|cause| Error::reading(&self.name, cause))
    }

    /// `None` if the chunk turns out to lie past the end of what is read.
    pub fn fill(
        &self,
        chunk: Chunk,
        desk: &mut Desk,
        turns: &dyn Turns,
    ) -> Result<Option<Filled>, Error> {
        let started = Instant::now();
        let loaded = desk.view.load(chunk, self.file.as_deref(), self.options.may_map);
        loaded.map_err(|cause| Error::reading(&self.name, cause))?;
        let stitched = self.stitcher.stitch(chunk, &mut desk.view, &mut desk.records, turns)?;
        Ok(stitched.map(|stitched| Filled { chunk, stitched, started }))
    }

    pub fn batch<'a>(
        &self,
        filled: &Filled,
        desk: &'a Desk,
        turns: &'a dyn Turns,
        halt: &'a Cancel,
    ) -> Batch<'a> {
        Batch {
            text: &desk.view.bytes()[..filled.stitched.length],
            parsed: &desk.records,
            position: filled.stitched.position,
            earlier: self.options.earlier,
            bytes: filled.chunk.length,
            turns,
            halt,
        }
    }

    /// Ends the work on a batch. The error is the refusal that follows its records.
    pub fn finish(&self, Filled { chunk, stitched, started }: Filled) -> Result<(), Error> {
        if chunk.offset >= self.options.range.start {
            self.pace.record(chunk.length, started.elapsed());
        }
        let refused = |refusal| Error::refused(&self.name, refusal, stitched.position.lines);
        stitched.refusal.map(refused).map_or(Ok(()), Err)
    }
}

impl Dealer<'_, '_> {
    /// Fails if the file has shrunk, which is then the cause of whatever else went wrong.
    pub fn ensure_whole(&mut self, name: &str) -> Result<(), Error> {
        self.source.check_length().map(drop).map_err(|cause| Error::reading(name, cause))
    }
}
