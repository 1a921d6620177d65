//! `ninefold explain`

mod text;
mod traces;

use std::io;
use std::sync::Mutex;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Error, Result, ensure};

use super::kinds::{Sound, by_marks};
use super::page::PageOption;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::output::Destination;
use crate::cli::run::{Output, Status, Task};
use crate::io::{
    Batch, Field, Fields, Malformed, OutputFormat, Record, TableStyle, Value, WriteOptions,
};
use crate::jobs::{self, Explained, Ladder, ToJson, Walkthrough};
use crate::run::lock;

/// Show how to solve each puzzle step by step, or why it cannot be solved
///
/// Each step has its reason. A guess is marked as one, but is taken from the solution, so it is never
/// wrong; --fields search gives a search with wrong guesses. For a puzzle with no solution, it shows
/// the givens that conflict and the likely typos. For one with several, it shows two of them and
/// where they differ. With --html, each step is a picture, for at most 100 puzzles.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The techniques to use
    #[arg(long, value_name = "NAME", default_value = "basic", value_parser = choices::of::<Ladder>())]
    ladder: Ladder,
    /// How to write the explanations. With jsonl, each puzzle gets one JSON object. Only --fields
    /// can be written as csv or tsv
    #[arg(long, value_name = "FORM", default_value = "text", value_parser = choices::of::<TableStyle>())]
    table: TableStyle,
    /// The same as --table jsonl
    #[arg(long, conflicts_with = "table")]
    json: bool,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    traces: traces::Options,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { ladder, table, json, page, inputs, traces } = self;
        let table = if json { TableStyle::Jsonl } else { table };
        if page.html {
            ensure!(
                table == TableStyle::Text && traces.fields.is_empty(),
                "--html cannot go with --table, --json or --fields"
            );
            return write_page(context, &inputs, ladder);
        }
        if !traces.fields.is_empty() {
            ensure!(ladder == Ladder::Basic, "--fields has only the techniques of --ladder basic");
            return traces.run(context, &inputs, table);
        }
        let json = table == TableStyle::Jsonl;
        ensure!(
            json || table == TableStyle::Text,
            "an explanation is text or jsonl; only --fields makes other tables"
        );
        let is_coloured = context.options.outputs.is_empty()
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let fields = Fields::new([Field::text("explanation")]);
        let task = Task::new(context, &inputs, WriteOptions::new(OutputFormat::Plain, fields));
        Task { json: Some(json), ..task }.with_marks().run(&|batch, out| {
            explain_each(context, batch, ladder, out, |out, record, explained| {
                let text = if json {
                    Explained::to_json(explained, Some((record, out.file)))
                } else {
                    text::page(record, (out.files > 1).then_some(out.file), explained, is_coloured)?
                };
                Ok(out.rows.push(record, &[Value::Text(text.trim_end())])?)
            })
        })
    }
}

fn write_page(context: &Context, inputs: &Inputs, ladder: Ladder) -> Result<Status> {
    context.spare(&inputs.files)?;
    let destination = Destination::for_markup(context.results_path())?;
    let page = Mutex::new(Walkthrough::default());
    let ending = Task::silent(context, inputs).with_marks().pass(&|batch, out| {
        let last = batch.records().last().map_or(0, |record| record.index() + 1);
        Walkthrough::admit(last.try_into()?).map_err(Error::msg)?;
        batch.in_turn(|| {
            explain_each(context, batch, ladder, out, |out, record, explained| {
                let file = if out.files > 1 { format!(" of {}", out.file) } else { String::new() };
                lock(&page).add(&format!("Puzzle {}{file}", record.number()), explained);
                Ok(())
            })
        })?
    })?;
    if ending.is_written {
        destination.finish_with(std::mem::take(&mut *lock(&page)).into_html().as_bytes())?;
    }
    Ok(ending.summarize(context, ""))
}

/// Gives `take` each record of a batch with its explanation.
fn explain_each<'a, 'b>(
    context: &Context,
    batch: &Batch<'_>,
    ladder: Ladder,
    out: &mut Output<'a, 'b>,
    take: impl Fn(&mut Output<'a, 'b>, &Record<'_>, Result<&Explained, Malformed>) -> Result<()>,
) -> Result<()> {
    let (records, solver): (Vec<_>, _) = (batch.records().collect(), context.solver);
    // A few at a time, since the chains of one puzzle can take megabytes.
    for some in records.chunks(4 * out.run.threads().min(16)) {
        let sound = Sound::of(some);
        let all = by_marks!(sound.grids(), sound.marks(), |it| {
            jobs::explain(out.run, &solver.of(), it, ladder)?
        });
        all.iter().for_each(|explained| out.notes.tally.count(explained.verdict()));
        let mut all = all.iter();
        for record in some {
            take(out, record, record.grid().map(|_| all.next().expect("each is explained")))?;
        }
    }
    Ok(())
}
