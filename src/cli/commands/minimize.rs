//! `ninefold minimize`

use anyhow::Result;
use ninefold::io::{Batch, Field, Fields, Record, WriteOptions};
use ninefold::{Grid, Solver, Verdict};

use super::transform::Transform;
use crate::cli::context::Context;
use crate::cli::options::{Inputs, To};
use crate::cli::run::{Output, Status, Task, run};

/// Enough to fill the lanes, and a bound on memory however many copies there are.
const COPIES_AT_ONCE: usize = 1024;

/// Remove clues until none can go without allowing a second solution
///
/// Clues are tried in reading order, unless --seed or --copies is given. A puzzle that does not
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
    to: To,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { seed, copies, to, inputs } = self;
        let solver = context.solver;
        if seed.is_none() && copies.is_none() {
            let change = |grids: &[Grid]| solver.minimize_batch(grids);
            return run(context, &inputs, &Transform { to, change });
        }
        let (seed, copies) = (seed.unwrap_or(0), copies.unwrap_or(1).into());
        run(context, &inputs, &Seeded { solver, to, seed, copies })
    }
}

struct Seeded {
    solver: Solver,
    to: To,
    seed: u64,
    copies: u64,
}

impl Seeded {
    /// Writes a row for each record and the number of its copy.
    fn write(&self, rows: &[(Record<'_>, u64)], out: &mut Output<'_, '_>) -> Result<()> {
        let sound = rows.iter().filter_map(|(record, copy)| {
            let index = record.index().wrapping_mul(self.copies).wrapping_add(*copy);
            Some((*record.grid().ok()?, index))
        });
        let (puzzles, indices): (Vec<_>, Vec<_>) = sound.unzip();
        let mut results = self.solver.minimize_seeded(&puzzles, self.seed, &indices).into_iter();
        for (record, _) in rows {
            match record.grid().map(|_| results.next().expect("each grid has a result")) {
                Err(malformed) => out.rows.push_malformed(record, &malformed)?,
                Ok(result) => {
                    if let Err(reason) = result {
                        out.notes.tally.count(Verdict::from(reason));
                    }
                    out.rows.push(record, &result)?;
                }
            }
        }
        Ok(())
    }
}

impl Task for Seeded {
    fn results(&self) -> WriteOptions {
        self.to.write(Fields::new([Field::grid("puzzle")]).with_failures())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let counts = batch.zip(self.solver.count_batch(batch.grids(), 2));
        let mut rows = counts.flat_map(|(record, count)| {
            (0..if count == Ok(1) { self.copies } else { 1 }).map(move |copy| (record, copy))
        });
        loop {
            let some: Vec<_> = rows.by_ref().take(COPIES_AT_ONCE).collect();
            let Some(&(record, copy)) = some.last() else { return Ok(()) };
            self.write(&some, out)?;
            out.progress.advance(0, || format!("puzzle {}, copy {}", record.number(), copy + 1));
            batch.halt().check()?;
        }
    }
}
