//! Counting solutions, to the end or for one short turn.

use std::slice;

use super::backend::Backend;
use super::method::{Consume, Count, Limit, Work, Workers, count_by_cheaper};
use super::search::{Finding, Goal, Search};
use super::solver::Solver;
use super::triads::LockedCandidates;
use crate::cancel::Cancelled;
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
    ///
    /// A few solutions are found one by one, and many are counted without finding them. So even
    /// the sparsest grid takes a minute or two at most. Pencil marks can take hours.
    pub fn count(&self, puzzle: &P, limit: u64) -> u64 {
        self.count_batch(slice::from_ref(puzzle), limit)[0]
    }

    /// As [`Solver::count`], for counts that may pass 64 bits. A limit of `u128::MAX` is never reached.
    ///
    /// ```
    /// use ninefold::{Grid, Solver};
    ///
    /// assert_eq!(Solver::new().count_wide(&Grid::EMPTY, u128::MAX), 6_670_903_752_021_072_936_960);
    /// ```
    pub fn count_wide(&self, puzzle: &P, limit: u128) -> u128 {
        count_alone(self.backend(), P::all(slice::from_ref(puzzle)), limit)[0]
    }

    /// [`Solver::count`] for each puzzle, in order.
    pub fn count_batch(&self, puzzles: &[P], limit: u64) -> Vec<u64> {
        count_alone(self.backend(), P::all(puzzles), limit)
    }

    /// As [`Solver::count_batch`], but overwrites `into`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn count_batch_into(&self, puzzles: &[P], limit: u64, into: &mut [u64]) {
        assert_eq!(puzzles.len(), into.len(), "each puzzle needs one count");
        into.copy_from_slice(&self.count_batch(puzzles, limit));
    }

    /// The guesses that each puzzle takes to count to `limit`, in a lane of its own: a measure of
    /// the search, for benchmarks. It is the same on every back end, but may change between releases.
    pub fn guesses(&self, puzzles: &[P], limit: u64) -> Vec<u64> {
        let findings = search(self.backend(), P::all(puzzles), Goal::Measure(limit));
        findings.iter().map(|finding| finding.guesses).collect()
    }
}

fn count_alone<T: Count>(backend: Backend, puzzles: Puzzles<'_>, limit: T) -> Vec<T> {
    count_by_cheaper(&Alone(backend), backend, puzzles, limit).expect("nothing can cancel it")
}

/// The calling thread.
struct Alone(Backend);

impl Workers for Alone {
    fn search(&self, puzzles: Puzzles<'_>, limit: Limit) -> Result<Vec<u64>, Cancelled> {
        let findings = search(self.0, puzzles, limit.goal());
        Ok(findings.iter().map(|found| found.solutions.min(limit.get())).collect())
    }

    fn in_order(&self, jobs: usize, work: Work<'_>, consume: Consume<'_>) -> Result<(), Cancelled> {
        for job in 0..jobs {
            if consume(work(job, &|| Ok(()))?)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Runs the uncapped search to its end.
pub(super) fn search<'a>(backend: Backend, puzzles: Puzzles<'a>, goal: Goal<'a>) -> Vec<Finding> {
    Search::<LockedCandidates>::new(puzzles, goal).finish(backend)
}

impl PartialCount {
    /// Counts until only huge counts are left, and some milliseconds more. Pencil marks can be far
    /// harder than givens, so they get a tenth of a second or two.
    pub(crate) fn first_turn(solver: &Solver, puzzles: Puzzles<'_>, limit: Limit) -> Self {
        let search = Search::new(puzzles, limit.goal());
        let (search, rounds) = match puzzles {
            Puzzles::Givens(_) => (search, ROUNDS_PER_TURN),
            Puzzles::Candidates(_) => (search.with_pace(PACE_OF_MARKS), ROUNDS_PER_TURN_OF_MARKS),
        };
        Self::after(search, solver.backend(), rounds, limit.get())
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
