//! Minimal puzzles: those that need every one of their clues.

use std::slice;

use super::carve::{Carving, carve};
use super::clues::Clues;
use super::swaps::Swaps;
use super::waves::{PUZZLES_AT_ONCE, trials_per_wave};
use crate::engine::{FEWEST_CLUES, Solver};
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
    let unique = puzzles
        .iter()
        .zip(&results)
        .filter_map(|(puzzle, result)| Some((puzzle, result.as_ref().ok()?)));
    let mut carvings: Vec<_> = unique
        .map(|(&puzzle, solution)| {
            Carving::new(
                puzzle,
                solution,
                puzzle.givens().map(|cell| slice::from_ref(&cells[cell.index()])).collect(),
            )
        })
        .collect();
    carve(solver, &mut carvings);
    for (result, carving) in results.iter_mut().flatten().zip(carvings) {
        *result = carving.puzzle();
    }
    results
}

/// Whether each puzzle, which has one solution, needs all its clues.
pub(crate) fn are_minimal(solver: &Solver, puzzles: &[Grid], solutions: &[Grid]) -> Vec<bool> {
    let mut minimal: Vec<_> =
        puzzles.iter().map(|puzzle| puzzle.clues() == FEWEST_CLUES as usize).collect();
    let mut open = Vec::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        if !minimal[index]
            && let Some(mut clues) = without_plain_spare_clue(puzzle)
        {
            minimal[index] = true;
            let doubtful = doubtful_clues(&mut clues, puzzle, &solutions[index]);
            open.push((index, clues, doubtful.into_iter()));
        }
    }
    let (mut owners, mut trials) = (Vec::new(), Vec::new());
    loop {
        open.retain(|&(index, ..)| minimal[index]);
        let width = trials_per_wave(open.len());
        for (index, clues, untried) in &mut open {
            untried.take(width).for_each(|cell| clues.pose_trial(cell, &mut trials));
            owners.resize(trials.len(), *index);
        }
        if trials.is_empty() {
            return minimal;
        }
        for (index, solutions) in owners.drain(..).zip(solver.count_candidates(&trials, 1)) {
            minimal[index] &= solutions > 0;
        }
        trials.clear();
    }
}

/// The clues of a puzzle, unless a single would put one of them back at once.
fn without_plain_spare_clue(puzzle: &Grid) -> Option<Clues> {
    let mut clues = Clues::new(*puzzle);
    for cell in puzzle.givens() {
        clues.remove(cell);
        if clues.is_single(cell) {
            return None;
        }
        clues.put_back(cell);
    }
    Some(clues)
}

/// The clues that no swap shows to be needed.
fn doubtful_clues(clues: &mut Clues, puzzle: &Grid, solution: &Grid) -> Vec<Cell> {
    let swaps = Swaps::of(solution);
    let is_doubtful = |&cell: &Cell| {
        clues.remove(cell);
        let is_needed = clues.allows_swap(cell, &swaps);
        clues.put_back(cell);
        !is_needed
    };
    puzzle.givens().filter(is_doubtful).collect()
}
