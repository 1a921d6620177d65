//! `ninefold neighbours`

use std::sync::Mutex;

use crate::io::{Batch, Field, Fields, GridStyle, OutputFormat, WriteOptions};
use crate::jobs::{self, NoRoom};
use crate::run::lock;
use crate::{Grid, Neighbourhood};
use anyhow::{Context as _, Result, ensure};

use super::compared::note_invalid;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::output::{Destination, Progress};
use crate::cli::run::{Output, Status, Task, run_over};

/// The progress bar's steps.
const STEPS: u64 = 1 << 32;

/// Write the puzzles with one solution that come from removing some clues and adding others
///
/// Writes one for each isomorphism class, and none of the class of any input, so the inputs are
/// read to their end first. A grid that repeats a digit is skipped, and counts as invalid. Memory
/// grows by at most 100 bytes for each class that is found, and 450 for each puzzle that is read.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The clues to remove, from 0 to 6; each takes about ten times as long
    #[arg(long, value_name = "N", default_value_t = 1)]
    off: u8,
    /// The clues to add, from 0 to 6; each takes about a hundred times as long
    #[arg(long, value_name = "M", default_value_t = 1)]
    on: u8,
    /// Keep only the puzzles that need every clue
    #[arg(long)]
    minimal: bool,
    /// How to write grids
    #[arg(long, value_name = "LAYOUT", default_value = "line", value_parser = choices::of::<GridStyle>())]
    to: GridStyle,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { off, on, minimal, to, inputs } = self;
        let nearby = Neighbourhood::new(off, on).context("--off and --on can be 6 at most")?;
        ensure!(
            inputs.shard.is_none(),
            "neighbours must see every record, so it cannot take --shard"
        );
        let gather = Gather::default();
        let ending = run_over(&Origin::list(&inputs.files), &context.silenced(), &inputs, &gather)?;
        if !ending.is_written {
            return Ok(Status::Failed);
        }
        search(context, nearby.with_minimal(minimal), &lock(&gather.0), to)?;
        Ok(ending.status)
    }
}

fn search(context: &Context, nearby: Neighbourhood, puzzles: &[Grid], to: GridStyle) -> Result<()> {
    let options = WriteOptions::new(OutputFormat::Grids(to), Fields::new([Field::grid("puzzle")]));
    let progress = &Progress::new();
    let mut destination = Destination::create(context.results_path(), options, Some(progress))?;
    progress.restart(Some(STEPS));

    let (mut found, mut shown) = (0, 0);
    let write = |neighbours: &[Grid], share: f64| {
        destination.writer.write_rows(neighbours)?;
        found += neighbours.len();
        let steps = (share * STEPS as f64) as u64;
        progress.advance(steps - std::mem::replace(&mut shown, steps), || format!("{found} found"));
        anyhow::Ok(())
    };
    let searched = jobs::neighbours(&context.run, &context.solver, nearby, puzzles, write)?;
    destination.commit()?;
    progress.end();
    let seconds = progress.seconds();
    context.summarize(|| format!("{searched} searched, {found} found in {seconds:.2} s"));
    Ok(())
}

/// Reads the inputs.
#[derive(Default)]
struct Gather(Mutex<Vec<Grid>>);

impl Task for Gather {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Plain, Fields::default())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        for record in batch.records() {
            if let Some(reason) = record.grid().ok().and_then(|grid| grid.duplicates().next()) {
                note_invalid(out, &record, reason);
            }
        }
        batch.in_turn(|| {
            let mut puzzles = lock(&self.0);
            puzzles.try_reserve(batch.grids().len()).map_err(|_| NoRoom)?;
            puzzles.extend(batch.grids());
            Ok(())
        })?
    }
}
