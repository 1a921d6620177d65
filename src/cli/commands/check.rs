//! `ninefold check`

use anyhow::Result;

use super::judged::Judged;
use super::kinds::{by_kind, by_size};
use crate::cli::context::Context;
use crate::cli::options::{CheckCriteria, Inputs, TableOptions};
use crate::cli::run::{Ending, Status, Task};
use crate::io::Fields;
use crate::jobs::Kind;

/// Say whether each puzzle is solved, valid or invalid, and why
///
/// A grid is `solved` if it is full and breaks no rule, and `valid` if it has blanks and at least
/// one solution. It is `unknown` if --smax cut the search short, and `malformed` if it could not be
/// read.
#[derive(clap::Args, Default)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    criteria: CheckCriteria,
    #[command(flatten)]
    table: TableOptions,
    /// Write each one-line record unchanged, with its status and reason as further fields
    #[arg(long, conflicts_with_all = ["table", "json"])]
    append: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        Ok(self.pass(context)?.summarize(context, ""))
    }

    pub fn pass(self, context: &Context) -> Result<Ending> {
        let Self { criteria, table, append, inputs } = self;
        let (solver, results) =
            (criteria.apply(context.solver), table.write(Fields::default(), append));
        let task = Task::new(context, &inputs, results).with_marks();
        task.with_sizes_unless(criteria.search.smax.map(|_| "--smax")).pass(&|batch, out| {
            let verdicts = by_kind!(batch, |puzzles| Kind::check(out.run, &solver, puzzles)?);
            out.notes.tally.count_all(&verdicts);
            Ok(by_size!(batch, |grids| {
                let judged = grids.iter().zip(verdicts);
                out.rows.extend(judged.map(|(puzzle, verdict)| Judged::new(puzzle, verdict, table)))
            })?)
        })
    }
}
