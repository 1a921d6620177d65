//! The work on one chunk: read it, learn its position, and let the task process it.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::batch::{Batch, Input, Malformed, Position};
use super::chunks::{Chunk, Chunks};
use super::tally::Outcome;
use super::task::{Output, Piece, Task};
use crate::io::parse::Records;
use crate::pipeline::{Emit, Job, Leg, Pace, Relay};

/// A couple of dozen puzzles, which take less time than starting threads does.
const TINY: usize = 2 << 10;

/// What the jobs of one input share.
pub(super) struct Plan {
    pub task: Arc<dyn Task>,
    pub input: Input,
    /// Only records that start in these bytes are processed.
    pub range: Range<u64>,
    pub is_quiet: bool,
    pub pace: Pace,
}

pub(super) struct ChunkJob {
    plan: Arc<Plan>,
    chunk: Chunk,
    position: Leg<Position>,
    turn: Leg<()>,
}

/// A job for each chunk, up to the end of the plan's range or the first error.
pub(super) fn jobs(
    plan: Plan,
    mut chunks: Chunks,
    start: Position,
) -> impl Iterator<Item = Result<ChunkJob>> {
    let plan = Arc::new(plan);
    let (mut positions, mut turns, mut failed) = (Relay::new(start), Relay::new(()), false);
    std::iter::from_fn(move || {
        let (offset, range) = (chunks.source.offset(), &plan.range);
        if failed || offset >= range.end {
            return None;
        }
        let remaining =
            chunks.source.length.map(|length| length.min(range.end).saturating_sub(offset));
        // Chunks before the range are cheap, and must not set the pace for those in it.
        let wanted = match range.start.checked_sub(offset) {
            Some(before @ 1..) => before.min(Pace::LARGEST as u64) as usize,
            _ => plan.pace.next_size(remaining),
        };
        let chunk = chunks.next(wanted).inspect_err(|_| failed = true).transpose()?;
        Some(chunk.map(|chunk| ChunkJob {
            plan: plan.clone(),
            chunk,
            position: positions.next_leg(),
            turn: turns.next_leg(),
        }))
    })
}

thread_local! {
    /// Kept from job to job: fresh pages cost more than reading a record does.
    static RECORDS: Cell<Records> = Cell::default();
}

impl Job for ChunkJob {
    type Piece = Piece;

    fn is_tiny(&self) -> bool {
        self.chunk.length <= TINY
    }

    fn run(mut self, emit: &mut Emit<'_, Piece>) -> Result<()> {
        let (started, plan) = (Instant::now(), &*self.plan);
        let mut records = RECORDS.take();
        let read = self.chunk.read(&mut records);

        let count = records.all.len();
        let within = |offset: u64| {
            offset.saturating_sub(self.chunk.offset).min(self.chunk.length as u64) as usize
        };
        let skipped = records.keep_within(within(plan.range.start)..within(plan.range.end));
        let position = self.position.run(|next| {
            let own = Position { records: next.records + skipped as u64, ..*next };
            next.records += count as u64;
            next.lines += u64::from(records.lines);
            own
        })?;

        let batch = Batch {
            input: &plan.input,
            chunk: self.chunk.bytes(),
            records: &records,
            position,
            turn: &self.turn,
        };
        let mut out = Output::new(plan.is_quiet, emit);
        out.tally.puzzles = records.all.len() as u64;
        note_malformed(&batch, &mut out);
        plan.task.process(&batch, &mut out)?;
        if self.chunk.offset >= plan.range.start {
            plan.pace.record(self.chunk.length, started.elapsed());
        }
        // A refusal counts its line from the start of this chunk.
        out.lines = if read.is_ok() { records.lines } else { 0 };
        (out.bytes, out.records) = (self.chunk.length, count as u64);
        RECORDS.set(records);
        out.flush()?;
        Ok(read?)
    }
}

fn note_malformed(batch: &Batch<'_>, out: &mut Piece) {
    if batch.records.all.len() > batch.grids().len() {
        for malformed in batch.zip(std::iter::repeat(())).filter_map(|(_, record)| record.err()) {
            out.tally.count(Outcome::Malformed);
            out.malformed.note(Malformed { file: None, ..malformed });
        }
    }
}
