//! `ninefold count`

use crate::Solver;
use crate::io::{Batch, Field, Fields, OutputFormat, Value, WriteOptions};
use anyhow::Result;

use super::kinds::by_kind;
use crate::cli::context::Context;
use crate::cli::options::{DEFAULT_LIMIT, Inputs, parse_limit};
use crate::cli::run::{Outcome, Output, Status, Task, run};

/// Count each puzzle's solutions
///
/// A count of 0 is a result, not a failure.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Stop at N solutions and print `N+`; `none` counts them all
    #[arg(long, value_name = "N", default_value = DEFAULT_LIMIT, value_parser = parse_limit)]
    limit: u64,
    /// Write each one-line record unchanged, with its count as a further field
    #[arg(long)]
    append: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        run(
            context,
            &self.inputs,
            &Count { solver: context.solver, limit: self.limit, append: self.append },
        )
    }
}

struct Count {
    solver: Solver,
    limit: u64,
    append: bool,
}

impl Task for Count {
    fn results(&self) -> WriteOptions {
        let form = if self.append { OutputFormat::Appended } else { OutputFormat::Plain };
        WriteOptions::new(form, Fields::new([Field::number("count")]))
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let counts =
            by_kind!(batch, |puzzles| out.run.count(&self.solver.of(), puzzles, self.limit)?);
        let unsolvable = counts.iter().filter(|&&count| count == 0).count();
        out.notes.tally.add(Outcome::Unsolvable, unsolvable);
        out.notes.tally.add(Outcome::Solvable, counts.len() - unsolvable);
        let value =
            |count| if count == self.limit { Value::AtLeast(count) } else { Value::Number(count) };
        Ok(out.rows.extend(counts.into_iter().map(|count| [value(count)]))?)
    }
}
