//! `ninefold solve --all`

use anyhow::Result;

use crate::cli::batch::{Batch, Input};
use crate::cli::grid_results::GridResults;
use crate::cli::heading::Heading;
use crate::cli::options::To;
use crate::cli::tally::Outcome;
use crate::cli::task::{Output, Task};
use crate::io::render::GridEntry;
use crate::{Reason, Solver};

pub(super) struct SolveAll {
    solver: Solver,
    grids: GridResults,
    limit: u64,
}

impl SolveAll {
    pub fn new(solver: Solver, to: To, limit: u64) -> Self {
        Self { solver, grids: GridResults { to, fields: &["number", "solution", "reason"] }, limit }
    }
}

impl Task for SolveAll {
    fn heading(&self, input: &Input) -> Heading {
        self.grids.heading(input)
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let writer = self.grids.writer(batch.input);
        // Most puzzles have one solution or none, and are settled together at full speed.
        let results = self.solver.with_unique(true).solve_batch(batch.grids());
        for (entry, record) in batch.zip(&results) {
            if let Ok((puzzle, Err(Reason::MultipleSolutions))) = record {
                out.tally.count(Outcome::Solved);
                for (nth, solution) in (0..self.limit).zip(self.solver.solutions(puzzle)) {
                    let is_first = entry.is_first() && nth == 0;
                    writer.push(&mut out.text, &GridEntry { is_first, ..entry.grid(&solution) });
                    out.flush_if_full()?;
                }
                continue;
            }
            if let Ok((_, result)) = record {
                out.tally.count(if result.is_ok() { Outcome::Solved } else { Outcome::Invalid });
            }
            self.grids.push(&writer, &mut out.text, &entry, record);
            out.flush_if_full()?;
        }
        Ok(())
    }
}
