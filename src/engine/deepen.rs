//! Iterative deepening: the search under `smax`.

use super::backend::Backend;
use super::search::{Goal, Puzzles, Search};
use super::singles::Singles;
use crate::grid::{Grid, Reason};

/// No puzzle with fewer clues has only one solution (McGuire, Tugemann and Civario, 2012). So
/// singles cannot finish a grid until its clues and guesses add up to this.
pub(crate) const FEWEST_CLUES: u32 = 17;

/// Allows each puzzle no guess, then one nested guess, and so on up to `smax`.
///
/// A puzzle gets the first of its shallowest solutions. Without one, it has no solution if the
/// whole tree was searched, and has reached the cap if not. The result is the depth at which
/// each was searched last.
pub(super) fn deepen(
    backend: Backend,
    puzzles: &[Grid],
    smax: u32,
    outcomes: &mut [Result<Grid, Reason>],
) -> Vec<u32> {
    let capped = Err(Reason::CapReached { smax });
    outcomes.fill(capped);
    let mut depths = vec![0; puzzles.len()];
    let mut open: Vec<usize> = (0..puzzles.len()).collect();
    for depth in 0..=smax {
        // A depth that cannot solve could only show that there is no solution, as the next will.
        let is_due =
            |&index: &usize| depth == smax || puzzles[index].clues() as u32 + depth >= FEWEST_CLUES;
        let due: Vec<usize> = open.iter().copied().filter(is_due).collect();
        if due.len() == puzzles.len() {
            search_to(depth, backend, puzzles, outcomes);
        } else {
            let grids: Vec<Grid> = due.iter().map(|&index| puzzles[index]).collect();
            let mut found = vec![capped; due.len()];
            search_to(depth, backend, &grids, &mut found);
            due.into_iter().zip(found).for_each(|(index, outcome)| outcomes[index] = outcome);
        }
        open.iter().for_each(|&index| depths[index] = depth);
        open.retain(|&index| outcomes[index] == capped);
        if open.is_empty() {
            break;
        }
    }
    depths
}

/// Overwrites the outcome of each puzzle that so many nested guesses decide.
fn search_to(
    depth: u32,
    backend: Backend,
    puzzles: &[Grid],
    outcomes: &mut [Result<Grid, Reason>],
) {
    let search = Search::<Singles>::new(Puzzles::Givens(puzzles), Goal::First(outcomes));
    let findings = search.with_max_depth(depth).finish(backend);
    for (outcome, finding) in outcomes.iter_mut().zip(findings) {
        if finding.solutions == 0 && !finding.capped {
            *outcome = Err(Reason::NoSolution);
        }
    }
}
