//! `ninefold dedup`

use std::path::PathBuf;
use std::sync::Mutex;

use crate::io::{Batch, Column, Fields, OutputFormat, ReadOptions, Reader, WriteOptions};
use crate::run::lock;
use crate::{Grid, Reason, Solver};
use anyhow::{Result, ensure};

use super::compared::{Against, note_invalid};
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::run::{Output, Status, Task, run_over};
use crate::jobs::{GridSet, Packed};

/// Copy the first record of each isomorphism class, byte for byte and in order
///
/// Malformed records, and grids that repeat a digit, are always kept. Memory grows with the
/// input, by at most 100 bytes for each distinct puzzle.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Compare cells only, so that isomorphs count as different
    #[arg(long)]
    exact: bool,
    /// Also drop what matches a puzzle in FILE, in the --column of that name if it has one
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// The puzzle's field in the --against files, by name or from 1
    #[arg(long, value_name = "NAME|N", requires = "against")]
    against_column: Option<Column>,
    /// Copy the records that would be dropped instead
    #[arg(short = 'v', long)]
    invert: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { exact, against, against_column, invert, inputs } = self;
        ensure!(inputs.shard.is_none(), "dedup must see every record, so it cannot take --shard");
        let (origins, classes) = (Origin::list(&inputs.files), &Classes::new(context, exact));
        let compared = &Against::new(against_column, &inputs);
        let remember = Remember { classes, against: compared };
        let mut status = Status::Passed;
        if !against.is_empty() {
            let others = Origin::list(&against);
            Origin::ensure_distinct_pipes(others.iter().chain(&origins))?;
            let ending = run_over(&others, &context.silenced(), &Inputs::default(), &remember)?;
            if !ending.is_written {
                return Ok(Status::Failed);
            }
            status = ending.status;
        }
        Ok(run_over(&origins, context, &inputs, &Dedup { classes, invert, against: compared })?
            .status
            .max(status))
    }
}

/// The classes that have been seen.
struct Classes {
    rules: Solver,
    exact: bool,
    /// Batches go through these in order, one behind the other, so all can be busy at once.
    shards: [Mutex<GridSet>; 16],
}

impl Classes {
    fn new(context: &Context, exact: bool) -> Self {
        Self { rules: context.solver.with_rules_only(true), exact, shards: Default::default() }
    }

    fn keys(&self, grids: &[Grid]) -> Vec<Result<Packed, Reason>> {
        let pack = |grid: Grid| Packed::new(&grid);
        if !self.exact {
            return grids.iter().map(|grid| grid.canonical().map(pack)).collect();
        }
        let verdicts = grids.iter().zip(self.rules.check_batch(grids));
        verdicts
            .map(|(&grid, verdict)| verdict.reason().map_or_else(|| Ok(pack(grid)), Err))
            .collect()
    }

    /// Remembers each grid, and says whether it was new.
    fn insert(&self, batch: &Batch<'_>) -> Result<Vec<Result<bool, Reason>>> {
        let keys = self.keys(batch.grids());
        let mut are_new: Vec<_> = keys.iter().map(|key| key.map(|_| true)).collect();
        let mut by_shard = vec![Vec::new(); self.shards.len()];
        for (index, key) in keys.iter().enumerate() {
            if let Ok(key) = key {
                by_shard[key.shard(self.shards.len())].push((index, key));
            }
        }
        for (shard, keys) in self.shards.iter().zip(by_shard) {
            batch.in_turn(|| {
                let mut seen = lock(shard);
                keys.into_iter().try_for_each(|(index, key)| {
                    seen.insert(key).map(|is_new| are_new[index] = Ok(is_new))
                })
            })??;
        }
        Ok(are_new)
    }
}

struct Dedup<'a> {
    classes: &'a Classes,
    invert: bool,
    against: &'a Against,
}

impl Task for Dedup<'_> {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Copied, Fields::default())
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        self.against.announce(input);
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        for (record, is_new) in batch.zip(self.classes.insert(batch)?) {
            if let Ok(Err(reason)) = is_new {
                note_invalid(out, &record, reason);
            }
            out.select(&record, (is_new == Ok(Ok(false))) == self.invert)?;
        }
        Ok(())
    }
}

/// Reads the puzzles of `--against`.
struct Remember<'a> {
    classes: &'a Classes,
    against: &'a Against,
}

impl Task for Remember<'_> {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Plain, Fields::default())
    }

    fn reading(&self, options: ReadOptions) -> ReadOptions {
        self.against.reading(options)
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        self.against.note(input);
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, _: &mut Output<'_, '_>) -> Result<()> {
        self.classes.insert(batch).map(drop)
    }
}
