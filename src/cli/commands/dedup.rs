//! `ninefold dedup`

use anyhow::{Result, ensure};

use super::against::{Against, AgainstOptions};
use crate::ClassBy;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::{Inputs, copies};
use crate::cli::run::{Status, Task};
use crate::jobs::Seen;

/// Drop the puzzles that repeat an earlier one, even in disguise
///
/// The first record of each puzzle is copied byte for byte, and its later isomorphs are dropped.
/// So are the puzzles that are in a file of --against.
/// Malformed records, and grids that repeat a digit, are always kept. Each distinct puzzle takes at
/// most 100 bytes of memory, or 350 if it is larger than 9x9.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Compare cells only, so that isomorphs count as different
    #[arg(long)]
    exact: bool,
    /// What two puzzles must share to count as the same
    #[arg(long, value_name = "WHAT", default_value = "puzzle", conflicts_with = "exact", value_parser = choices::of::<ClassBy>())]
    by: ClassBy,
    #[command(flatten)]
    against: AgainstOptions,
    /// Copy the records that would be dropped instead
    #[arg(short = 'v', long)]
    invert: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { exact, by, against, invert, inputs } = self;
        ensure!(inputs.shard.is_none(), "dedup must see every record, so it cannot take --shard");
        let task = Task::new(context, &inputs, copies());
        let task = if exact { task.with_sizes() } else { task.with_classes() };
        let seen = Seen::new(context.solver, (!exact).then_some(by));
        let (against, remembered) = Against::read(
            &task,
            &against.list(&inputs)?,
            against.against_column,
            &|_| (),
            &|batch, _| seen.insert(batch).map(drop),
        )?;
        if !remembered.is_written {
            return Ok(Status::Failed);
        }
        let status =
            Task { admit: &|input| against.announce(input), ..task }.run(&|batch, out| {
                for (record, is_new) in batch.zip(seen.insert::<anyhow::Error>(batch)?) {
                    if let Ok(Err(reason)) = is_new {
                        out.notes.invalid(&record, reason);
                    }
                    out.select(&record, (is_new == Ok(Ok(false))) == invert)?;
                }
                Ok(())
            })?;
        Ok(status.max(remembered.status))
    }
}
