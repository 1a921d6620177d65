//! Which puzzles a model could take for one another.

use crate::choice::choice;
use crate::engine::Solver;
use crate::grid::{Grid, Reason};

choice! {
    /// What two puzzles must share, up to isomorphism, to be of one class.
    #[derive(Hash)]
    #[non_exhaustive]
    pub enum ClassBy {
        /// The givens, up to isomorphism.
        Puzzle = "puzzle",
        /// The one solution, up to isomorphism. A puzzle that has none, or several, goes by its givens.
        Solution = "solution",
    }
}

#[expect(clippy::derivable_impls, reason = "`choice!` takes no attribute on a value")]
impl Default for ClassBy {
    fn default() -> Self {
        Self::Puzzle
    }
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
