//! The mean guesses of the engine's search, in a form that is equal for isomorphs.

use std::array;

use crate::corpus::Isomorphism;
use crate::engine::Solver;
use crate::grid::Grid;

const ISOMORPHS: usize = 100;
/// Enough puzzles for their isomorphs to keep the lanes full.
pub(super) const PUZZLES_PER_TURN: usize = 16;

/// Each puzzle must have exactly one solution.
pub(super) fn mean_guesses(solver: &Solver, puzzles: &[Grid]) -> Vec<f64> {
    let disguises: [_; ISOMORPHS] = array::from_fn(|index| Isomorphism::seeded(0, index as u64));
    let forms = puzzles.iter().map(|puzzle| puzzle.canonical().unwrap_or(*puzzle));
    let isomorphs: Vec<Grid> = forms
        .flat_map(|form| disguises.iter().map(move |disguise| disguise.transform(&form)))
        .collect();
    let mean = |guesses: &[u64]| guesses.iter().sum::<u64>() as f64 / ISOMORPHS as f64;
    solver.guesses(&isomorphs, 2).chunks(ISOMORPHS).map(mean).collect()
}
