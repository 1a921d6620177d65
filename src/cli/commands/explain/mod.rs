//! `ninefold explain`

mod json;
mod text;

use std::io;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;

use crate::cli::batch::Batch;
use crate::cli::options::Inputs;
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::Status;
use crate::cli::task::{Output, Task};
use crate::{Cell, Explanation, Grid, Solver, Verdict};

/// Show how logic fills each puzzle, or why it cannot
///
/// Each step has its reason, and a guess is marked as one. For a puzzle with no solution: givens
/// that conflict, and the likely typos. For one with several: two, and where they differ.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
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

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let is_coloured = session.options.output.is_none()
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let form = if self.json { Form::Jsonl } else { self.table };
        run(session, &self.inputs, Explain { solver: session.solver, form, is_coloured })
    }
}

struct Explain {
    solver: Solver,
    form: Form,
    is_coloured: bool,
}

/// A sound record, explained.
struct Explained<'a> {
    puzzle: &'a Grid,
    verdict: Verdict,
    explanation: Explanation,
}

impl Task for Explain {
    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let explanations = batch.grids().iter().map(|grid| self.solver.explain(grid));
        for (entry, record) in batch.zip(explanations) {
            let record = record.map(|(puzzle, explanation)| {
                let outcome = if let Explanation::Unsolvable { reason, .. } = explanation {
                    Err(reason)
                } else {
                    Ok(())
                };
                let verdict = Verdict::of(puzzle, &outcome);
                out.tally.count(verdict);
                Explained { puzzle, verdict, explanation }
            });
            match self.form {
                Form::Text => text::push(&mut out.text, &entry, &record, self.is_coloured)?,
                Form::Jsonl => json::push(&mut out.text, &entry, &record)?,
            }
            out.flush_if_full()?;
        }
        Ok(())
    }
}

fn differences([first, second]: &[Grid; 2]) -> Vec<Cell> {
    Cell::all().filter(|&cell| first[cell] != second[cell]).collect()
}
