//! `ninefold check`

use std::sync::Arc;

use anyhow::Result;

use crate::Solver;
use crate::cli::batch::{Batch, Input};
use crate::cli::heading::Heading;
use crate::cli::options::{CheckCriteria, Inputs};
use crate::cli::run::{Ending, run_to_end};
use crate::cli::session::Session;
use crate::cli::tally::Status;
use crate::cli::task::{Output, Task};
use crate::cli::verdicts::{TableOptions, VerdictTable};
use crate::io::render::Value;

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
    pub fn run(self, session: &Session) -> Result<Status> {
        Ok(self.run_to_end(session)?.status)
    }

    pub fn run_to_end(self, session: &Session) -> Result<Ending> {
        let solver = self.criteria.apply(session.solver);
        run_to_end(
            session,
            &self.inputs,
            Arc::new(Check { solver, table: self.table, append: self.append }),
        )
    }
}

struct Check {
    solver: Solver,
    table: TableOptions,
    append: bool,
}

impl Task for Check {
    fn heading(&self, input: &Input) -> Heading {
        if self.append {
            return Heading::Extended(vec!["status", "reason"]);
        }
        Heading::Fixed(VerdictTable::new(self.table, input.name_width).header())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let verdicts = self.solver.check_batch(batch.grids());
        out.tally.count_all(&verdicts);
        if out.is_quiet {
            return Ok(());
        }
        let table = VerdictTable::new(self.table, batch.input.name_width);
        for (entry, record) in batch.zip(verdicts) {
            self.table.judge(
                record,
                #[inline(always)]
                |judgement| {
                    if self.append {
                        entry.append(
                            &mut out.text,
                            &[Value::Text(judgement.status), judgement.reason],
                        );
                    } else {
                        table.push(&mut out.text, &entry, judgement);
                    }
                },
            );
            out.flush_if_full()?;
        }
        Ok(())
    }
}
