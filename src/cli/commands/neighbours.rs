//! `ninefold neighbours`

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::io::{Batch, Field, Fields, GridStyle, OutputFormat, WriteOptions};
use crate::{Grid, NeighbourJob, Neighbourhood};
use anyhow::{Context as _, Result, ensure};

use super::compared::note_invalid;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::output::{Destination, Progress};
use crate::cli::run::{Output, Status, Task, run_over};

/// The progress bar's steps for each puzzle.
const STEPS: u64 = 10_000;

/// Write the puzzles with one solution that come from removing some clues and adding others
///
/// Writes one for each isomorphism class, and none of the class of any input, so the inputs are
/// read to their end first. A grid that repeats a digit is skipped, and counts as invalid. Memory
/// grows by at most 300 bytes for each class that is found, and 450 for each that is read.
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
    #[arg(long, value_name = "LAYOUT", default_value = "line", value_parser = choices::style())]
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
        let gathered = gather.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        search(context, nearby.with_minimal(minimal), gathered, to)?;
        Ok(ending.status)
    }
}

fn search(
    context: &Context,
    nearby: Neighbourhood,
    gathered: Gathered,
    to: GridStyle,
) -> Result<()> {
    let Gathered { puzzles, mut classes } = gathered;
    let options = WriteOptions::new(OutputFormat::Grids(to), Fields::new([Field::grid("puzzle")]));
    let progress = &Progress::new();
    let mut destination = Destination::create(context.results_path(), options, Some(progress))?;
    progress.restart(Some(puzzles.len() as u64 * STEPS));

    let jobs = (0..).zip(&puzzles).flat_map(|(nth, puzzle)| {
        let steps = move |job: &NeighbourJob| nth * STEPS + (job.progress() * STEPS as f64) as u64;
        nearby.jobs(puzzle).map(move |job| (steps(&job), job))
    });
    let (mut found, mut shown) = (0, 0);
    context.run.in_order(
        jobs,
        |(steps, job)| (steps, context.solver.neighbours(&job)),
        |(steps, mut neighbours)| -> Result<_> {
            classes.try_reserve(neighbours.len()).context(NO_ROOM)?;
            neighbours.retain(|neighbour| classes.insert(neighbour.canonical));
            destination.writer.write_rows(neighbours.iter().map(|neighbour| neighbour.puzzle))?;
            found += neighbours.len();
            progress.advance(steps - shown, || format!("{found} found"));
            shown = steps;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    destination.commit()?;
    progress.end();
    let (searched, seconds) = (puzzles.len(), progress.seconds());
    context.summarize(|| format!("{searched} searched, {found} found in {seconds:.2} s"));
    Ok(())
}

const NO_ROOM: &str = "there is no room for more distinct puzzles";

#[derive(Default)]
struct Gathered {
    /// The first of each class. Its isomorphs have neighbours of the same classes.
    puzzles: Vec<Grid>,
    classes: HashSet<Grid>,
}

/// Reads the inputs.
#[derive(Default)]
struct Gather(Mutex<Gathered>);

impl Task for Gather {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Plain, Fields::default())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let classify = |&grid: &Grid| grid.canonical().map(|class| (grid, class));
        let mut sound = Vec::new();
        for (record, classified) in batch.zip(batch.grids().iter().map(classify)) {
            match classified {
                Ok(Ok(pair)) => sound.push(pair),
                Ok(Err(reason)) => note_invalid(out, &record, reason),
                // The reader reports it.
                Err(_) => {}
            }
        }
        batch.in_turn(|| {
            let Gathered { puzzles, classes } =
                &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            classes
                .try_reserve(sound.len())
                .and(puzzles.try_reserve(sound.len()))
                .context(NO_ROOM)?;
            let new = sound.into_iter().filter(|&(_, class)| classes.insert(class));
            puzzles.extend(new.map(|(grid, _)| grid));
            Ok(())
        })?
    }
}
