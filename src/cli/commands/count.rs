//! `ninefold count`

use anyhow::Result;

use super::kinds::by_kind;
use crate::cli::context::Context;
use crate::cli::options::{DEFAULT_LIMIT, Inputs, parse_limit};
use crate::cli::run::{Outcome, Status, Task};
use crate::io::{Field, Fields, OutputFormat, TableStyle, Value, WriteOptions};
use crate::jobs::Kind;

/// Count each puzzle's solutions
///
/// Counts are exact, and even the empty 9x9 grid can be counted to the end. A count of 0 is a result
/// like any other, so it does not change the exit status.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Stop at N solutions and write `N+`. With `none`, count them all
    #[arg(long, value_name = "N", default_value = DEFAULT_LIMIT, value_parser = parse_wide_limit)]
    limit: u128,
    /// Write each one-line record unchanged, with its count as a further field
    #[arg(long)]
    append: bool,
    /// Write one JSON object for each puzzle
    #[arg(long, conflicts_with = "append")]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { limit, append, json, inputs } = self;
        let form = match (append, json) {
            (true, _) => OutputFormat::Appended,
            (_, true) => OutputFormat::Columns(TableStyle::Jsonl),
            _ => OutputFormat::Plain,
        };
        let results = WriteOptions::new(form, Fields::new([Field::number("count")]));
        Task::new(context, &inputs, results).with_marks().with_sizes().run(&|batch, out| {
            let counts = by_kind!(batch, |it| Kind::count(out.run, &context.solver, it, limit)?);
            let unsolvable = counts.iter().filter(|&&count| count == 0).count();
            out.notes.tally.add(Outcome::Unsolvable, unsolvable);
            out.notes.tally.add(Outcome::Solvable, counts.len() - unsolvable);
            Ok(out.rows.extend(counts.iter().map(|count| [value(count, limit)]))?)
        })
    }
}

fn parse_wide_limit(text: &str) -> Result<u128, &'static str> {
    if text == "none" { Ok(u128::MAX) } else { parse_limit(text).map(u128::from) }
}

fn value(count: &u128, limit: u128) -> Value<'_> {
    match u64::try_from(*count) {
        Ok(narrow) if *count == limit => Value::AtLeast(narrow),
        Ok(narrow) if i64::try_from(narrow).is_ok() => Value::Number(narrow),
        _ => Value::Wide(count),
    }
}
