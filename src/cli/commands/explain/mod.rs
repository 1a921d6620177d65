//! `ninefold explain`

mod explained;
mod json;
mod links;
mod text;

use std::io;

use crate::io::{self as rows, Batch, Field, Fields, Value, WriteOptions};
use crate::{Candidates, SeExplanation, Solver};
use anstream::{AutoStream, ColorChoice};
use anyhow::Result;

use self::explained::Explained;
use super::kinds::as_marks;
use super::rate::{Audience, Sharing};
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Output, Status, Task, run};

/// Show how logic fills each puzzle, or why it cannot
///
/// Each step has its reason, and a guess is marked as one. For a puzzle with no solution: givens
/// that conflict, and the likely typos. For one with several: two, and where they differ.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The techniques to use
    #[arg(long, value_name = "NAME", default_value = "basic")]
    ladder: Ladder,
    /// The output's form; jsonl has one object for each puzzle
    #[arg(long, value_name = "FORM", default_value = "text")]
    table: Form,
    /// The same as --table jsonl
    #[arg(long, conflicts_with = "table")]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    Text,
    Jsonl,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Ladder {
    /// Singles, locked candidates, pairs and triples, and then guesses
    Basic,
    /// Sudoku Explainer's, with each step's rating and each chain's links
    Se,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let is_coloured = context.options.output.is_none()
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let form = if self.json { Form::Jsonl } else { self.table };
        let (solver, sharing) = (context.solver, Sharing::new(context));
        run(
            context,
            &self.inputs,
            &Explain { solver, sharing, ladder: self.ladder, form, is_coloured },
        )
    }
}

struct Explain {
    solver: Solver,
    sharing: Sharing,
    ladder: Ladder,
    form: Form,
    is_coloured: bool,
}

impl Explain {
    /// Empty for the basic ladder.
    fn on_the_scale(
        &self,
        puzzles: &[Candidates],
        audience: Audience<'_>,
    ) -> Result<Vec<Option<SeExplanation>>> {
        if self.ladder == Ladder::Basic {
            return Ok(Vec::new());
        }
        self.sharing.map(puzzles, audience, |rater, some| {
            some.iter().map(|&puzzle| rater.explain(puzzle)).collect()
        })
    }
}

impl Task for Explain {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(rows::Form::Plain, Fields::new([Field::text("explanation")]))
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let audience = Audience { progress: out.progress, halt: batch.halt() };
        // A few at a time, since the chains of one puzzle can take megabytes.
        let puzzles = as_marks(batch);
        let mut groups = puzzles.chunks(4 * self.sharing.threads().min(16));
        let mut scaled = Vec::new().into_iter();
        for (record, puzzle) in batch.zip(batch.grids()) {
            if puzzle.is_ok() && scaled.len() == 0 {
                scaled =
                    self.on_the_scale(groups.next().unwrap_or_default(), audience)?.into_iter();
            }
            let explained = puzzle.map(|puzzle| {
                Explained::new(&self.solver, puzzle, record.marks(), scaled.next().flatten())
            });
            if let Ok(Explained { verdict, .. }) = explained {
                out.notes.tally.count(verdict);
            }
            let page = match self.form {
                Form::Text => {
                    let file = out.has_other_files.then_some(out.file);
                    text::page(&record, file, &explained, self.is_coloured)?
                }
                Form::Jsonl => json::object(&record, out.file, &explained)?,
            };
            out.rows.push(&record, &[Value::Text(page.trim_end())])?;
        }
        Ok(())
    }
}
