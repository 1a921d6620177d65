//! `ninefold filter`

use std::ops::RangeInclusive;

use crate::io::{Batch, Fields, OutputFormat, WriteOptions};
use crate::jobs::Band;
use crate::{Puzzle, Run, Solver, Verdict};
use anyhow::Result;

use super::kinds::by_kind;
use super::rate::SeOptions;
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
    scale: SeOptions,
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
        run(context, &inputs, &Filter { solver, clues, band: scale.band()?, invert })
    }
}

struct Filter {
    solver: Solver,
    clues: RangeInclusive<u8>,
    band: Option<Band>,
    invert: bool,
}

impl Filter {
    fn passing<P: Puzzle>(&self, run: &Run, puzzles: &[P]) -> Result<Vec<bool>> {
        let solver = self.solver.of();
        let passes = |(puzzle, verdict): (&P, Verdict)| {
            verdict.reason().is_none() && self.clues.contains(&(puzzle.to_givens().clues() as u8))
        };
        let mut passing: Vec<_> =
            puzzles.iter().zip(run.check(&solver, puzzles)?).map(passes).collect();
        if let Some(band) = &self.band {
            // Only what passes the other tests is rated.
            let all = puzzles.iter().copied().zip(&mut passing);
            let (rated, passing): (Vec<P>, Vec<_>) = all.filter(|(_, passes)| **passes).unzip();
            let admitted = band.admits(run, &solver, &rated)?;
            passing.into_iter().zip(admitted).for_each(|(passes, is_in)| *passes = is_in);
        }
        Ok(passing)
    }
}

impl Task for Filter {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Copied, Fields::default())
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let passing = by_kind!(batch, |puzzles| self.passing(out.run, puzzles)?);
        for (record, passes) in batch.zip(passing) {
            out.select(&record, (passes == Ok(true)) != self.invert)?;
        }
        Ok(())
    }

    fn status(&self, tally: &Tally) -> Status {
        tally.status().max(if tally[Outcome::Kept] > 0 { Status::Passed } else { Status::Rejected })
    }
}
