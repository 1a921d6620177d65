//! `ninefold check`

use crate::Solver;
use crate::io::{Batch, Fields, WriteOptions};
use anyhow::Result;

use super::judged::Judged;
use super::kinds::by_kind;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::{CheckCriteria, Inputs, TableOptions};
use crate::cli::run::{Ending, Output, Status, Task, run_over};

/// Say of each puzzle whether it is solved, valid or invalid, and why
///
/// `solved` is full and breaks no rule. `valid` has blanks and at least one solution. `unknown`
/// was cut short by --smax. `malformed` could not be read.
#[derive(clap::Args, Default)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    criteria: CheckCriteria,
    #[command(flatten)]
    table: TableOptions,
    /// Write each one-line record unchanged, with its status and reason as further fields
    #[arg(long, conflicts_with = "table")]
    append: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        Ok(self.run_to_end(context)?.status)
    }

    pub fn run_to_end(self, context: &Context) -> Result<Ending> {
        let Self { criteria, table, append, inputs } = self;
        let check = Check { solver: criteria.apply(context.solver), table, append };
        run_over(&Origin::list(&inputs.files), context, &inputs, &check)
    }
}

struct Check {
    solver: Solver,
    table: TableOptions,
    append: bool,
}

impl Task for Check {
    fn results(&self) -> WriteOptions {
        self.table.write(Fields::default(), self.append)
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let verdicts = by_kind!(batch, |puzzles| out.run.check(&self.solver.of(), puzzles)?);
        out.notes.tally.count_all(&verdicts);
        let judged = batch.grids().iter().zip(verdicts);
        Ok(out
            .rows
            .extend(judged.map(|(puzzle, verdict)| Judged::new(puzzle, verdict, self.table)))?)
    }
}
