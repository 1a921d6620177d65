//! Which puzzles a model could take for one another.

use crate::engine::Solver;
use crate::grid::{Grid, Reason};

/// What two puzzles must share, up to isomorphism, to be of one class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum By {
    /// Their givens.
    #[default]
    Puzzle,
    /// Their solution. A puzzle that has none, or several, goes by its givens.
    Solution,
}

impl Solver {
    /// For each puzzle, a canonical form that is equal exactly within its class. One that repeats
    /// a digit has its reason instead. No option but the back end applies.
    pub fn classes(&self, puzzles: &[Grid], by: By) -> Vec<Result<Grid, Reason>> {
        match by {
            By::Puzzle => puzzles.iter().map(Grid::canonical).collect(),
            By::Solution => {
                let solutions = self.plain().with_unique(true).solve_batch(puzzles);
                let pairs = solutions.into_iter().zip(puzzles);
                pairs.map(|(solution, &puzzle)| solution.unwrap_or(puzzle).canonical()).collect()
            }
        }
    }
}
