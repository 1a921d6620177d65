//! The ratings that can take seconds, and so can be capped, followed and cancelled.

use std::fmt;
use std::ops::ControlFlow;

use super::guesses::{PUZZLES_PER_TURN, mean_guesses};
use crate::cancel::{Cancel, Cancelled};
use crate::corpus::waves::PUZZLES_AT_ONCE;
use crate::engine::Solver;
use crate::grid::{Candidates, Grid};
use crate::logic::{Rated, SeRating, SeScore, SeSolver, SeStep, Until, trial};

/// Rates puzzles on Sudoku Explainer's scale, by trial and error, and by guesses.
///
/// A puzzle is a [`Grid`] or [`Candidates`], in which a cell with one candidate is a given. Without
/// exactly one solution it has no rating. A result depends on the puzzle and the cap alone, never on
/// the back end or the batch. The hardest puzzles take seconds, and a rater starts no thread.
///
/// ```
/// use ninefold::{Grade, Grid, Rater, Solver};
///
/// let puzzle: Grid =
///     "....8653.6935..2.4852.4...6..895...2.7..2..4.12.87...59.7........47.56.3.15......".parse()?;
/// let ratings = Rater::new(Solver::new()).se(&[puzzle, Grid::EMPTY])?;
/// assert_eq!(ratings[0].and_then(|rating| rating.se.grade()), Some(Grade::Easy));
/// assert_eq!(ratings[1], None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rater<'a> {
    solver: Solver<Candidates>,
    cap: Option<SeScore>,
    cancel: Option<&'a Cancel>,
    progress: &'a (dyn Fn(usize) + Sync),
    /// The released form of the last two in one, which only `compat.rs` sets.
    pub(crate) watcher: &'a (dyn Fn(usize) -> ControlFlow<()> + Sync),
}

/// The error of a rating that was [cancelled](Rater::with_cancel).
// Not an alias of `Cancelled`, because a caller's error type may convert from each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rating was stopped")]
#[non_exhaustive]
pub struct Stopped;

impl From<Cancelled> for Stopped {
    fn from(_: Cancelled) -> Self {
        Self
    }
}

/// What [`Rater::explain`] says of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SeExplanation {
    /// The way to the solution. It ends early at the cap, or where no technique helps.
    pub steps: Vec<SeStep>,
    /// What [`Rater::se`] gives.
    pub rating: SeRating,
    /// The solution.
    pub solution: Grid,
}

impl<'a> Rater<'a> {
    /// A rater with no cap. No option of the solver but its back end applies.
    pub fn new(solver: Solver) -> Self {
        let watcher = &|_| ControlFlow::Continue(());
        Self { solver: solver.plain().of(), cap: None, cancel: None, progress: &|_| (), watcher }
    }

    /// Ends the work on a puzzle once its score is known to exceed `cap`, or lifts the cap with
    /// `None`. A figure up to the cap is the same as without one.
    #[must_use]
    pub fn with_cap(self, cap: Option<SeScore>) -> Self {
        Self { cap, ..self }
    }

    /// Ends the work within some tens of milliseconds of `cancel` being set.
    #[must_use]
    pub fn with_cancel(self, cancel: &'a Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Tells `progress` how many candidates the puzzle in hand has left, or 0 between puzzles.
    ///
    /// Calls come on the caller's thread, from microseconds to some tens of milliseconds apart.
    #[must_use]
    pub fn with_progress(self, progress: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Each puzzle's rating on the scale of Sudoku Explainer 1.2.1. A full grid has none.
    ///
    /// This is an independent implementation, which `docs/rating.md` compares with the original.
    /// Isomorphs can differ, and a later release may come closer to the original.
    ///
    /// # Errors
    ///
    /// If it was [cancelled](Rater::with_cancel).
    pub fn se<P: Copy + Into<Candidates>>(
        &self,
        puzzles: &[P],
    ) -> Result<Vec<Option<SeRating>>, Stopped> {
        Ok(self.se_with_technique(puzzles)?.into_iter().map(|rated| Some(rated?.0)).collect())
    }

    pub(crate) fn se_with_technique<P: Copy + Into<Candidates>>(
        &self,
        puzzles: &[P],
    ) -> Result<Vec<Option<Rated>>, Stopped> {
        let poll = |left| self.poll(left);
        let mut solver = self.se_solver(&poll);
        self.for_unique(puzzles, PUZZLES_AT_ONCE, |puzzles, solutions| {
            solver.rate(puzzles, solutions)
        })
    }

    /// The steps behind [`Rater::se`], for a puzzle that has a rating.
    ///
    /// # Errors
    ///
    /// If it was [cancelled](Rater::with_cancel).
    pub fn explain(&self, puzzle: impl Into<Candidates>) -> Result<Option<SeExplanation>, Stopped> {
        self.explain_until(puzzle.into(), Until::Full)
    }

    pub(crate) fn explain_until(
        &self,
        puzzle: Candidates,
        until: Until,
    ) -> Result<Option<SeExplanation>, Stopped> {
        let Ok(solution) = self.solver.only_solutions(&[puzzle])[0] else { return Ok(None) };
        let (steps, rating) =
            self.se_solver(&|left| self.poll(left)).explain(&puzzle, &solution, until)?;
        Ok(rating.map(|rating| SeExplanation { steps, rating, solution }))
    }

    /// How deeply trials must nest to solve each puzzle with singles: 0 if singles suffice, 1, 2, or
    /// 3 for any more. It is equal for isomorphs.
    ///
    /// # Errors
    ///
    /// If it was [cancelled](Rater::with_cancel).
    pub fn te<P: Copy + Into<Candidates>>(
        &self,
        puzzles: &[P],
    ) -> Result<Vec<Option<u8>>, Stopped> {
        self.for_unique(puzzles, PUZZLES_AT_ONCE / 4, |puzzles, solutions| {
            let by_singles = self.solver.of().apply_singles(puzzles);
            let depth = |nth: usize| {
                if by_singles[nth] {
                    Ok(0)
                } else {
                    trial::depth(self.solver.backend(), &puzzles[nth], &solutions[nth], &|left| {
                        self.poll(left)
                    })
                }
            };
            (0..puzzles.len()).map(|nth| depth(nth).map(Some)).collect()
        })
    }

    /// The mean of [`Solver::guesses`], at a limit of 2, over 100 fixed isomorphs of each puzzle's
    /// canonical form. It is equal for isomorphs, and may change between releases.
    ///
    /// # Errors
    ///
    /// If it was [cancelled](Rater::with_cancel).
    pub fn guesses(&self, puzzles: &[Grid]) -> Result<Vec<Option<f64>>, Stopped> {
        self.for_unique(puzzles, PUZZLES_PER_TURN, |puzzles, _| {
            let grids: Vec<_> = puzzles.iter().map(Candidates::givens).collect();
            Ok(mean_guesses(&self.solver.of(), &grids).into_iter().map(Some).collect())
        })
    }

    fn poll(&self, candidates_left: usize) -> Result<(), Cancelled> {
        (self.progress)(candidates_left);
        (self.watcher)(candidates_left).continue_value().ok_or(Cancelled)?;
        self.cancel.map_or(Ok(()), Cancel::check)
    }

    fn se_solver<'p>(&self, poll: &'p dyn Fn(usize) -> Result<(), Cancelled>) -> SeSolver<'p> {
        SeSolver::new(self.solver.backend(), self.cap.unwrap_or(SeScore::MAX), poll)
    }

    /// Has the puzzles with exactly one solution rated, so many at a time.
    fn for_unique<P: Copy + Into<Candidates>, T>(
        &self,
        puzzles: &[P],
        at_once: usize,
        mut rate: impl FnMut(&mut [Candidates], &[Grid]) -> Result<Vec<Option<T>>, Cancelled>,
    ) -> Result<Vec<Option<T>>, Stopped> {
        let mut results = Vec::with_capacity(puzzles.len());
        for chunk in puzzles.chunks(at_once) {
            self.poll(0)?;
            let chunk: Vec<Candidates> = chunk.iter().map(|&puzzle| puzzle.into()).collect();
            let outcomes = self.solver.only_solutions(&chunk);
            let (mut unique, solutions): (Vec<Candidates>, Vec<Grid>) = chunk
                .iter()
                .zip(&outcomes)
                .filter_map(|(&puzzle, outcome)| Some((puzzle, outcome.ok()?)))
                .unzip();
            let mut rated = rate(&mut unique, &solutions)?.into_iter();
            results.extend(outcomes.iter().map(|outcome| outcome.ok().and_then(|_| rated.next()?)));
        }
        Ok(results)
    }
}

impl fmt::Debug for Rater<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rater")
            .field("solver", &self.solver)
            .field("cap", &self.cap)
            .finish_non_exhaustive()
    }
}
