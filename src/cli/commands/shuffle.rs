//! `ninefold shuffle`

use crate::Isomorphism;
use crate::io::{
    Answers, Batch, Field, Fields, OutputFormat, ReadOptions, Reader, Value, WriteOptions,
};
use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::options::{Inputs, To};
use crate::cli::output::complain;
use crate::cli::run::{Output, Status, Task, run};

/// Write a uniformly random isomorph of each puzzle
///
/// An answer beside a puzzle is transformed with it, and written after it. Other fields are
/// dropped, unless --keep-fields is given.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write N isomorphs of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    copies: u32,
    /// Write each record whole, with the new puzzle and answer in the places of its own
    #[arg(long)]
    keep_fields: bool,
    #[command(flatten)]
    to: To,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        run(context, &self.inputs, &self)
    }
}

impl Task for Args {
    fn results(&self) -> WriteOptions {
        let fields = Fields::new(["puzzle", "solution"].map(Field::grid));
        match self.keep_fields {
            true => WriteOptions::new(OutputFormat::Replaced(self.to.style), fields),
            false => self.to.write(fields),
        }
    }

    fn reading(&self, options: ReadOptions) -> ReadOptions {
        options.with_answers(if self.keep_fields { Answers::Detect } else { Answers::Next })
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        let rivals = input.columns().filter(|_| self.keep_fields).map(|columns| &columns.rivals);
        for column in rivals.into_iter().flatten() {
            let file = input.name();
            complain(format_args!("{file}: column {column} is kept as it is, and is not shuffled"));
        }
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let copies = u64::from(self.copies);
        for (record, pair) in batch.zip(batch.grids().iter().zip(batch.answers())) {
            match pair {
                Err(malformed) => out.rows.push_malformed(&record, &malformed)?,
                Ok((_, Err(answer))) if !answer.is_missing() => {
                    out.rows
                        .push_malformed(&record, &out.notes.malformed_answer(&record, answer))?;
                }
                Ok((puzzle, answer)) => {
                    for copy in 0..copies {
                        let index = record.index().wrapping_mul(copies).wrapping_add(copy);
                        let change = Isomorphism::seeded(self.seed, index);
                        let (puzzle, answer) = (
                            change.transform(puzzle),
                            answer.map(|answer| change.transform(&answer)),
                        );
                        let answer = answer.as_ref().map_or(Value::Missing, Value::Grid);
                        out.rows.push(&record, &[Value::Grid(&puzzle), answer])?;
                    }
                }
            }
        }
        Ok(())
    }
}
