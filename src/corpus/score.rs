//! Partial credit for an answer.

use crate::engine::Solver;
use crate::grid::{Grid, Puzzle};

/// How near an answer comes to a puzzle's solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Score {
    /// The cells, of 81, in which it has the solution's digit. `None` with no solution to go by.
    pub cells_correct: Option<u8>,
    /// The same among the puzzle's blanks.
    pub blanks_correct: Option<u8>,
    /// How many blanks the puzzle has.
    pub blanks: u8,
    /// How many [`Grid::duplicates`] it has: one for each digit that a row, column or box repeats.
    pub conflicts: u8,
}

impl Score {
    /// Scores `answer` against a `solution` that is taken on trust.
    pub fn new(puzzle: &Grid, answer: &Grid, solution: Option<&Grid>) -> Self {
        let correct = |among: &Grid| {
            let cells = answer.cells().iter().zip(solution?.cells()).zip(among.cells());
            Some(
                cells
                    .map(|((own, right), given)| {
                        u8::from((own == right) & (*own > 0) & (*given == 0))
                    })
                    .sum(),
            )
        };
        Self {
            cells_correct: correct(&Grid::EMPTY),
            blanks_correct: correct(puzzle),
            blanks: 81 - puzzle.clues() as u8,
            conflicts: answer.repeated_digits().iter().map(|digits| digits.len() as u8).sum(),
        }
    }
}

impl<P: Puzzle> Solver<P> {
    /// Scores each answer against its puzzle's solution, if that has exactly one. No option but the
    /// back end applies. The blanks of pencil marks are the cells with other than one candidate.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn score_batch(&self, puzzles: &[P], answers: &[Grid]) -> Vec<Score> {
        assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
        let rows = puzzles.iter().zip(answers).zip(self.only_solutions(puzzles));
        rows.map(|((puzzle, answer), right)| {
            Score::new(&puzzle.to_givens(), answer, right.as_ref().ok())
        })
        .collect()
    }
}
