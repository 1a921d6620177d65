//! Minimal puzzles: those that need every one of their clues.

use std::slice;

use super::carve::{Carving, Clues, carve};
use super::{PUZZLES_AT_ONCE, trials_per_wave};
use crate::engine::Solver;
use crate::grid::{Cell, Grid, Reason};

impl Solver {
    /// Removes clues in reading order, each if the solution stays unique, so that no more can go.
    ///
    /// Another order might leave fewer. No option but the back end applies.
    ///
    /// # Errors
    ///
    /// Unless the puzzle has exactly one solution.
    pub fn minimize(&self, puzzle: &Grid) -> Result<Grid, Reason> {
        self.minimize_batch(slice::from_ref(puzzle))[0]
    }

    /// [`Solver::minimize`] for each puzzle, in order.
    pub fn minimize_batch(&self, puzzles: &[Grid]) -> Vec<Result<Grid, Reason>> {
        puzzles.chunks(PUZZLES_AT_ONCE).flat_map(|chunk| minimize_together(self, chunk)).collect()
    }
}

fn minimize_together(solver: &Solver, puzzles: &[Grid]) -> Vec<Result<Grid, Reason>> {
    let mut results = solver.plain().with_unique(true).solve_batch(puzzles);
    let cells: Vec<Cell> = Cell::all().collect();
    let unique = puzzles.iter().zip(&results).filter(|(_, result)| result.is_ok());
    let mut carvings: Vec<_> = unique
        .map(|(&puzzle, _)| {
            Carving::new(puzzle, cells.chunks(1).filter(|alone| puzzle[alone[0]] != 0).collect())
        })
        .collect();
    carve(solver, &mut carvings);
    for (result, carving) in results.iter_mut().flatten().zip(carvings) {
        *result = carving.puzzle();
    }
    results
}

/// Whether each puzzle, which has one solution, needs all its clues.
pub(super) fn are_minimal(solver: &Solver, puzzles: &[Grid]) -> Vec<bool> {
    let mut minimal: Vec<_> = puzzles.iter().map(|puzzle| !has_plain_spare_clue(puzzle)).collect();
    let mut untried: Vec<_> = puzzles.iter().map(Grid::givens).enumerate().collect();
    loop {
        untried.retain(|&(index, _)| minimal[index]);
        let width = trials_per_wave(untried.len());
        let (mut owners, mut trials) = (Vec::new(), Vec::new());
        for (index, givens) in &mut untried {
            trials.extend(givens.take(width).map(|cell| puzzles[*index].with(cell, 0)));
            owners.resize(trials.len(), *index);
        }
        if trials.is_empty() {
            return minimal;
        }
        for (index, solutions) in owners.into_iter().zip(solver.count_batch(&trials, 2)) {
            minimal[index] &= solutions > 1;
        }
    }
}

/// Whether a single would put some clue back at once.
fn has_plain_spare_clue(puzzle: &Grid) -> bool {
    let clues = Clues::new(*puzzle);
    puzzle.givens().any(|cell| {
        let mut trial = clues;
        trial.remove(cell)
    })
}
