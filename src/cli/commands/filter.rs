//! `ninefold filter`

use std::ops::RangeInclusive;

use anyhow::Result;

use super::kinds::{by_kind, by_marks};
use super::rate::SeOptions;
use crate::cli::context::Context;
use crate::cli::options::{CheckCriteria, Inputs, copies};
use crate::cli::run::{Outcome, Status, Task};
use crate::jobs;
use crate::jobs::{parse_clues, parse_range};

/// Keep the records whose puzzles are valid, or have the difficulty that you ask for
///
/// A record is kept if `check` would pass it and it meets the options. It is copied byte for byte,
/// under the file's header.
///
/// The exit status is like grep's: 0 if a record was written, 1 if none was, and 2 after an error
/// or a malformed record.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    criteria: CheckCriteria,
    /// Keep only the puzzles that have from A to B clues
    #[arg(long, value_name = "A..B", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// Keep only the puzzles whose depth, the lowest --smax that solves them, is in this range
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    depth: Option<RangeInclusive<u8>>,
    #[command(flatten)]
    scale: SeOptions,
    /// Keep the other records instead, including the malformed ones
    #[arg(short = 'v', long)]
    invert: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { criteria, clues, depth, scale, invert, inputs } = self;
        let (solver, clues) = (criteria.apply(context.solver), &clues.unwrap_or(0..=usize::MAX));
        let band = scale.band()?;
        let task = Task::new(context, &inputs, copies()).with_marks();
        let only_nine = (band.as_ref().map(|_| "a rating"))
            .or(depth.as_ref().map(|_| "--depth"))
            .or(criteria.search.smax.map(|_| "--smax"));
        let ending = task.with_sizes_unless(only_nine).pass(&|batch, out| {
            let mut passing = by_kind!(batch, |it| jobs::select(out.run, &solver, it, clues)?);
            if let Some(depth) = &depth {
                passing = by_marks!(batch.grids(), batch.marks(), |it, own| {
                    jobs::within_depth(out.run, &solver.of(), it, &passing[own], depth)?
                });
            }
            if let Some(band) = &band {
                passing = by_marks!(batch.grids(), batch.marks(), |it, own| {
                    jobs::within_band(out.run, &solver.of(), it, &passing[own], band)?
                });
            }
            let mut records = batch.zip(passing);
            records.try_for_each(|(record, it)| out.select(&record, (it == Ok(true)) != invert))
        })?;
        Ok(ending.summarize(context, "").rejected_if(ending.tally[Outcome::Kept] == 0))
    }
}
