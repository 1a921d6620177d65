//! `ninefold filter`

use std::ops::RangeInclusive;

use crate::Solver;
use crate::io::{Batch, Fields, OutputFormat, WriteOptions};
use anyhow::Result;

use super::kinds::{as_marks, by_kind};
use super::rate::{Audience, Band, ScaleOptions, Sharing};
use crate::cli::context::Context;
use crate::cli::options::{CheckCriteria, Inputs, parse_range};
use crate::cli::run::{Outcome, Output, Status, Tally, Task, run};

/// Copy the records that `check` would pass, byte for byte, under the file's header
///
/// The exit status is grep's: 0 if a record was written, 1 if none was, and 2 for an error or a
/// malformed record.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    criteria: CheckCriteria,
    /// Pass only puzzles with this many clues, both ends included
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    clues: Option<RangeInclusive<u8>>,
    #[command(flatten)]
    scale: ScaleOptions,
    /// Copy the other records instead, malformed ones too
    #[arg(short = 'v', long)]
    invert: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { criteria, clues, scale, invert, inputs } = self;
        let (solver, clues) = (criteria.apply(context.solver), clues.unwrap_or(0..=81));
        let (band, sharing) = (scale.band()?, Sharing::new(context));
        run(context, &inputs, &Filter { solver, clues, band, sharing, invert })
    }
}

struct Filter {
    solver: Solver,
    clues: RangeInclusive<u8>,
    band: Option<Band>,
    sharing: Sharing,
    invert: bool,
}

impl Task for Filter {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Copied, Fields::default())
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let verdicts =
            by_kind(batch, |it| self.solver.check_batch(it), |it| self.solver.of().check_batch(it));
        let checked = batch.grids().iter().zip(&verdicts).map(|(grid, verdict)| {
            verdict.reason().is_none() && self.clues.contains(&(grid.clues() as u8))
        });
        // Only what passes the other tests is rated.
        let mut in_band = Vec::new().into_iter();
        if let Some(band) = &self.band {
            let all = as_marks(batch).into_iter().zip(checked.clone());
            let passing: Vec<_> =
                all.filter_map(|(marks, passes)| passes.then_some(marks)).collect();
            let audience = Audience { progress: out.progress, halt: batch.halt() };
            in_band = self
                .sharing
                .map(&passing, audience, |rater, some| band.admits(rater, some))?
                .into_iter();
        }
        for (record, checked) in batch.zip(checked) {
            let passes = checked.is_ok_and(|passes| passes && in_band.next().unwrap_or(true));
            out.select(&record, passes != self.invert)?;
        }
        Ok(())
    }

    fn status(&self, tally: &Tally) -> Status {
        tally.status().max(if tally[Outcome::Kept] > 0 { Status::Passed } else { Status::Rejected })
    }
}
