//! Counting solutions, to the end or for one short turn.

use std::slice;

use super::search::{Finding, Goal, Puzzles, Search};
use super::solver::Solver;
use super::triads::LockedCandidates;
use crate::grid::{Candidates, Grid};

/// The rounds of a turn: some milliseconds. A lane must run out of patience well within one, or a
/// part with no solution would be split for ever instead of refuted.
const ROUNDS_PER_TURN: u64 = 4096;
/// Hard pencil marks take a hundred times the rounds of the hardest givens.
const ROUNDS_PER_TURN_OF_MARKS: u64 = 32_768;
const PACE_OF_MARKS: u64 = 1024;

/// How far [`Solver::count_partly`] got.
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

impl Solver {
    /// Counts solutions, and stops at `limit`. No option but the back end applies.
    pub fn count(&self, puzzle: &Grid, limit: u64) -> u64 {
        self.count_batch(slice::from_ref(puzzle), limit)[0]
    }

    /// [`Solver::count`] for each puzzle, in order.
    pub fn count_batch(&self, puzzles: &[Grid], limit: u64) -> Vec<u64> {
        counts(&counting(Puzzles::Givens(puzzles), limit).finish(self.backend), limit).collect()
    }

    /// As [`Solver::count_batch`], but overwrites `into`.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn count_batch_into(&self, puzzles: &[Grid], limit: u64, into: &mut [u64]) {
        assert_eq!(puzzles.len(), into.len(), "each puzzle needs one count");
        let findings = counting(Puzzles::Givens(puzzles), limit).finish(self.backend);
        into.iter_mut().zip(counts(&findings, limit)).for_each(|(slot, count)| *slot = count);
    }

    /// As [`Solver::count_batch`], for pencil marks.
    pub fn count_candidates(&self, puzzles: &[Candidates], limit: u64) -> Vec<u64> {
        counts(&counting(Puzzles::Candidates(puzzles), limit).finish(self.backend), limit).collect()
    }

    /// As [`Solver::count_batch`], but gives up some milliseconds after it is left with huge counts,
    /// so that the caller can spread the rest over threads, show progress, or stop.
    ///
    /// Ordinary puzzles, even the hardest, are all counted in one call. Where a call stops is the
    /// same on every back end, but depends on the batch and may change between releases.
    ///
    /// ```
    /// use ninefold::{Grid, Solver};
    ///
    /// let puzzle: Grid =
    ///     ".........1...........43.2..........6...5.9.........418....81.....2....5..4....3..".parse()?;
    /// let solver = Solver::new();
    /// let mut turn = solver.count_partly(&[puzzle], u64::MAX);
    /// let mut total = turn.counts[0];
    /// while !turn.unexplored.is_empty() {
    ///     let parts: Vec<_> = turn.unexplored.iter().map(|&(_, part)| part).collect();
    ///     turn = solver.count_candidates_partly(&parts, u64::MAX);
    ///     total += turn.counts.iter().sum::<u64>();
    /// }
    /// assert_eq!(total, 76_215);
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn count_partly(&self, puzzles: &[Grid], limit: u64) -> PartialCount {
        self.take_turn(counting(Puzzles::Givens(puzzles), limit), limit, ROUNDS_PER_TURN)
    }

    /// As [`Solver::count_partly`], for pencil marks. These can be far harder than givens, so it
    /// goes on for a tenth of a second or two after it is left with huge counts.
    pub fn count_marks_partly(&self, puzzles: &[Candidates], limit: u64) -> PartialCount {
        let search = counting(Puzzles::Candidates(puzzles), limit).with_pace(PACE_OF_MARKS);
        self.take_turn(search, limit, ROUNDS_PER_TURN_OF_MARKS)
    }

    /// As [`Solver::count_partly`], for the parts that it or [`Solver::count_marks_partly`] left.
    /// The limit applies to each by itself. Whole puzzles will do too, but hard ones are slow here.
    pub fn count_candidates_partly(&self, puzzles: &[Candidates], limit: u64) -> PartialCount {
        let search = counting(Puzzles::Candidates(puzzles), limit).of_parts();
        self.take_turn(search, limit, ROUNDS_PER_TURN)
    }

    /// The guesses that each puzzle takes to count to `limit`, in a lane of its own: a measure of
    /// the search, for benchmarks. It is the same on every back end, but may change between releases.
    pub fn guesses(&self, puzzles: &[Grid], limit: u64) -> Vec<u64> {
        let search =
            Search::<LockedCandidates>::new(Puzzles::Givens(puzzles), Goal::Measure(limit));
        search.finish(self.backend).iter().map(|finding| finding.guesses).collect()
    }

    fn take_turn(
        &self,
        mut search: Search<LockedCandidates>,
        limit: u64,
        rounds: u64,
    ) -> PartialCount {
        search.run(self.backend, rounds);
        let unexplored = if limit == 0 { Vec::new() } else { search.unexplored() };
        PartialCount { counts: counts(search.findings(), limit).collect(), unexplored }
    }
}

fn counting(puzzles: Puzzles<'_>, limit: u64) -> Search<'_, LockedCandidates> {
    Search::new(puzzles, Goal::Count(limit))
}

fn counts(findings: &[Finding], limit: u64) -> impl Iterator<Item = u64> {
    findings.iter().map(move |finding| finding.solutions.min(limit))
}
