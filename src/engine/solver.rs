//! The engine's public face: options in, verdicts out.

use std::slice;

use super::backend::{Backend, UnsupportedBackend};
use super::deepen::deepen;
use super::givens::{CheckRules, WhyUnsolvable};
use super::outcomes::{Demands, every_solution};
use super::search::Puzzles;
use super::verdict::Verdict;
use crate::grid::{Candidates, Grid, Reason};

/// The puzzles that `check` takes through all its stages together, while they are in the cache.
const CHECKED_AT_ONCE: usize = 4096;

/// Checks, solves and counts puzzles.
///
/// The `_batch` methods give each puzzle its own SIMD lane, and are ten or more times as fast per
/// puzzle as the others. A few hundred puzzles are enough for that. A solver is a small `Copy`
/// value that starts no thread: to use several cores, give each a part of the slice.
///
/// An answer depends on the puzzle and the options alone, never on the back end or the batch.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    pub(super) backend: Backend,
    smax: Option<u32>,
    unique: bool,
    pub(super) rules_only: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver on the fastest back end, with no cap, that accepts several solutions.
    pub fn new() -> Self {
        Self { backend: Backend::best(), smax: None, unique: false, rules_only: false }
    }

    /// Runs on `backend`.
    ///
    /// # Errors
    ///
    /// If this processor cannot run it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, UnsupportedBackend> {
        backend
            .is_supported()
            .then_some(Self { backend, ..self })
            .ok_or(UnsupportedBackend(backend))
    }

    /// Caps the nested guesses of `check` and `solve`, or lifts the cap with `None`.
    ///
    /// Under a cap the search applies naked and hidden singles only, guesses at the first cell
    /// with the fewest candidates, tries its digits in ascending order, and deepens from 0 to
    /// `smax`. Its time can double with each level.
    #[must_use]
    pub fn with_smax(self, smax: Option<u32>) -> Self {
        Self { smax, ..self }
    }

    /// Makes `check` and `solve` reject a puzzle with several solutions.
    #[must_use]
    pub fn with_unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Makes `check` look for repeated digits alone. Any other grid with blanks is then valid.
    #[must_use]
    pub fn with_rules_only(self, rules_only: bool) -> Self {
        Self { rules_only, ..self }
    }

    /// Says whether a grid is solved, can be solved, or neither.
    pub fn check(&self, puzzle: &Grid) -> Verdict {
        self.check_batch(slice::from_ref(puzzle))[0]
    }

    /// Finds a solution. Without a cap, which of several may change between releases.
    ///
    /// # Errors
    ///
    /// The reason that [`Solver::check`] would give.
    pub fn solve(&self, puzzle: &Grid) -> Result<Grid, Reason> {
        self.solve_batch(slice::from_ref(puzzle))[0]
    }

    /// [`Solver::check`] for each puzzle, in order.
    pub fn check_batch(&self, puzzles: &[Grid]) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::Valid; puzzles.len()];
        self.check_batch_into(puzzles, &mut verdicts);
        verdicts
    }

    /// As [`Solver::check_batch`], but overwrites `verdicts`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn check_batch_into(&self, puzzles: &[Grid], verdicts: &mut [Verdict]) {
        assert_eq!(puzzles.len(), verdicts.len(), "each puzzle needs one verdict");
        let chunks = puzzles.chunks(CHECKED_AT_ONCE).zip(verdicts.chunks_mut(CHECKED_AT_ONCE));
        for (puzzles, verdicts) in chunks {
            if !self.rules_only && !puzzles.iter().any(Grid::is_full) {
                self.check_by_search(puzzles, verdicts.iter_mut());
            } else if self.backend.run(CheckRules { grids: puzzles, verdicts }) > 0
                && !self.rules_only
            {
                let all = puzzles.iter().copied().zip(verdicts);
                let (open, verdicts): (Vec<_>, Vec<_>) =
                    all.filter(|(_, verdict)| **verdict == Verdict::Valid).unzip();
                self.check_by_search(&open, verdicts.into_iter());
            }
        }
    }

    /// [`Solver::solve`] for each puzzle, in order.
    pub fn solve_batch(&self, puzzles: &[Grid]) -> Vec<Result<Grid, Reason>> {
        let mut outcomes = vec![Err(Reason::NoSolution); puzzles.len()];
        self.solve_batch_into(puzzles, &mut outcomes);
        outcomes
    }

    /// As [`Solver::solve_batch`], but overwrites `outcomes`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn solve_batch_into(&self, puzzles: &[Grid], outcomes: &mut [Result<Grid, Reason>]) {
        assert_eq!(puzzles.len(), outcomes.len(), "each puzzle needs one outcome");
        self.demands().solve(puzzles, outcomes);
        self.sharpen_reasons(puzzles, outcomes);
    }

    /// As [`Solver::solve_marks`], but no cap applies, and the only reasons are
    /// [`Reason::NoSolution`] and [`Reason::MultipleSolutions`].
    pub fn solve_candidates(&self, puzzles: &[Candidates]) -> Vec<Result<Grid, Reason>> {
        let mut outcomes = vec![Err(Reason::NoSolution); puzzles.len()];
        self.demands().solve_uncapped(Puzzles::Candidates(puzzles), &mut outcomes);
        outcomes
    }

    /// Every solution of a puzzle, found as it is asked for and in bounded memory.
    ///
    /// The order is the same on every back end, but may change between releases. No option but
    /// the back end applies.
    pub fn solutions<'a>(&self, puzzle: &'a Grid) -> impl Iterator<Item = Grid> + use<'a> {
        every_solution(self.backend, Puzzles::Givens(slice::from_ref(puzzle)))
    }

    /// The lowest cap, up to `smax`, under which each puzzle is solved.
    pub(crate) fn lowest_caps(&self, puzzles: &[Grid], smax: u32) -> Vec<Option<u32>> {
        let mut outcomes = vec![Err(Reason::NoSolution); puzzles.len()];
        let depths = deepen(self.backend, puzzles, smax, &mut outcomes);
        outcomes
            .iter()
            .zip(depths)
            .map(|(outcome, depth)| outcome.is_ok().then_some(depth))
            .collect()
    }

    /// A solver on the same back end, with no other option set.
    pub(crate) fn plain(&self) -> Self {
        Self { smax: None, unique: false, rules_only: false, ..*self }
    }

    pub(super) fn demands(&self) -> Demands {
        Demands { backend: self.backend, smax: self.smax, unique: self.unique }
    }

    /// Judges grids that have blanks.
    fn check_by_search<'a>(
        &self,
        puzzles: &[Grid],
        verdicts: impl Iterator<Item = &'a mut Verdict>,
    ) {
        let mut outcomes = self.demands().judge(puzzles);
        self.sharpen_reasons(puzzles, &mut outcomes);
        for (verdict, outcome) in verdicts.zip(outcomes) {
            *verdict = outcome.map_or_else(Verdict::from, |()| Verdict::Valid);
        }
    }

    /// Replaces each bare "no solution" by what the givens show, if they show anything.
    fn sharpen_reasons<T>(&self, puzzles: &[Grid], outcomes: &mut [Result<T, Reason>]) {
        let is_bare = |(_, outcome): &(&Grid, &mut Result<T, Reason>)| {
            matches!(outcome, Err(Reason::NoSolution))
        };
        let (unsolvable, outcomes): (Vec<_>, Vec<_>) =
            puzzles.iter().zip(outcomes).filter(is_bare).unzip();
        if !unsolvable.is_empty() {
            for (outcome, reason) in
                outcomes.into_iter().zip(self.backend.run(WhyUnsolvable(&unsolvable)))
            {
                *outcome = Err(reason);
            }
        }
    }
}
