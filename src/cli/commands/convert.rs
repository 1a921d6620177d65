//! `ninefold convert`

use crate::io::{Batch, Field, Fields, GridStyle, OutputFormat, Value, WriteOptions};
use anyhow::Result;

use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Output, Status, Task, run};

/// Rewrite puzzles in another layout, without solving them
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How to write grids [default: line, or with --keep-fields the input's layout]
    #[arg(long, value_name = "LAYOUT", value_parser = choices::of::<GridStyle>())]
    to: Option<GridStyle>,
    /// Keep each record's other fields, in its own layout or with --to csv or jsonl
    #[arg(long)]
    keep_fields: bool,
    /// The blank: one of . 0 - _ x X * [default: 0 in a matrix, a space if numbered, else .]
    #[arg(long, value_name = "CHAR", value_parser = parse_blank, allow_hyphen_values = true)]
    blank: Option<char>,
    #[command(flatten)]
    inputs: Inputs,
}

fn writing(form: OutputFormat) -> WriteOptions {
    WriteOptions::new(form, Fields::new([Field::grid("puzzle")]))
}

fn parse_blank(text: &str) -> Result<char, &'static str> {
    let blank =
        text.parse().ok().filter(|&blank| writing(OutputFormat::Plain).with_blank(blank).is_some());
    blank.ok_or("expected one of . 0 - _ x X *, which can be read back")
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        run(context, &self.inputs, &self)
    }
}

impl Task for Args {
    fn results(&self) -> WriteOptions {
        let form = match self.keep_fields {
            true => OutputFormat::Replaced(self.to),
            false => OutputFormat::Grids(self.to.unwrap_or(GridStyle::Line)),
        };
        self.blank.and_then(|blank| writing(form).with_blank(blank)).unwrap_or(writing(form))
    }

    fn takes_marks(&self) -> bool {
        // Those layouts would not read back with a drawing among their grids.
        !matches!(
            self.to,
            Some(GridStyle::Block | GridStyle::Matrix | GridStyle::Numbered | GridStyle::Pretty)
        )
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let are_all_marks = matches!(self.to, Some(GridStyle::Candidates | GridStyle::Pencil));
        if batch.marks().is_empty() && !are_all_marks {
            return Ok(out.rows.extend(batch.grids())?);
        }
        for record in batch.records() {
            match (record.grid(), record.marks()) {
                (Err(malformed), _) => out.rows.push_malformed(&record, &malformed),
                (_, Some(marks)) => out.rows.push(&record, &[Value::Marks(marks)]),
                (Ok(grid), _) if are_all_marks => {
                    out.rows.push(&record, &[Value::Marks(&grid.candidates())])
                }
                (Ok(grid), _) => out.rows.push(&record, grid),
            }?;
        }
        Ok(())
    }
}
