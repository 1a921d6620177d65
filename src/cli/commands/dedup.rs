//! `ninefold dedup`

use std::hash::RandomState;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};

use crate::cli::batch::{Batch, Input};
use crate::cli::heading::Heading;
use crate::cli::options::Inputs;
use crate::cli::run::run_to_end;
use crate::cli::session::Session;
use crate::cli::tally::{Outcome, Status};
use crate::cli::task::{Output, Task};
use crate::corpus::{GridSet, Packed};
use crate::io::parse::Column;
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
        let rules = session.solver.with_rules_only(true);
        let (hasher, seen) = Default::default();
        let task = Arc::new(Dedup { rules, exact: self.exact, invert: self.invert, hasher, seen });
        let mut status = Status::Passed;
        if !self.against.is_empty() {
            let column =
                self.inputs.column.clone().filter(|column| matches!(column, Column::Name(_)));
            let inputs = Inputs {
                files: self.against,
                column,
                is_column_optional: true,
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

impl Task for Dedup {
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
    fn process(&self, batch: &Batch<'_>, _: &mut Output<'_, '_>) -> Result<()> {
        self.0.insert(batch).map(drop)
    }
}
