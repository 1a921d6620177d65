//! A range of ratings, and where puzzles lie against it.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::rater::{Rater, Stopped};
use crate::grid::Puzzle;
use crate::logic::{SeRating, SeScore, SeTechnique};

/// The ratings on Sudoku Explainer's scale that are wanted.
#[derive(Clone, Debug)]
pub struct Band {
    scores: RangeInclusive<SeScore>,
    /// That of the hardest step.
    technique: Option<SeTechnique>,
}

impl Band {
    /// What the options `se`, `grade` and `technique` allow together. `None` if none is given. The
    /// error names two that no puzzle can meet at once.
    pub fn new(
        se: Option<RangeInclusive<SeScore>>,
        grade: Option<RangeInclusive<SeScore>>,
        technique: Option<SeTechnique>,
    ) -> Result<Option<Self>, [&'static str; 2]> {
        let all = [("se", se), ("grade", grade), ("technique", technique.map(SeTechnique::scores))];
        let given = || all.iter().filter_map(|(name, range)| Some((*name, range.as_ref()?)));
        let lowest = given().max_by_key(|(_, range)| range.start());
        let Some((low, high)) = lowest.zip(given().min_by_key(|(_, range)| range.end())) else {
            return Ok(None);
        };
        let scores = *low.1.start()..=*high.1.end();
        if scores.is_empty() {
            let mut names = given().map(|it| it.0).filter(|name| [low.0, high.0].contains(name));
            return Err([(); 2].map(|()| names.next().unwrap_or(low.0)));
        }
        Ok(Some(Self { scores, technique }))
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

    /// Whether each puzzle that has a rating lies below the band, in it, or above it. One with the
    /// right score and another technique counts as below.
    ///
    /// No puzzle is rated any further than it takes to tell.
    pub(crate) fn compare<P: Puzzle>(
        &self,
        rater: Rater<'_>,
        puzzles: &[P],
    ) -> Result<Vec<Option<Ordering>>, Stopped> {
        let (lowest, highest) = (*self.scores.start(), *self.scores.end());
        let has_no_top = highest == SeScore::MAX && self.technique.is_none();
        let just_below = SeScore::from_tenths(lowest.tenths().saturating_sub(1));
        let ratings = rater.with_cap(if has_no_top { just_below } else { Some(highest) });
        let side = |(SeRating { se, .. }, technique)| match se.is_capped {
            true if !has_no_top => Ordering::Greater,
            false if se.score < lowest => Ordering::Less,
            _ if self.technique.is_some() && technique != self.technique => Ordering::Less,
            _ => Ordering::Equal,
        };
        Ok(ratings.se_with_technique(puzzles)?.into_iter().map(|rating| rating.map(side)).collect())
    }
}
