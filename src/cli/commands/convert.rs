//! `ninefold convert`

use anyhow::Result;

use crate::cli::batch::{Batch, Input};
use crate::cli::grid_results::GridResults;
use crate::cli::heading::Heading;
use crate::cli::options::{Inputs, To};
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::Status;
use crate::cli::task::{Output, Task};
use crate::grid::cell_value;
use crate::io::render::{GridEntry, Style};

/// Rewrite puzzles in another layout, without solving them
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How to write grids
    #[arg(long, value_name = "LAYOUT", default_value = "line")]
    to: Style,
    /// The blank: one of . 0 - _ x X * [default: 0 in a matrix, a space if numbered, else .]
    #[arg(long, value_name = "CHAR", value_parser = parse_blank, allow_hyphen_values = true)]
    blank: Option<u8>,
    #[command(flatten)]
    inputs: Inputs,
}

fn parse_blank(text: &str) -> Result<u8, &'static str> {
    match *text.as_bytes() {
        [blank] if cell_value(blank) == Some(0) => Ok(blank),
        _ => Err("expected one of . 0 - _ x X *, which can be read back"),
    }
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let grids = GridResults { to: To { style: Some(self.to) }, fields: &["puzzle"] };
        run(session, &self.inputs, Convert { grids, blank: self.blank })
    }
}

struct Convert {
    grids: GridResults,
    blank: Option<u8>,
}

impl Task for Convert {
    fn heading(&self, input: &Input) -> Heading {
        self.grids.heading(input)
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let writer = self.grids.writer(batch.input);
        for (entry, record) in batch.zip(std::iter::repeat(())) {
            match record {
                Ok((grid, ())) => {
                    writer.push(&mut out.text, &GridEntry { blank: self.blank, ..entry.grid(grid) })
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
