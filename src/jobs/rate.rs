//! Rating by any choice of measures, and selecting by rating.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::cancel::Cancelled;
use crate::grid::{Puzzle, Puzzles};
use crate::run::Run;
use crate::{Grade, Rater, Rating, RatingFields, SeRating, SeScore, Solver, Stopped};

/// The puzzles that a thread takes at once. One can take seconds, and the most fill the lanes.
const SHARE: RangeInclusive<usize> = 1..=128;
/// Whether pencil marks are minimal takes tens of milliseconds each, and cannot be stopped.
const SHARE_OF_MARKS: RangeInclusive<usize> = 1..=32;

/// One way to say how hard a puzzle is. Its [`Choice`](super::Choice) describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the table of choices has them")]
pub enum Measure {
    Clues,
    Solutions,
    Minimal,
    Depth,
    Technique,
    Backdoor,
    Se,
    Pearl,
    Diamond,
    Grade,
    Te,
    Guesses,
}

impl Measure {
    /// Those of a [`Rating`], which are quick, and are given unless others are asked for.
    pub const USUAL: [Self; 6] =
        [Self::Clues, Self::Solutions, Self::Minimal, Self::Depth, Self::Technique, Self::Backdoor];

    /// Whether it is on Sudoku Explainer's scale, so that a cap applies.
    pub fn is_se(self) -> bool {
        matches!(self, Self::Se | Self::Pearl | Self::Diamond | Self::Grade)
    }
}

/// What [`rate`] says of a puzzle. A measure is `None` if it was not asked for or is undefined.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    /// The usual measures.
    pub rating: Rating,
    /// Those on Sudoku Explainer's scale.
    pub se: Option<SeRating>,
    /// The depth of trial and error.
    pub te: Option<u8>,
    /// The mean guesses. Pencil marks have none.
    pub guesses: Option<f64>,
}

/// Works out the `measures` of each puzzle. A score above `cap` is only known to be above it.
pub fn rate<P: Puzzle>(
    run: &Run,
    solver: &Solver<P>,
    puzzles: &[P],
    measures: &[Measure],
    cap: Option<SeScore>,
) -> Result<Vec<Measured>, Cancelled> {
    let has = |measure| measures.contains(&measure);
    let usual = RatingFields {
        minimal: has(Measure::Minimal),
        depth: has(Measure::Depth),
        technique: has(Measure::Technique),
        backdoor: has(Measure::Backdoor),
    };
    let share = if let Puzzles::Givens(_) = P::all(puzzles) { 1024..=1024 } else { SHARE_OF_MARKS };
    let ratings = run
        .map_ranges(puzzles.len(), share, &|range| Ok(solver.rate_batch(&puzzles[range], usual)))?;
    let unrated = |&rating| Measured { rating, se: None, te: None, guesses: None };
    if measures.iter().all(|measure| Measure::USUAL.contains(measure)) {
        return Ok(ratings.iter().map(unrated).collect());
    }
    // A grade alone is settled once a puzzle is above the last grade but one.
    let has_scores = [Measure::Se, Measure::Pearl, Measure::Diamond].into_iter().any(has);
    let cap = cap.into_iter().chain((!has_scores).then(|| *Grade::Extreme.scores().end())).min();
    run.map_ranges(puzzles.len(), SHARE, &|range| {
        let mut rows: Vec<_> = ratings[range.clone()].iter().map(unrated).collect();
        let puzzles = &puzzles[range];
        with_rater(run, solver, |rater| {
            if has_scores || has(Measure::Grade) {
                let found = rater.with_cap(cap).se(puzzles)?;
                rows.iter_mut().zip(found).for_each(|(row, se)| row.se = se);
            }
            if has(Measure::Te) {
                rows.iter_mut().zip(rater.te(puzzles)?).for_each(|(row, te)| row.te = te);
            }
            if let (true, Puzzles::Givens(grids)) = (has(Measure::Guesses), P::all(puzzles)) {
                let found = rater.guesses(grids)?;
                rows.iter_mut().zip(found).for_each(|(row, mean)| row.guesses = mean);
            }
            Ok(rows)
        })
    })
}

/// Gives `work` a rater that heeds the run's flag, and reports a puzzle that takes long.
pub(super) fn with_rater<P: Puzzle, T>(
    run: &Run,
    solver: &Solver<P>,
    work: impl FnOnce(Rater<'_>) -> Result<T, Stopped>,
) -> Result<T, Cancelled> {
    const QUIET: Duration = Duration::from_millis(250);
    let (started, shown) = (Instant::now(), AtomicUsize::new(0));
    let report = |left| {
        if left > 0 && shown.swap(left, Relaxed) != left && started.elapsed() > QUIET {
            run.report(format_args!("rating a puzzle with {left:>3} candidates left"));
        }
    };
    let rater = Rater::new(solver.of()).with_cancel(run.cancel_flag()).with_progress(&report);
    work(rater).map_err(|_| Cancelled)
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
    pub fn admits<P: Puzzle>(
        &self,
        run: &Run,
        solver: &Solver<P>,
        puzzles: &[P],
    ) -> Result<Vec<bool>, Cancelled> {
        run.map_ranges(puzzles.len(), SHARE, &|range| {
            with_rater(run, solver, |rater| self.admits_by(rater, &puzzles[range]))
        })
    }

    /// No puzzle is rated any further than it takes to tell.
    pub(super) fn admits_by<P: Puzzle>(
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
