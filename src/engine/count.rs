//! Counting solutions, to the end or for one short turn.

use std::slice;

use super::backend::Backend;
use super::search::{Finding, Goal, Search};
use super::solver::Solver;
use super::triads::LockedCandidates;
use crate::grid::{Candidates, Puzzle, Puzzles};

/// The rounds of a turn: some milliseconds. A lane must run out of patience well within one, or a
/// part with no solution would be split for ever instead of refuted.
const ROUNDS_PER_TURN: u64 = 4096;
/// Hard pencil marks take a hundred times the rounds of the hardest givens.
const ROUNDS_PER_TURN_OF_MARKS: u64 = 32_768;
const PACE_OF_MARKS: u64 = 1024;

/// How far a count got in one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartialCount {
    /// The solutions found so far for each puzzle, in order, and at most the limit.
    pub counts: Vec<u64>,
    /// What is left to search, each part with the index of its puzzle, in ascending order of that.
    /// Every solution that is not counted yet lies in exactly one part. A puzzle that has reached
    /// the limit has none.
    pub unexplored: Vec<(usize, Candidates)>,
}

impl<P: Puzzle> Solver<P> {
    /// Counts solutions, and stops at `limit`. No option but the back end applies.
    pub fn count(&self, puzzle: &P, limit: u64) -> u64 {
        self.count_batch(slice::from_ref(puzzle), limit)[0]
    }

    /// [`Solver::count`] for each puzzle, in order.
    pub fn count_batch(&self, puzzles: &[P], limit: u64) -> Vec<u64> {
        let mut counts = vec![0; puzzles.len()];
        self.count_batch_into(puzzles, limit, &mut counts);
        counts
    }

    /// As [`Solver::count_batch`], but overwrites `into`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn count_batch_into(&self, puzzles: &[P], limit: u64, into: &mut [u64]) {
        assert_eq!(puzzles.len(), into.len(), "each puzzle needs one count");
        let findings = search(self.backend(), P::all(puzzles), Goal::Count(limit));
        into.iter_mut().zip(findings).for_each(|(slot, found)| *slot = found.solutions.min(limit));
    }

    /// The guesses that each puzzle takes to count to `limit`, in a lane of its own: a measure of
    /// the search, for benchmarks. It is the same on every back end, but may change between releases.
    pub fn guesses(&self, puzzles: &[P], limit: u64) -> Vec<u64> {
        let findings = search(self.backend(), P::all(puzzles), Goal::Measure(limit));
        findings.iter().map(|finding| finding.guesses).collect()
    }
}

/// Runs the uncapped search to its end.
pub(super) fn search<'a>(backend: Backend, puzzles: Puzzles<'a>, goal: Goal<'a>) -> Vec<Finding> {
    Search::<LockedCandidates>::new(puzzles, goal).finish(backend)
}

impl PartialCount {
    /// Counts until only huge counts are left, and some milliseconds more. Pencil marks can be far
    /// harder than givens, so they get a tenth of a second or two.
    pub(crate) fn first_turn<P: Puzzle>(solver: &Solver<P>, puzzles: &[P], limit: u64) -> Self {
        let search = Search::new(P::all(puzzles), Goal::Count(limit));
        let (search, rounds) = match P::all(puzzles) {
            Puzzles::Givens(_) => (search, ROUNDS_PER_TURN),
            Puzzles::Candidates(_) => (search.with_pace(PACE_OF_MARKS), ROUNDS_PER_TURN_OF_MARKS),
        };
        Self::after(search, solver.backend(), rounds, limit)
    }

    /// Counts for some milliseconds in parts that a turn left. The limit applies to each by itself.
    pub(crate) fn next_turn(solver: &Solver, parts: &[Candidates], limit: u64) -> Self {
        let search = Search::new(Puzzles::Candidates(parts), Goal::Count(limit)).of_parts();
        Self::after(search, solver.backend(), ROUNDS_PER_TURN, limit)
    }

    fn after(mut search: Search<LockedCandidates>, on: Backend, rounds: u64, limit: u64) -> Self {
        search.run(on, rounds);
        let unexplored = if limit == 0 { Vec::new() } else { search.unexplored() };
        let counts = search.findings().iter().map(|found| found.solutions.min(limit)).collect();
        Self { counts, unexplored }
    }
}
