//! `ninefold dedup`

use std::hash::RandomState;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};

use crate::cli::batch::{Batch, Input};
use crate::cli::complain;
use crate::cli::heading::Heading;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::run::run_to_end;
use crate::cli::session::Session;
use crate::cli::tally::{Outcome, Status};
use crate::cli::task::{Output, Task};
use crate::corpus::{GridSet, Packed};
use crate::io::parse::{Column, Format};
use crate::{Grid, Reason, Solver};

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
    pub fn run(self, session: &Session) -> Result<Status> {
        ensure!(
            self.inputs.shard.is_none(),
            "dedup must see every record, so it cannot take --shard"
        );
        let pipes =
            [&self.against, &self.inputs.files].into_iter().filter(|_| !self.against.is_empty());
        let pipes: Vec<_> = pipes
            .flat_map(|files| Origin::list(files))
            .filter(|origin| !origin.can_reopen())
            .collect();
        for (index, pipe) in pipes.iter().enumerate() {
            let is_twin = |other: &Origin| other.is_same(pipe);
            ensure!(
                !pipes[..index].iter().any(is_twin),
                "{}: only one file can be standard input, or any one pipe",
                pipe.name()
            );
        }
        let rules = session.solver.with_rules_only(true);
        let (hasher, seen, against) = Default::default();
        let task = Arc::new(Dedup {
            rules,
            exact: self.exact,
            invert: self.invert,
            hasher,
            seen,
            against,
        });
        let mut status = Status::Passed;
        if !self.against.is_empty() {
            let column =
                self.inputs.column.clone().filter(|column| matches!(column, Column::Name(_)));
            let inputs = Inputs {
                files: self.against,
                is_column_optional: self.against_column.is_none(),
                column: self.against_column.or(column),
                ..Inputs::default()
            };
            let ending =
                run_to_end(&session.silenced(), &inputs, Arc::new(Remember(task.clone())))?;
            if !ending.is_written {
                return Ok(Status::Failed);
            }
            status = ending.status;
        }
        Ok(run_to_end(session, &self.inputs, task)?.status.max(status))
    }
}

struct Dedup {
    rules: Solver,
    exact: bool,
    invert: bool,
    hasher: RandomState,
    seen: Mutex<GridSet>,
    /// The name of each `--against` file, and its column if it has a choice.
    against: Mutex<Vec<(String, Option<Column>)>>,
}

impl Dedup {
    /// Remembers each grid, and says whether it was new.
    fn insert(&self, batch: &Batch<'_>) -> Result<Vec<Result<bool, Reason>>> {
        let grids = batch.grids();
        let pack = |grid: Grid| Packed::new(&grid, &self.hasher);
        let keys: Vec<Result<Packed, Reason>> = if self.exact {
            let verdicts = grids.iter().zip(self.rules.check_batch(grids));
            verdicts
                .map(|(&grid, verdict)| verdict.reason().map_or_else(|| Ok(pack(grid)), Err))
                .collect()
        } else {
            grids.iter().map(|grid| grid.canonical().map(pack)).collect()
        };
        batch.in_turn(|| {
            let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            let insert = |key: &Result<Packed, Reason>| match key {
                Ok(packed) => Ok(Ok(seen.insert(packed)?)),
                Err(reason) => Ok(Err(*reason)),
            };
            keys.iter().map(insert).collect()
        })?
    }
}

/// The column that is read, if a record has other fields too.
fn column_of(format: &Format) -> Option<Column> {
    format
        .columns
        .as_ref()
        .filter(|columns| columns.width > 1)
        .map(|columns| columns.puzzle.clone())
}

impl Task for Dedup {
    fn open(&self, name: &str, format: &Format) {
        let own = column_of(format);
        let place = |column: &Option<Column>| {
            column.as_ref().map_or("the grids".into(), |column| format!("column {column}"))
        };
        for (other_name, other) in
            self.against.lock().unwrap_or_else(PoisonError::into_inner).iter()
        {
            if own.is_some() || other.is_some() {
                complain(format_args!(
                    "comparing {} of {name} with {} of {other_name}; choose with --column and --against-column",
                    place(&own),
                    place(other)
                ));
            }
        }
    }

    fn heading(&self, _: &Input) -> Heading {
        Heading::Copied
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        for (entry, record) in batch.zip(self.insert(batch)?) {
            if let Ok((_, Err(reason))) = record {
                out.tally.count(Outcome::Invalid);
                out.invalid.note(format_args!("line {}: {reason}", entry.line()));
            }
            let is_repeat = matches!(record, Ok((_, Ok(false))));
            out.select(&entry, is_repeat == self.invert);
        }
        Ok(())
    }
}

/// Reads the puzzles of `--against`.
struct Remember(Arc<Dedup>);

impl Task for Remember {
    fn open(&self, name: &str, format: &Format) {
        self.0
            .against
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push((name.into(), column_of(format)));
    }

    fn process(&self, batch: &Batch<'_>, _: &mut Output<'_, '_>) -> Result<()> {
        self.0.insert(batch).map(drop)
    }
}
