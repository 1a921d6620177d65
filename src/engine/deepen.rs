//! Iterative deepening: the search under `smax`.

use super::Backend;
use super::search::{Goal, Puzzles, Search};
use super::singles::Singles;
use crate::grid::{Grid, Reason};

/// No puzzle with fewer clues has only one solution (McGuire, Tugemann and Civario, 2012). So
/// singles cannot finish a grid until its clues and guesses add up to this.
pub(crate) const FEWEST_CLUES: u32 = 17;

/// How a capped search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deepened {
    /// `depth` nested guesses reach this solution, and fewer reach none.
    Solved { solution: Grid, depth: u32 },
    /// The whole tree was searched.
    Unsolvable,
    /// The cap left something untried.
    Capped,
}

/// Allows each puzzle no guess, then one nested guess, and so on up to `smax`.
pub(super) fn deepen(backend: Backend, puzzles: &[Grid], smax: u32) -> Vec<Deepened> {
    let mut outcomes = vec![Deepened::Capped; puzzles.len()];
    let mut open: Vec<usize> = (0..puzzles.len()).collect();
    for depth in 0..=smax {
        // A depth that cannot solve could only show that there is no solution, as the next will.
        let is_due =
            |&index: &usize| depth == smax || puzzles[index].clues() as u32 + depth >= FEWEST_CLUES;
        let due: Vec<usize> = open.iter().copied().filter(is_due).collect();
        let grids: Vec<Grid> = due.iter().map(|&index| puzzles[index]).collect();
        let mut solutions = vec![Err(Reason::NoSolution); grids.len()];
        let search = Search::<Singles>::new(Puzzles::Givens(&grids), Goal::First(&mut solutions));
        let findings = search.with_max_depth(depth).finish(backend);
        for ((index, finding), solution) in due.into_iter().zip(findings).zip(solutions) {
            if let Ok(solution) = solution {
                outcomes[index] = Deepened::Solved { solution, depth };
            } else if !finding.capped {
                outcomes[index] = Deepened::Unsolvable;
            }
        }
        open.retain(|&index| outcomes[index] == Deepened::Capped);
        if open.is_empty() {
            break;
        }
    }
    outcomes
}
