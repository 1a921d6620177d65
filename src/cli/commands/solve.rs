//! `ninefold solve`

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, ensure};

use super::judged::Judged;
use super::kinds::{by_kind, by_marks, by_size};
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::{Criteria, DEFAULT_LIMIT, Inputs, TableOptions, To, parse_limit};
use crate::cli::output::{complain, ignores};
use crate::cli::run::{Outcome, Output, Status, Task, Topic};
use crate::io::{Batch, Fields, GridStyle, Row};
use crate::jobs::{Givens, Kind, Results};
use crate::{Grid, Reason, Run, Solver, Verdict};

/// Write a solution for each puzzle
///
/// A puzzle that is not solved is written as given, with its reason after a `#`. With --json the
/// solutions are JSON Lines, or the table is if there is a --report. On a terminal, a message says if
/// a single puzzle has more than one solution.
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
        let Self { criteria, mut to, append, report, table, all, limit, inputs } = self;
        let solver = criteria.apply(context.solver);
        if report.is_none() && table.form.table.is_some() {
            ignores("--table", "it applies to --report; --to chooses how solutions are written");
        }
        if report.is_none() && table.all_reasons {
            ignores("--all-reasons", "it applies to --report");
        }
        if report.is_none() && table.form.json {
            ensure!(to.style.is_none() && !append, "--json cannot go with --to or --append");
            to.style = Some(GridStyle::Jsonl);
        }
        if all {
            let task = Task::new(context, &inputs, to.write(Fields::solutions().with_numbers()));
            return task.with_marks().with_sizes().run(&|batch, out| {
                by_size!(batch, |grids| list_all(&solver, limit, grids, batch, out))
            });
        }
        let task = Task::new(context, &inputs, to.write_or_append(Fields::solutions(), append));
        let report =
            report.as_deref().map(|path| ("--report", path, table.write(Fields::default(), false)));
        let task = Task { report, ..task }.with_marks();
        let is_watched = !criteria.unique && io::stderr().is_terminal();
        // Whoever types puzzles is told of each at once.
        let is_typed = is_watched && Origin::list(&inputs.files).iter().any(Origin::is_terminal);
        let has_several = OnceLock::new();
        let ending =
            task.with_sizes_unless(criteria.smax.map(|_| "--smax")).pass(&|batch, out| {
                let is_first = batch.records().next().is_some_and(|it| it.index() == 0);
                if is_watched
                    && batch.len() == 1
                    && (is_first || is_typed)
                    && by_kind!(batch, |it| Kind::count(out.run, &solver, it, 2)?) == [2]
                {
                    if is_typed { complain(SEVERAL) } else { _ = has_several.set(()) }
                }
                if !batch.marks().is_empty() || !batch.sized().is_empty() {
                    return by_size!(batch, |it| write(
                        it,
                        &solve(out.run, &solver, it, batch)?,
                        table,
                        out
                    ));
                }
                let mut results = RESULTS.take();
                results.resize(batch.grids().len(), Err(Reason::NoSolution));
                solver.solve_batch_into(batch.grids(), &mut results);
                write(batch.grids(), &results, table, out).map(|()| RESULTS.set(results))
            })?;
        if ending.tally.puzzles == 1 && has_several.get().is_some() {
            complain(SEVERAL);
        }
        Ok(ending.summarize(context, ""))
    }
}

const SEVERAL: &str =
    "the puzzle has more than one solution; `ninefold explain` shows where two differ";

/// For the `grids` of a batch, and any pencil marks that they are the givens of.
#[expect(clippy::useless_conversion, reason = "pencil marks give 9x9 grids")]
fn solve<G: Givens>(run: &Run, solver: &Solver, grids: &[G], batch: &Batch<'_>) -> Results<G> {
    Ok(by_marks!(grids, batch.marks(), |puzzles| {
        let results = Kind::solve(run, solver, puzzles)?.into_iter();
        results.map(|result| result.map(Into::into)).collect::<Vec<Result<G, _>>>()
    }))
}

#[inline]
fn write<G: Givens>(
    puzzles: &[G],
    results: &[Result<G, Reason>],
    table: TableOptions,
    out: &mut Output<'_, '_>,
) -> Result<()>
where
    Result<G, Reason>: Row,
{
    let solved = out.notes.tally.count_failures(results);
    out.notes.tally.add(Outcome::Solved, solved);
    out.report.extend(puzzles.iter().map(G::any).zip(results).map(|(puzzle, result)| {
        Judged::new(puzzle, Verdict::on(!puzzle.cells().contains(&0), result.err()), table)
    }))?;
    Ok(out.rows.extend(results)?)
}

fn list_all<G: Givens>(
    solver: &Solver,
    limit: u64,
    grids: &[G],
    batch: &Batch<'_>,
    out: &mut Output<'_, '_>,
) -> Result<()>
where
    Result<G, Reason>: Row,
{
    // Most puzzles have one solution or none, and are settled together at full speed.
    let results = solve(out.run, &solver.with_unique(true), grids, batch)?;
    for (record, solved) in batch.zip(grids.iter().zip(&results)) {
        match solved {
            Err(malformed) => out.rows.push_malformed(&record, &malformed)?,
            Ok((puzzle, Err(Reason::MultipleSolutions))) => {
                out.notes.tally.count(Outcome::Solved);
                let (mut found, mut written) = (0_u128, Ok(()));
                let mut take = |solution: G| {
                    found += 1;
                    let is_due = found <= limit.into();
                    written = if is_due { out.rows.push(&record, &solution) } else { Ok(()) };
                    if is_due && written.is_ok() {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                };
                match record.marks() {
                    Some(marks) => marks.for_each_solution(solver, &mut |it| take(it.into())),
                    None => puzzle.for_each_solution(solver, &mut take),
                }
                written?;
                if found > limit.into() {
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
