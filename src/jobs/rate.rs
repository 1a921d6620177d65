//! Rating by any choice of measures, and selecting by rating.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::cancel::Cancelled;
use crate::choice::choice;
use crate::grid::{Puzzle, Puzzles};
use crate::run::Run;
use crate::{Grade, Rater, Rating, RatingFields, SeRating, SeScore, Solver, Stopped};

/// The puzzles that a thread takes at once. One can take seconds, and the most fill the lanes.
pub(super) const SHARE: RangeInclusive<usize> = 1..=128;
/// Whether pencil marks are minimal takes tens of milliseconds each, and cannot be stopped.
const SHARE_OF_MARKS: RangeInclusive<usize> = 1..=32;

choice! {
    /// One way to say how hard a puzzle is.
    #[derive(PartialOrd, Ord)]
    pub enum Measure {
        /// How many cells are given.
        Clues = "clues",
        /// How many solutions there are: 0, 1 or 2+.
        Solutions = "solutions",
        /// Whether every clue is needed.
        Minimal = "minimal",
        /// The lowest --smax that solves the puzzle.
        Depth = "depth",
        /// The hardest basic technique that the puzzle needs.
        Technique = "technique",
        /// The fewest cells to reveal so that singles finish the puzzle.
        Backdoor = "backdoor",
        /// The score of the hardest step, on the scale of Sudoku Explainer (SE).
        Se = "se",
        /// The SE score of the hardest step that is needed before the first digit can be placed.
        Pearl = "pearl",
        /// The SE score of the first step.
        Diamond = "diamond",
        /// The SE score as a word: easy, medium, hard, diabolical, extreme or hardest.
        Grade = "grade",
        /// How deeply trial and error must nest when it uses only singles, from 0 to 3.
        Te = "te",
        /// The solver's mean number of guesses over 100 isomorphs.
        Guesses = "guesses",
    }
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
