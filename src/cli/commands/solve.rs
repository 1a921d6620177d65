//! `ninefold solve`

use std::cell::Cell;
use std::path::PathBuf;

use anyhow::Result;

use super::judged::Judged;
use super::kinds::by_kind;
use crate::cli::context::Context;
use crate::cli::options::{Criteria, DEFAULT_LIMIT, Inputs, TableOptions, To, parse_limit};
use crate::cli::output::ignores;
use crate::cli::run::{Outcome, Output, Status, Task, Topic};
use crate::io::{Batch, Fields};
use crate::{Grid, Reason, Solver, Verdict};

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
    /// With --all, stop at N solutions of a puzzle. With `none`, write them all
    #[arg(long, value_name = "N", default_value = DEFAULT_LIMIT, value_parser = parse_limit, requires = "all")]
    limit: u64,
    #[command(flatten)]
    inputs: Inputs,
}

thread_local! {
    /// Kept from batch to batch, to spare filling it twice.
    static RESULTS: Cell<Vec<Result<Grid, Reason>>> = Cell::default();
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { criteria, to, append, report, table, all, limit, inputs } = self;
        let solver = criteria.apply(context.solver);
        if report.is_none() && table.table.is_some() {
            ignores("--table", "it applies to --report; --to chooses how solutions are written");
        }
        if report.is_none() && table.all_reasons {
            ignores("--all-reasons", "it applies to --report");
        }
        if all {
            let task = Task::new(context, &inputs, to.write(Fields::solutions().with_numbers()));
            return task.with_marks().run(&|batch, out| list_all(solver, limit, batch, out));
        }
        let task = Task::new(context, &inputs, to.write_or_append(Fields::solutions(), append));
        let report = report.as_deref().map(|path| (path, table.write(Fields::default(), false)));
        Task { report, ..task }.with_marks().run(&|batch, out| {
            let mut results = RESULTS.take();
            if batch.marks().is_empty() {
                results.resize(batch.grids().len(), Err(Reason::NoSolution));
                solver.solve_batch_into(batch.grids(), &mut results);
            } else {
                results = by_kind!(batch, |puzzles| solver.of().solve_batch(puzzles));
            }
            let solved = out.notes.tally.count_failures(&results);
            out.notes.tally.add(Outcome::Solved, solved);
            out.report.extend(batch.grids().iter().zip(&results).map(|(puzzle, result)| {
                Judged::new(puzzle, Verdict::on(puzzle, result.err()), table)
            }))?;
            out.rows.extend(&results)?;
            RESULTS.set(results);
            Ok(())
        })
    }
}

fn list_all(solver: Solver, limit: u64, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
    // Most puzzles have one solution or none, and are settled together at full speed.
    let results = by_kind!(batch, |puzzles| solver.of().only_solutions(puzzles));
    for (record, solved) in batch.zip(batch.grids().iter().zip(&results)) {
        match solved {
            Err(malformed) => out.rows.push_malformed(&record, &malformed)?,
            Ok((puzzle, Err(Reason::MultipleSolutions))) => {
                out.notes.tally.count(Outcome::Solved);
                let mut solutions: Box<dyn Iterator<Item = Grid>> = match record.marks() {
                    Some(marks) => Box::new(solver.of().solutions(marks).fuse()),
                    None => Box::new(solver.solutions(puzzle).fuse()),
                };
                (0..limit)
                    .zip(&mut solutions)
                    .try_for_each(|(_, it)| out.rows.push(&record, &it))?;
                if solutions.next().is_some() {
                    let line = record.line();
                    let message = format!(
                        "line {line}: there are more solutions than the {limit} of --limit"
                    );
                    out.notes.note(Topic::CutShort, &record, message);
                }
            }
            Ok((_, result)) => {
                out.notes.tally.count(result.map_or(Outcome::Invalid, |_| Outcome::Solved));
                out.rows.push(&record, result)?;
            }
        }
    }
    Ok(())
}
