//! `ninefold count`

use anyhow::Result;

use crate::Solver;
use crate::cli::batch::{Batch, Input};
use crate::cli::heading::Heading;
use crate::cli::options::{DEFAULT_LIMIT, Inputs, parse_limit};
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::{Outcome, Status};
use crate::cli::task::{Output, Task};
use crate::io::render::{Value, push_malformed, push_number};
use crate::pipeline::Workers;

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
    pub fn run(self, session: &Session) -> Result<Status> {
        let Self { limit, append, inputs } = self;
        run(
            session,
            &inputs,
            Count { solver: session.solver, workers: session.workers, limit, append },
        )
    }
}

struct Count {
    solver: Solver,
    workers: &'static Workers,
    limit: u64,
    append: bool,
}

impl Task for Count {
    fn heading(&self, _: &Input) -> Heading {
        if self.append { Heading::Extended(vec!["count"]) } else { Heading::Fixed(Vec::new()) }
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let counts =
            self.solver.count_sharing(batch.grids(), self.limit, || self.workers.spare_pool());
        let unsolvable = counts.iter().filter(|&&count| count == 0).count();
        out.tally.add(Outcome::Unsolvable, unsolvable);
        out.tally.add(Outcome::Solvable, counts.len() - unsolvable);
        for (entry, record) in batch.zip(counts) {
            let text = &mut out.text;
            match record {
                Ok((_, count)) if self.append => {
                    let more = if count == self.limit { "+" } else { "" };
                    entry.append(text, &[Value::Shown(&format_args!("{count}{more}"))]);
                }
                Ok((_, count)) => {
                    push_number(text, count);
                    text.extend((count == self.limit).then_some(b'+'));
                    text.push(b'\n');
                }
                Err(malformed) if self.append => entry.append_malformed(text, malformed),
                Err(malformed) => push_malformed(text, &malformed),
            }
            out.flush_if_full()?;
        }
        Ok(())
    }
}
