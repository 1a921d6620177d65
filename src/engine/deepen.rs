//! Iterative deepening: the search under `smax`.

use super::Backend;
use super::goal::Goal;
use super::search::Search;
use super::singles::Singles;
use crate::grid::Grid;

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
        let grids: Vec<Grid> = open.iter().map(|&index| puzzles[index]).collect();
        let mut search = Search::<Singles>::new(&grids, Goal::First).with_max_depth(depth);
        search.finish(backend);
        for ((&index, finding), &solution) in
            open.iter().zip(&search.findings).zip(&search.solutions)
        {
            if finding.solutions > 0 {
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
