//! Which puzzles a model could take for one another.

use crate::engine::Solver;
use crate::grid::{Grid, Reason};

/// What two puzzles must share, up to isomorphism, to be of one class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClassBy {
    /// Their givens.
    #[default]
    Puzzle,
    /// Their solution. A puzzle that has none, or several, goes by its givens.
    Solution,
}

impl Solver {
    /// For each puzzle, a canonical form that is equal exactly within its class. One that repeats
    /// a digit has its reason instead. No option but the back end applies.
    pub fn classes(&self, puzzles: &[Grid], by: ClassBy) -> Vec<Result<Grid, Reason>> {
        match by {
            ClassBy::Puzzle => puzzles.iter().map(Grid::canonical).collect(),
            ClassBy::Solution => {
                let solutions = self.only_solutions(puzzles);
                let pairs = solutions.into_iter().zip(puzzles);
                pairs.map(|(solution, &puzzle)| solution.unwrap_or(puzzle).canonical()).collect()
            }
        }
    }
}
