//! `ninefold shuffle`

use anyhow::Result;

use crate::cli::batch::{Batch, Input, Malformed};
use crate::cli::grid_results::GridResults;
use crate::cli::heading::Heading;
use crate::cli::options::{Inputs, To};
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::Status;
use crate::cli::task::{Output, Task};
use crate::corpus::{Isomorphism, Random};
use crate::io::parse::{Answers, Damage};
use crate::io::render::GridEntry;

/// Write a uniformly random isomorph of each puzzle
///
/// An answer beside a puzzle is transformed with it, and written after it. Other fields are not.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write N isomorphs of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    copies: u32,
    #[command(flatten)]
    to: To,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let grids = GridResults { to: self.to, fields: &["puzzle", "solution"] };
        run(session, &self.inputs, Shuffle { grids, seed: self.seed, copies: self.copies.into() })
    }
}

struct Shuffle {
    grids: GridResults,
    seed: u64,
    copies: u64,
}

impl Task for Shuffle {
    fn heading(&self, input: &Input) -> Heading {
        self.grids.heading(input)
    }

    fn answers(&self) -> Answers {
        Answers::Next
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let writer = self.grids.writer(batch.input);
        let answers =
            batch.records.answers.iter().copied().chain(std::iter::repeat(Err(Damage::NoGrid)));
        for (entry, record) in batch.zip(answers) {
            match record {
                Ok((puzzle, answer @ (Ok(_) | Err(Damage::NoGrid)))) => {
                    for copy in 0..self.copies {
                        let index =
                            entry.overall_index().wrapping_mul(self.copies).wrapping_add(copy);
                        let change = Isomorphism::random(&mut Random::new(self.seed, index));
                        let (puzzle, answer) =
                            (change.apply(puzzle), answer.ok().map(|answer| change.apply(&answer)));
                        let is_first = entry.is_first() && copy == 0;
                        writer.push(
                            &mut out.text,
                            &GridEntry { is_first, answer: answer.as_ref(), ..entry.grid(&puzzle) },
                        );
                        out.flush_if_full()?;
                    }
                }
                Ok((_, Err(damage))) => {
                    let cause =
                        out.malformed_answer(Malformed { file: None, line: entry.line(), damage });
                    writer.push_malformed(&mut out.text, entry.is_first(), &cause);
                }
                Err(malformed) => {
                    writer.push_malformed(&mut out.text, entry.is_first(), &malformed)
                }
            }
            out.flush_if_full()?;
        }
        Ok(())
    }
}
