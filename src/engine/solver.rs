//! The engine's public face: options in, verdicts out.

use std::{fmt, slice};

use super::deepen::{Deepened, deepen};
use super::givens::{CheckRules, Givens, WhyUnsolvable};
use super::goal::Goal;
use super::search::Search;
use super::triads::LockedCandidates;
use super::{Backend, UnsupportedBackend};
use crate::grid::{Grid, Reason};

/// What [`Solver::check`] says of a puzzle. Prints as its status, such as `valid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The grid is full and breaks no rule.
    Solved,
    /// The grid has blanks, and at least one solution.
    Valid,
    /// The grid breaks a rule, has no solution, or has several where one was required.
    Invalid(Reason),
    /// The cap on nested guesses cut the search short.
    Unknown(Reason),
}

impl Verdict {
    /// Why the puzzle did not pass, or `None` if it is solved or valid.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::Solved | Self::Valid => None,
            Self::Invalid(reason) | Self::Unknown(reason) => Some(reason),
        }
    }

    /// The verdict on a puzzle, given what solving it gave.
    pub(crate) fn of<T>(puzzle: &Grid, outcome: &Result<T, Reason>) -> Self {
        match *outcome {
            Ok(_) if puzzle.is_full() => Self::Solved,
            Ok(_) => Self::Valid,
            Err(reason) => Self::failing(reason),
        }
    }

    pub(crate) fn failing(reason: Reason) -> Self {
        if let Reason::CapReached { .. } = reason {
            Self::Unknown(reason)
        } else {
            Self::Invalid(reason)
        }
    }

    pub(crate) fn status(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Valid => "valid",
            Self::Invalid(_) => "invalid",
            Self::Unknown(_) => "unknown",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.status())
    }
}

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
    rules_only: bool,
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

    /// Counts solutions, and stops at `limit`. No option but the back end applies.
    pub fn count(&self, puzzle: &Grid, limit: u64) -> u64 {
        self.count_batch(slice::from_ref(puzzle), limit)[0]
    }

    /// [`Solver::check`] for each puzzle, in order.
    pub fn check_batch(&self, puzzles: &[Grid]) -> Vec<Verdict> {
        let givens = self.backend.run(CheckRules(puzzles));
        let judge = |(puzzle, &givens): (&Grid, &Givens)| match givens {
            Givens::Complete => Verdict::Solved,
            Givens::Open => Verdict::Valid,
            Givens::Clash => {
                Verdict::Invalid(puzzle.duplicates().next().unwrap_or(Reason::NoSolution))
            }
        };
        let mut verdicts: Vec<_> = puzzles.iter().zip(&givens).map(judge).collect();
        if !self.rules_only && givens.contains(&Givens::Open) {
            let is_open = |index: &usize| givens[*index] == Givens::Open;
            let open: Vec<Grid> =
                (0..puzzles.len()).filter(is_open).map(|index| puzzles[index]).collect();
            for (index, outcome) in
                (0..puzzles.len()).filter(is_open).zip(self.check_by_search(&open))
            {
                verdicts[index] = outcome.map_or_else(Verdict::failing, |()| Verdict::Valid);
            }
        }
        verdicts
    }

    /// [`Solver::solve`] for each puzzle, in order.
    pub fn solve_batch(&self, puzzles: &[Grid]) -> Vec<Result<Grid, Reason>> {
        let mut outcomes = match self.smax {
            Some(smax) => self.solve_capped(puzzles, smax),
            None => {
                let search =
                    self.search(puzzles, if self.unique { Goal::Only } else { Goal::First });
                let mut outcomes: Vec<_> = search.solutions.iter().map(|&grid| Ok(grid)).collect();
                for (outcome, finding) in outcomes.iter_mut().zip(&search.findings) {
                    if let Err(reason) = exactly_one(finding.solutions) {
                        *outcome = Err(reason);
                    }
                }
                outcomes
            }
        };
        self.sharpen_reasons(puzzles, &mut outcomes);
        outcomes
    }

    /// [`Solver::count`] for each puzzle, in order.
    pub fn count_batch(&self, puzzles: &[Grid], limit: u64) -> Vec<u64> {
        let search = self.search(puzzles, Goal::Count(limit));
        search.findings.iter().map(|finding| finding.solutions.min(limit)).collect()
    }

    /// Every solution of a puzzle, found as it is asked for and in bounded memory.
    ///
    /// The order is the same on every back end, but may change between releases. No option but
    /// the back end applies.
    pub fn solutions<'a>(&self, puzzle: &'a Grid) -> impl Iterator<Item = Grid> + use<'a> {
        const ROUNDS_PER_TURN: u64 = 8;
        let backend = self.backend;
        let mut search = Search::<LockedCandidates>::new(slice::from_ref(puzzle), Goal::Every);
        let mut ended = false;
        let turns = std::iter::from_fn(move || {
            (!ended).then(|| {
                ended = search.run(backend, ROUNDS_PER_TURN);
                std::mem::take(&mut search.solutions)
            })
        });
        turns.flatten()
    }

    /// The guesses that each puzzle takes to count to `limit`, in a lane of its own.
    pub(crate) fn guesses(&self, puzzles: &[Grid], limit: u64) -> Vec<u64> {
        let search = self.search(puzzles, Goal::Measure(limit));
        search.findings.iter().map(|finding| finding.guesses).collect()
    }

    /// The capped search, with the depth at which each solution was found.
    pub(crate) fn deepen(&self, puzzles: &[Grid], smax: u32) -> Vec<Deepened> {
        deepen(self.backend, puzzles, smax)
    }

    /// A solver on the same back end, with no other option set.
    pub(crate) fn plain(&self) -> Self {
        Self { smax: None, unique: false, rules_only: false, ..*self }
    }

    fn search<'a>(&self, puzzles: &'a [Grid], goal: Goal) -> Search<'a, LockedCandidates> {
        let mut search = Search::new(puzzles, goal);
        search.finish(self.backend);
        search
    }

    fn check_by_search(&self, puzzles: &[Grid]) -> Vec<Result<(), Reason>> {
        let mut outcomes: Vec<_> = match self.smax {
            Some(smax) => {
                self.solve_capped(puzzles, smax).iter().map(|outcome| outcome.map(drop)).collect()
            }
            None => self
                .count_batch(puzzles, if self.unique { 2 } else { 1 })
                .into_iter()
                .map(exactly_one)
                .collect(),
        };
        self.sharpen_reasons(puzzles, &mut outcomes);
        outcomes
    }

    fn solve_capped(&self, puzzles: &[Grid], smax: u32) -> Vec<Result<Grid, Reason>> {
        let counts =
            if self.unique { self.count_batch(puzzles, 2) } else { vec![1; puzzles.len()] };
        let outcomes = self.deepen(puzzles, smax).into_iter().zip(counts);
        outcomes
            .map(|(outcome, count)| match outcome {
                Deepened::Solved { solution, .. } => exactly_one(count).map(|()| solution),
                Deepened::Unsolvable => Err(Reason::NoSolution),
                Deepened::Capped => Err(Reason::CapReached { smax }),
            })
            .collect()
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

/// Passes a puzzle whose search found exactly one solution before it stopped.
fn exactly_one(solutions: u64) -> Result<(), Reason> {
    match solutions {
        0 => Err(Reason::NoSolution),
        1 => Ok(()),
        _ => Err(Reason::MultipleSolutions),
    }
}
