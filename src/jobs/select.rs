//! Selecting puzzles by their verdict, their clues and their rating.

use std::ops::RangeInclusive;

use super::rate::{SHARE, with_rater};
use crate::corpus::Band;
use crate::{Cancelled, Puzzle, Run, Solver, Verdict};

/// Whether each puzzle passes the solver's check, has so many `clues`, and lies in the `band`.
pub fn select<P: Puzzle>(
    run: &Run,
    solver: &Solver<P>,
    puzzles: &[P],
    clues: &RangeInclusive<u8>,
    band: Option<&Band>,
) -> Result<Vec<bool>, Cancelled> {
    let passes = |(puzzle, verdict): (&P, Verdict)| {
        verdict.reason().is_none() && clues.contains(&(puzzle.to_givens().clues() as u8))
    };
    let mut passing: Vec<_> = puzzles.iter().zip(run.check(solver, puzzles)?).map(passes).collect();
    if let Some(band) = band {
        // Only what passes the other tests is rated.
        let all = puzzles.iter().copied().zip(&mut passing);
        let (rated, passing): (Vec<P>, Vec<_>) = all.filter(|(_, passes)| **passes).unzip();
        let admitted = run.map_ranges(rated.len(), SHARE, &|range| {
            with_rater(run, solver, |rater| band.admits(rater, &rated[range]))
        })?;
        passing.into_iter().zip(admitted).for_each(|(passes, is_in)| *passes = is_in);
    }
    Ok(passing)
}
