//! A range of ratings, and where puzzles lie against it.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::rater::{Rater, Stopped};
use crate::grid::Puzzle;
use crate::logic::{SeRating, SeScore};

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
    pub(crate) fn admits<P: Puzzle>(
        &self,
        rater: Rater<'_>,
        puzzles: &[P],
    ) -> Result<Vec<bool>, Stopped> {
        let sides = self.compare(rater, puzzles)?;
        Ok(sides.into_iter().map(|side| side == Some(Ordering::Equal)).collect())
    }

    /// Whether each puzzle that has a rating lies below the band, in it, or above it.
    ///
    /// No puzzle is rated any further than it takes to tell.
    pub(crate) fn compare<P: Puzzle>(
        &self,
        rater: Rater<'_>,
        puzzles: &[P],
    ) -> Result<Vec<Option<Ordering>>, Stopped> {
        let (lowest, highest) = (*self.0.start(), *self.0.end());
        let has_no_top = highest == SeScore::MAX;
        let just_below = SeScore::from_tenths(lowest.tenths().saturating_sub(1));
        let ratings = rater.with_cap(if has_no_top { just_below } else { Some(highest) });
        let side = |SeRating { se, .. }| match se.is_capped {
            true if !has_no_top => Ordering::Greater,
            false if se.score < lowest => Ordering::Less,
            _ => Ordering::Equal,
        };
        Ok(ratings.se(puzzles)?.into_iter().map(|rating| rating.map(side)).collect())
    }
}
