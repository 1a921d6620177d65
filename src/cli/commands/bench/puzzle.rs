//! What is timed: puzzles of givens, or of pencil marks.

use std::fmt::Display;

use crate::{Candidates, Cell, Grid, Isomorphism, Reason, Solver};

pub(super) trait Puzzle: Copy + Display + Sync {
    fn disguised(&self, change: &Isomorphism) -> Self;

    /// Whether a full grid keeps to it.
    fn allows(&self, grid: &Grid) -> bool;

    fn count(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64>;

    fn guesses(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64>;

    fn solve(solver: &Solver, puzzles: &[Self]) -> Vec<Result<Grid, Reason>>;
}

impl Puzzle for Grid {
    fn disguised(&self, change: &Isomorphism) -> Self {
        change.transform(self)
    }

    fn allows(&self, grid: &Grid) -> bool {
        grid.extends(self)
    }

    fn count(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64> {
        solver.count_batch(puzzles, limit)
    }

    fn guesses(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64> {
        solver.guesses(puzzles, limit)
    }

    fn solve(solver: &Solver, puzzles: &[Self]) -> Vec<Result<Grid, Reason>> {
        solver.solve_batch(puzzles)
    }
}

impl Puzzle for Candidates {
    fn disguised(&self, change: &Isomorphism) -> Self {
        change.transform(self)
    }

    fn allows(&self, grid: &Grid) -> bool {
        Cell::all().all(|cell| self.digits(cell).any(|digit| digit == grid[cell]))
    }

    fn count(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64> {
        solver.of().count_batch(puzzles, limit)
    }

    fn guesses(solver: &Solver, puzzles: &[Self], limit: u64) -> Vec<u64> {
        solver.of().guesses(puzzles, limit)
    }

    fn solve(solver: &Solver, puzzles: &[Self]) -> Vec<Result<Grid, Reason>> {
        solver.of().solve_batch(puzzles)
    }
}
