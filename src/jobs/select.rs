//! Selecting puzzles by their verdict, their clues and their rating.

use std::ops::RangeInclusive;

use super::rate::{SHARE, with_rater};
use crate::{Cancelled, Puzzle, Rater, Run, SeRating, SeScore, Solver, Stopped, Verdict};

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

/// The scores on Sudoku Explainer's scale that are wanted.
#[derive(Clone, Debug)]
pub struct Band(RangeInclusive<SeScore>);

impl Band {
    /// The scores that are in all the ranges. `None` if there are none.
    pub fn common_to(ranges: &[RangeInclusive<SeScore>]) -> Option<Self> {
        let lowest = ranges.iter().map(|range| *range.start()).fold(SeScore::MIN, Ord::max);
        let highest = ranges.iter().map(|range| *range.end()).fold(SeScore::MAX, Ord::min);
        (lowest <= highest).then_some(Self(lowest..=highest))
    }

    /// Whether each puzzle has one solution and a rating in the band.
    ///
    /// No puzzle is rated any further than it takes to tell.
    pub(super) fn admits<P: Puzzle>(
        &self,
        rater: Rater<'_>,
        puzzles: &[P],
    ) -> Result<Vec<bool>, Stopped> {
        let (lowest, highest) = (*self.0.start(), *self.0.end());
        let has_no_top = highest == SeScore::MAX;
        let just_below = SeScore::from_tenths(lowest.tenths().saturating_sub(1));
        let ratings = rater.with_cap(if has_no_top { just_below } else { Some(highest) });
        let is_in = |SeRating { se, .. }| {
            if se.is_capped { has_no_top } else { self.0.contains(&se.score) }
        };
        Ok(ratings.se(puzzles)?.into_iter().map(|rating| rating.is_some_and(is_in)).collect())
    }
}
