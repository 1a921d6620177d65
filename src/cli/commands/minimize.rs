//! `ninefold minimize`

use crate::Solver;
use crate::io::{Batch, Record, WriteOptions};
use anyhow::Result;

use super::kinds::by_kind;
use super::transform::Placing;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Output, Status, Task, run};

/// Enough to fill the lanes, and a bound on memory however many copies there are.
const COPIES_AT_ONCE: usize = 1024;
/// Pencil marks take a thousand times as long.
const MARKS_AT_ONCE: usize = 32;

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
    fn write(&self, rows: &[(Record<'_>, u64)], out: &mut Output<'_, '_>) -> Result<()> {
        let Self { solver, seed, copies, .. } = *self;
        let (mut givens, mut marks) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
        for (record, copy) in rows {
            let index = record.index().wrapping_mul(copies).wrapping_add(*copy);
            match record.marks() {
                Some(&puzzle) => marks.extend([(puzzle, index)]),
                None => givens.extend(record.grid().map(|&puzzle| (puzzle, index))),
            }
        }
        let (givens, marks) = match seed {
            None => (solver.minimize_batch(&givens.0), solver.of().minimize_batch(&marks.0)),
            Some(seed) => (
                solver.minimize_seeded(&givens.0, seed, &givens.1),
                solver.of().minimize_seeded(&marks.0, seed, &marks.1),
            ),
        };
        out.notes.tally.count_failures(&givens);
        out.notes.tally.count_failures(&marks);
        let (mut givens, mut marks) = (givens.iter(), marks.iter());
        for (record, _) in rows {
            const EACH: &str = "each puzzle has a result";
            match (record.grid(), record.marks()) {
                (Err(malformed), _) => out.rows.push_malformed(record, &malformed),
                (_, Some(_)) => out.rows.push(record, marks.next().expect(EACH)),
                (_, None) => out.rows.push(record, givens.next().expect(EACH)),
            }?;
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
            _ => by_kind(
                batch,
                |it| self.solver.count_batch(it, 2),
                |it| self.solver.of().count_batch(it, 2),
            ),
        };
        let mut rows = batch.zip(counts).flat_map(|(record, count)| {
            (0..if count == Ok(1) { self.copies } else { 1 }).map(move |copy| (record, copy))
        });
        let at_once = if batch.marks().is_empty() { COPIES_AT_ONCE } else { MARKS_AT_ONCE };
        loop {
            let some: Vec<_> = rows.by_ref().take(at_once).collect();
            let Some(&(record, copy)) = some.last() else { return Ok(()) };
            self.write(&some, out)?;
            out.progress.advance(0, || format!("puzzle {}, copy {}", record.number(), copy + 1));
            batch.halt().check()?;
        }
    }
}
