//! `ninefold solve`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::solve_all::SolveAll;
use crate::cli::batch::{Batch, Input};
use crate::cli::grid_results::GridResults;
use crate::cli::heading::Heading;
use crate::cli::options::{Criteria, DEFAULT_LIMIT, Inputs, To, parse_limit};
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::{Outcome, Status};
use crate::cli::task::{Output, Task};
use crate::cli::verdicts::{TableOptions, VerdictTable};
use crate::io::render::Value;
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
    /// With --all, stop at N solutions of a puzzle; `none` writes them all
    #[arg(long, value_name = "N", default_value = DEFAULT_LIMIT, value_parser = parse_limit, requires = "all")]
    limit: u64,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let Self { criteria, to, append, report, table, all, limit, inputs } = self;
        if all {
            return run(session, &inputs, SolveAll::new(session.solver, to, limit));
        }
        let grids = GridResults { to, fields: &["solution", "reason"] };
        run(
            session,
            &inputs,
            Solve { solver: criteria.apply(session.solver), grids, append, report, table },
        )
    }
}

struct Solve {
    solver: Solver,
    grids: GridResults,
    append: bool,
    report: Option<PathBuf>,
    table: TableOptions,
}

impl Task for Solve {
    fn heading(&self, input: &Input) -> Heading {
        if self.append { Heading::Extended(vec!["solution"]) } else { self.grids.heading(input) }
    }

    fn report(&self, name_width: Option<usize>) -> Option<(&Path, Vec<u8>)> {
        Some((self.report.as_deref()?, VerdictTable::new(self.table, name_width).header()))
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let results = self.solver.solve_batch(batch.grids());
        out.tally.add(Outcome::Solved, results.iter().filter(|result| result.is_ok()).count());
        if self.report.is_some() {
            let table = VerdictTable::new(self.table, batch.input.name_width);
            for (entry, record) in batch.zip(&results) {
                let record = record.map(|(puzzle, result)| (puzzle, Verdict::of(puzzle, result)));
                self.table
                    .judge(record, |judgement| table.push(&mut out.report, &entry, judgement));
                out.flush_if_full()?;
            }
        }
        if self.append {
            append(batch, &results, out)
        } else {
            self.grids.write(batch, &results, out)
        }
    }
}

fn append(
    batch: &Batch<'_>,
    results: &[Result<Grid, Reason>],
    out: &mut Output<'_, '_>,
) -> Result<()> {
    for (entry, record) in batch.zip(results) {
        match record {
            Ok((_, Ok(solution))) => entry.append(&mut out.text, &[Value::Shown(solution)]),
            Ok((_, &Err(reason))) => {
                let verdict = Verdict::failing(reason);
                out.tally.count(verdict);
                entry.append(&mut out.text, &[Value::Shown(&format_args!("{verdict}: {reason}"))]);
            }
            Err(malformed) => entry.append_malformed(&mut out.text, malformed),
        }
        out.flush_if_full()?;
    }
    Ok(())
}
