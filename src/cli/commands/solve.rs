//! `ninefold solve`

use std::cell::Cell;
use std::path::{Path, PathBuf};

use crate::io::{Batch, Fields, OutputFormat, WriteOptions};
use crate::{Grid, Reason, Solver, Verdict};
use anyhow::Result;

use super::judged::Judged;
use super::kinds::by_kind;
use super::solve_all::SolveAll;
use crate::cli::context::Context;
use crate::cli::options::{Criteria, DEFAULT_LIMIT, Inputs, TableOptions, To, parse_limit};
use crate::cli::run::{Outcome, Output, Status, Task, run};

/// Write a solution for each puzzle
///
/// A puzzle that is not solved is written as given, with its reason after a `#`.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    criteria: Criteria,
    #[command(flatten)]
    to: To,
    /// Write each one-line record unchanged, with its solution as a further field
    #[arg(long, conflicts_with = "to")]
    append: bool,
    /// Also write `check`'s table to FILE, in the same pass
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
    /// Write every solution, each after its puzzle's number
    #[arg(long, conflicts_with_all = ["smax", "unique", "append", "report"])]
    all: bool,
    /// With --all, stop at N solutions of a puzzle; `none` writes them all
    #[arg(long, value_name = "N", default_value = DEFAULT_LIMIT, value_parser = parse_limit, requires = "all")]
    limit: u64,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { criteria, to, append, report, table, all, limit, inputs } = self;
        let solver = criteria.apply(context.solver);
        if all {
            return run(context, &inputs, &SolveAll { solver, to, limit });
        }
        run(context, &inputs, &Solve { solver, to, append, report, table })
    }
}

thread_local! {
    /// Kept from batch to batch, to spare filling it twice.
    static RESULTS: Cell<Vec<Result<Grid, Reason>>> = Cell::default();
}

struct Solve {
    solver: Solver,
    to: To,
    append: bool,
    report: Option<PathBuf>,
    table: TableOptions,
}

impl Task for Solve {
    fn results(&self) -> WriteOptions {
        let fields = Fields::solutions();
        if self.append {
            WriteOptions::new(OutputFormat::Appended, fields)
        } else {
            self.to.write(fields)
        }
    }

    fn report(&self) -> Option<(&Path, WriteOptions)> {
        Some((self.report.as_deref()?, self.table.write(Fields::default(), false)))
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let mut results = RESULTS.take();
        if batch.marks().is_empty() {
            results.resize(batch.grids().len(), Err(Reason::NoSolution));
            self.solver.solve_batch_into(batch.grids(), &mut results);
        } else {
            results = by_kind!(batch, |puzzles| self.solver.of().solve_batch(puzzles));
        }
        let solved = out.notes.tally.count_failures(&results);
        out.notes.tally.add(Outcome::Solved, solved);
        out.report.extend(batch.grids().iter().zip(&results).map(|(puzzle, result)| {
            Judged::new(puzzle, Verdict::on(puzzle, result.err()), self.table)
        }))?;
        out.rows.extend(&results)?;
        RESULTS.set(results);
        Ok(())
    }
}
