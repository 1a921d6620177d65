//! The task of turning each puzzle into another puzzle.

use crate::io::{Batch, Field, Fields, OutputFormat, WriteOptions};
use crate::{Grid, Reason};
use anyhow::Result;

use crate::cli::options::To;
use crate::cli::run::{Output, Task};

/// Where the new puzzles go.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct Placing {
    #[command(flatten)]
    to: To,
    /// Write each record unchanged, with the new puzzle as a further field
    #[arg(long, conflicts_with = "to")]
    append: bool,
}

impl Placing {
    /// `name` is that of an appended field.
    pub fn write(self, name: &'static str) -> WriteOptions {
        let fields = |name| Fields::new([Field::grid(name)]).with_failures();
        match self.append {
            true => WriteOptions::new(OutputFormat::Appended, fields(name)),
            false => self.to.write(fields("puzzle")),
        }
    }
}

pub(super) struct Transform<F> {
    pub results: WriteOptions,
    pub change: F,
}

impl<F: Fn(&[Grid]) -> Vec<Result<Grid, Reason>> + Sync> Task for Transform<F> {
    fn results(&self) -> WriteOptions {
        self.results.clone()
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let results = (self.change)(batch.grids());
        out.notes.tally.count_failures(&results);
        Ok(out.rows.extend(&results)?)
    }
}
