//! Checking and solving.

use std::ops::RangeInclusive;

use crate::Verdict;
use crate::cancel::Cancelled;
use crate::engine::Solver;
use crate::grid::{Grid, Puzzle, Reason};
use crate::run::Run;

/// The puzzles that a thread takes at once: about a millisecond of easy ones.
pub(super) const SHARE: RangeInclusive<usize> = 8192..=8192;

impl Run {
    /// As [`Solver::check_batch`], on the run's threads.
    ///
    /// # Errors
    ///
    /// If the run was cancelled. That also ends the search on a single puzzle.
    pub fn check<P: Puzzle>(
        &self,
        solver: &Solver<P>,
        puzzles: &[P],
    ) -> Result<Vec<Verdict>, Cancelled> {
        let poll = &|| self.cancel_flag().check();
        self.map_ranges(puzzles.len(), SHARE, &|range| {
            let mut verdicts = vec![Verdict::Valid; range.len()];
            solver.options.check(P::all(&puzzles[range]), &mut verdicts, poll)?;
            Ok(verdicts)
        })
    }

    /// As [`Solver::solve_batch`], on the run's threads.
    ///
    /// # Errors
    ///
    /// If the run was cancelled. That also ends the search on a single puzzle.
    pub fn solve<P: Puzzle>(
        &self,
        solver: &Solver<P>,
        puzzles: &[P],
    ) -> Result<Vec<Result<Grid, Reason>>, Cancelled> {
        let poll = &|| self.cancel_flag().check();
        self.map_ranges(puzzles.len(), SHARE, &|range| {
            let mut outcomes = vec![Err(Reason::NoSolution); range.len()];
            solver.options.solve(P::all(&puzzles[range]), &mut outcomes, poll)?;
            Ok(outcomes)
        })
    }
}
