//! `ninefold solve --all`

use crate::io::{Batch, Fields, Record, WriteOptions};
use crate::{Grid, Reason, Solver};
use anyhow::Result;

use super::kinds::by_kind;
use crate::cli::options::To;
use crate::cli::run::{Outcome, Output, Task, Topic};

pub(super) struct SolveAll {
    pub solver: Solver,
    pub to: To,
    pub limit: u64,
}

impl SolveAll {
    fn list(&self, record: &Record<'_>, puzzle: &Grid, out: &mut Output<'_, '_>) -> Result<()> {
        let mut solutions: Box<dyn Iterator<Item = Grid>> = match record.marks() {
            Some(marks) => Box::new(self.solver.of().solutions(marks).fuse()),
            None => Box::new(self.solver.solutions(puzzle).fuse()),
        };
        for (_, solution) in (0..self.limit).zip(&mut solutions) {
            out.rows.push(record, &solution)?;
        }
        if solutions.next().is_some() {
            let (line, limit) = (record.line(), self.limit);
            let message =
                format!("line {line}: there are more solutions than the {limit} of --limit");
            out.notes.note(Topic::CutShort, record, message);
        }
        Ok(())
    }
}

impl Task for SolveAll {
    fn results(&self) -> WriteOptions {
        self.to.write(Fields::solutions().with_numbers())
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        // Most puzzles have one solution or none, and are settled together at full speed.
        let solver = self.solver.with_unique(true);
        let results = by_kind!(batch, |puzzles| solver.of().solve_batch(puzzles));
        for (record, solved) in batch.zip(batch.grids().iter().zip(&results)) {
            match solved {
                Err(malformed) => out.rows.push_malformed(&record, &malformed)?,
                Ok((puzzle, Err(Reason::MultipleSolutions))) => {
                    out.notes.tally.count(Outcome::Solved);
                    self.list(&record, puzzle, out)?;
                }
                Ok((_, result)) => {
                    out.notes.tally.count(if result.is_ok() {
                        Outcome::Solved
                    } else {
                        Outcome::Invalid
                    });
                    out.rows.push(&record, result)?;
                }
            }
        }
        Ok(())
    }
}
