//! A puzzle's depth: the nested guesses that the search under `smax` needs.

use crate::engine::{FEWEST_CLUES, Solver};
use crate::grid::{Candidates, Grid};

/// How far a puzzle with several solutions is deepened. The work grows exponentially with this,
/// and a sparse grid lies dozens of guesses deep.
const CAP_FOR_SEVERAL_SOLUTIONS: u32 = 8;

/// The depth of each puzzle, given its only solution. Singles may have narrowed it already.
///
/// Every other branch fails at any depth, so it is enough to count the guesses on the way there.
pub(crate) fn depths(
    solver: &Solver,
    mut puzzles: Vec<Candidates>,
    solutions: &[Grid],
) -> Vec<u32> {
    let mut depths = vec![0; puzzles.len()];
    let mut open: Vec<usize> = (0..puzzles.len()).collect();
    while !open.is_empty() {
        let mut kept = 0;
        for (nth, guess) in solver.apply_singles_and_choose(&mut puzzles).into_iter().enumerate() {
            let (index, Some(cell)) = (open[nth], guess) else { continue };
            depths[index] += 1;
            (open[kept], puzzles[kept]) = (index, puzzles[nth].with(cell, solutions[index][cell]));
            kept += 1;
        }
        open.truncate(kept);
        puzzles.truncate(kept);
    }
    depths
}

/// The depth of the shallowest solution of each puzzle, unless it lies beyond the cap.
pub(crate) fn capped_depths(solver: &Solver, puzzles: &[Grid]) -> Vec<Option<u32>> {
    let within_reach =
        |puzzle: &Grid| puzzle.clues() as u32 + CAP_FOR_SEVERAL_SOLUTIONS >= FEWEST_CLUES;
    let hopeful: Vec<Grid> = puzzles.iter().copied().filter(within_reach).collect();
    let mut depths = solver.lowest_caps(&hopeful, CAP_FOR_SEVERAL_SOLUTIONS).into_iter();
    puzzles.iter().map(|puzzle| if within_reach(puzzle) { depths.next()? } else { None }).collect()
}
