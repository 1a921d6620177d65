//! `ninefold dedup`

mod grid_set;

use std::hash::RandomState;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use ninefold::io::{Batch, Column, Fields, Form, ReadOptions, Reader, WriteOptions};
use ninefold::{Grid, Reason, Solver};

use self::grid_set::{GridSet, Packed};
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::output::complain;
use crate::cli::run::{Outcome, Output, Status, Task, Topic, run_over};

/// Copy the first record of each isomorphism class, byte for byte and in order
///
/// Malformed records, and grids that repeat a digit, are always kept. This is the one command
/// whose memory grows with its input: by at most 100 bytes for each distinct puzzle.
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
        let remember =
            Remember { classes, column: against_column, inputs: &inputs, read: Mutex::default() };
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
        let against = remember.read.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(run_over(&origins, context, &inputs, &Dedup { classes, invert, against })?
            .status
            .max(status))
    }
}

/// The classes that have been seen.
struct Classes {
    rules: Solver,
    exact: bool,
    hasher: RandomState,
    /// Batches go through these in order, one behind the other, so all can be busy at once.
    shards: Vec<Mutex<GridSet>>,
}

impl Classes {
    fn new(context: &Context, exact: bool) -> Self {
        let shards = (0..(2 * context.run.threads()).min(128)).map(|_| Mutex::default()).collect();
        Self {
            rules: context.solver.with_rules_only(true),
            exact,
            hasher: RandomState::new(),
            shards,
        }
    }

    fn keys(&self, grids: &[Grid]) -> Vec<Result<Packed, Reason>> {
        let pack = |grid: Grid| Packed::new(&grid, &self.hasher);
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
                let mut seen = shard.lock().unwrap_or_else(PoisonError::into_inner);
                keys.into_iter().try_for_each(|(index, key)| {
                    seen.insert(key).map(|is_new| are_new[index] = Ok(is_new))
                })
            })??;
        }
        Ok(are_new)
    }
}

/// An input's name, and the column that is read if its records have other fields too.
type Compared = (String, Option<Column>);

fn compared(input: &Reader<'_>) -> Compared {
    let columns = input.columns().filter(|columns| columns.width > 1);
    (input.name().into(), columns.map(|columns| columns.puzzle.clone()))
}

struct Dedup<'a> {
    classes: &'a Classes,
    invert: bool,
    against: Vec<Compared>,
}

impl Task for Dedup<'_> {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(Form::Copied, Fields::default())
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        let describe = |(name, column): &Compared| match column {
            Some(column) => format!("column {column} of {name}"),
            None => format!("the grids of {name}"),
        };
        let own = compared(input);
        for other in self.against.iter().filter(|other| own.1.is_some() || other.1.is_some()) {
            let (own, other) = (describe(&own), describe(other));
            complain(format_args!(
                "comparing {own} with {other}; choose with --column and --against-column"
            ));
        }
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        for (record, is_new) in batch.zip(self.classes.insert(batch)?) {
            if let Ok(Err(reason)) = is_new {
                out.notes.tally.count(Outcome::Invalid);
                out.notes.note(
                    Topic::Invalid,
                    &record,
                    format_args!("line {}: {reason}", record.line()),
                );
            }
            out.select(&record, (is_new == Ok(Ok(false))) == self.invert)?;
        }
        Ok(())
    }
}

/// Reads the puzzles of `--against`.
struct Remember<'a> {
    classes: &'a Classes,
    column: Option<Column>,
    /// The main inputs.
    inputs: &'a Inputs,
    read: Mutex<Vec<Compared>>,
}

impl Task for Remember<'_> {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(Form::Plain, Fields::default())
    }

    fn reading(&self, options: ReadOptions) -> ReadOptions {
        match (&self.column, &self.inputs.column) {
            (None, name @ Some(Column::Name(_))) => options.with_column_if_present(name.clone()),
            (own, _) => options.with_column(own.clone()),
        }
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).push(compared(input));
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, _: &mut Output<'_, '_>) -> Result<()> {
        self.classes.insert(batch).map(drop)
    }
}
