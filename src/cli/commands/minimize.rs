//! `ninefold minimize`

use anyhow::Result;

use super::kinds::{are_of_one_kind, by_kind, puzzle_of};
use super::transform::Placing;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Output, Status, Task, run};
use crate::io::{Batch, Record, Row, WriteOptions};
use crate::{Candidates, Grid, Puzzle, Reason, Solver, jobs};

/// A bound on memory, however many copies there are.
const COPIES_AT_ONCE: usize = 1024;

/// Remove clues until none can go without allowing a second solution
///
/// Clues are tried in reading order, unless --seed or --copies is given. Those of pencil marks are
/// the digits that they rule out. A puzzle that does not
/// have exactly one solution is written once, as given, with its reason.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Try the clues in a random order; the same seed gives the same bytes
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write N results for each puzzle, each from its own random order; some may be equal
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    copies: Option<u32>,
    #[command(flatten)]
    placing: Placing,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { seed, copies, placing, inputs } = self;
        let (seed, copies) = (seed.or(copies.map(|_| 0)), copies.unwrap_or(1).into());
        run(context, &inputs, &Minimize { solver: context.solver, placing, seed, copies })
    }
}

struct Minimize {
    solver: Solver,
    placing: Placing,
    /// `None` for reading order.
    seed: Option<u64>,
    copies: u64,
}

impl Minimize {
    /// Writes a row for each record and the number of its copy.
    fn write<P: Puzzle>(&self, rows: &[(Record<'_>, u64)], out: &mut Output<'_, '_>) -> Result<()>
    where
        Result<P, Reason>: Row,
    {
        let Self { solver, seed, copies, .. } = *self;
        let indexed = |(record, copy): &(Record<'_>, u64)| {
            Some((puzzle_of::<P>(record)?, record.index().wrapping_mul(copies).wrapping_add(*copy)))
        };
        let (puzzles, indices): (Vec<_>, Vec<_>) = rows.iter().filter_map(indexed).unzip();
        let results = jobs::minimize(out.run, &solver.of(), &puzzles, seed, &indices)?;
        out.notes.tally.count_failures(&results);
        let mut results = results.iter();
        for (record, _) in rows {
            match record.grid() {
                Ok(_) => {
                    out.rows.push(record, results.next().expect("each puzzle has a result"))?
                }
                Err(malformed) => out.rows.push_malformed(record, &malformed)?,
            }
        }
        Ok(())
    }
}

impl Task for Minimize {
    fn results(&self) -> WriteOptions {
        self.placing.write("minimized")
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let counts = match self.copies {
            1 => vec![1; batch.grids().len()],
            _ => by_kind!(batch, |puzzles| self.solver.of().count_batch(puzzles, 2)),
        };
        let mut rows = batch.zip(counts).flat_map(|(record, count)| {
            (0..if count == Ok(1) { self.copies } else { 1 }).map(move |copy| (record, copy))
        });
        loop {
            let some: Vec<_> = rows.by_ref().take(COPIES_AT_ONCE).collect();
            let Some(&(record, copy)) = some.last() else { return Ok(()) };
            for alike in some.chunk_by(|(first, _), (second, _)| are_of_one_kind(first, second)) {
                match alike[0].0.marks() {
                    Some(_) => self.write::<Candidates>(alike, out)?,
                    None => self.write::<Grid>(alike, out)?,
                }
            }
            out.progress.advance(0, || format!("puzzle {}, copy {}", record.number(), copy + 1));
        }
    }
}
