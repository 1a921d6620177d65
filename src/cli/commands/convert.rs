//! `ninefold convert`

use anyhow::Result;
use ninefold::io::{Batch, Field, Fields, Form, Style, WriteOptions};

use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Output, Status, Task, run};

/// Rewrite puzzles in another layout, without solving them
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How to write grids
    #[arg(long, value_name = "LAYOUT", default_value = "line", value_parser = choices::style())]
    to: Style,
    /// The blank: one of . 0 - _ x X * [default: 0 in a matrix, a space if numbered, else .]
    #[arg(long, value_name = "CHAR", value_parser = parse_blank, allow_hyphen_values = true)]
    blank: Option<char>,
    #[command(flatten)]
    inputs: Inputs,
}

fn writing(style: Style) -> WriteOptions {
    WriteOptions::new(Form::Grids(style), Fields::new([Field::grid("puzzle")]))
}

fn parse_blank(text: &str) -> Result<char, &'static str> {
    let blank = text.parse().ok().filter(|&blank| writing(Style::Line).with_blank(blank).is_some());
    blank.ok_or("expected one of . 0 - _ x X *, which can be read back")
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        run(context, &self.inputs, &self)
    }
}

impl Task for Args {
    fn results(&self) -> WriteOptions {
        self.blank.and_then(|blank| writing(self.to).with_blank(blank)).unwrap_or(writing(self.to))
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        Ok(out.rows.extend(batch.grids())?)
    }
}
