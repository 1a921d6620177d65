//! `ninefold explain`

mod links;
mod text;

use std::io;

use super::kinds::{are_of_one_kind, puzzle_of};
use crate::io::{self as rows, Batch, Field, Fields, Record, Value, WriteOptions};
use crate::jobs::{self, Explained, Ladder};
use crate::{Candidates, Grid, Puzzle, Solver};
use anstream::{AutoStream, ColorChoice};
use anyhow::Result;

use crate::cli::choices;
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
    #[arg(long, value_name = "NAME", default_value = "basic", value_parser = choices::of::<Ladder>())]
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

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let is_coloured = context.options.output.is_none()
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let form = if self.json { Form::Jsonl } else { self.table };
        let explain = Explain { solver: context.solver, ladder: self.ladder, form, is_coloured };
        run(context, &self.inputs, &explain)
    }
}

struct Explain {
    solver: Solver,
    ladder: Ladder,
    form: Form,
    is_coloured: bool,
}

impl Explain {
    fn write<P: Puzzle>(&self, records: &[Record<'_>], out: &mut Output<'_, '_>) -> Result<()> {
        let puzzles: Vec<P> = records.iter().filter_map(puzzle_of).collect();
        let all = jobs::explain(out.run, &self.solver.of(), &puzzles, self.ladder)?;
        all.iter().for_each(|explained| out.notes.tally.count(explained.verdict()));
        let mut all = all.iter();
        for record in records {
            let explained = record.grid().map(|_| all.next().expect("each puzzle is explained"));
            let page = match self.form {
                Form::Text => {
                    let file = out.has_other_files.then_some(out.file);
                    text::page(record, file, explained, self.is_coloured)?
                }
                Form::Jsonl => Explained::record_to_json(explained, record, out.file),
            };
            out.rows.push(record, &[Value::Text(page.trim_end())])?;
        }
        Ok(())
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
        // A few at a time, since the chains of one puzzle can take megabytes.
        let at_once = 4 * out.run.threads().min(16);
        let records: Vec<_> = batch.records().collect();
        for some in records.chunk_by(are_of_one_kind).flat_map(|alike| alike.chunks(at_once)) {
            match some[0].marks() {
                Some(_) => self.write::<Candidates>(some, out)?,
                None => self.write::<Grid>(some, out)?,
            }
        }
        Ok(())
    }
}
