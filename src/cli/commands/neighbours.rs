//! `ninefold neighbours`

use std::sync::Mutex;

use anyhow::{Context as _, Result, ensure};

use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Status, Task};
use crate::io::{Field, Fields, GridStyle, OutputFormat, WriteOptions};
use crate::jobs::{self, NoRoom};
use crate::run::lock;
use crate::{Grid, Neighbourhood};

/// The progress bar's steps.
const STEPS: u64 = 1 << 32;

/// Find new puzzles by removing some clues and adding others
///
/// Each new puzzle has one solution, and is no isomorph of an input or of another new puzzle. So the
/// inputs are read to their end first. A grid that repeats a digit is skipped, and counts as invalid.
/// Memory grows by at most 100 bytes for each puzzle that is found, and 450 for each that is read.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How many clues to remove, from 0 to 6. Each further one takes about ten times as long
    #[arg(long, value_name = "N", default_value_t = 1)]
    off: u8,
    /// How many clues to add, from 0 to 6. Each further one takes about a hundred times as long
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
        let puzzles = Mutex::new(Vec::<Grid>::new());
        let ending = Task::silent(context, &inputs).pass(&|batch, out| {
            for record in batch.records() {
                if let Some(reason) = record.grid().ok().and_then(|grid| grid.duplicates().next()) {
                    out.notes.invalid(&record, reason);
                }
            }
            batch.in_turn(|| {
                let mut puzzles = lock(&puzzles);
                puzzles.try_reserve(batch.grids().len()).map_err(|_| NoRoom)?;
                puzzles.extend(batch.grids());
                Ok(())
            })?
        })?;
        if !ending.is_written {
            return Ok(Status::Failed);
        }
        let results =
            WriteOptions::new(OutputFormat::Grids(to), Fields::new([Field::grid("puzzle")]));
        let (Context { run, solver, .. }, nearby) = (context, nearby.with_minimal(minimal));
        context.produce(results, STEPS, |writer, progress| {
            let (mut found, mut shown) = (0, 0);
            let searched = jobs::neighbours(run, solver, nearby, &lock(&puzzles), |new, share| {
                writer.write_rows(new)?;
                found += new.len();
                let steps = (share * STEPS as f64) as u64;
                progress.advance(steps - std::mem::replace(&mut shown, steps), || {
                    format!("{found} found")
                });
                anyhow::Ok(())
            })?;
            Ok(format!("{searched} searched, {found} found"))
        })?;
        Ok(ending.status)
    }
}
