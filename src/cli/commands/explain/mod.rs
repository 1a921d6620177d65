//! `ninefold explain`

mod explained;
mod json;
mod text;

use std::io;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use ninefold::Solver;
use ninefold::io::{self as rows, Batch, Field, Fields, Value, WriteOptions};

use self::explained::Explained;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Output, Status, Task, run};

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
    pub fn run(self, context: &Context) -> Result<Status> {
        let is_coloured = context.options.output.is_none()
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let form = if self.json { Form::Jsonl } else { self.table };
        run(context, &self.inputs, &Explain { solver: context.solver, form, is_coloured })
    }
}

struct Explain {
    solver: Solver,
    form: Form,
    is_coloured: bool,
}

impl Task for Explain {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(rows::Form::Plain, Fields::new([Field::text("explanation")]))
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let explanations = batch.grids().iter().map(|puzzle| Explained::new(&self.solver, puzzle));
        for (record, explained) in batch.zip(explanations) {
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
