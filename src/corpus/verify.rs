//! Grading answers by the rules and the givens, so that any solution is correct.

use std::slice;

use crate::engine::{Solver, Verdict};
use crate::grid::{Cell, Grid, Reason};

/// What is wrong with an answer. Prints as the reason in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Mistake {
    /// It does not keep a given.
    #[error("answer changes the given at {cell}")]
    #[non_exhaustive]
    ChangesGiven {
        /// The first such cell.
        cell: Cell,
    },
    /// It keeps the givens, but repeats a digit.
    #[error("{reason}")]
    #[non_exhaustive]
    Repeats {
        /// The first of [`Grid::duplicates`].
        reason: Reason,
    },
    /// It breaks no rule, but is unfinished.
    #[error("answer is blank at {cell}")]
    #[non_exhaustive]
    LeavesBlank {
        /// The first blank.
        cell: Cell,
    },
    /// It is no grid, though the puzzle has a solution.
    #[error("answer is no grid, but the puzzle has a solution")]
    Solvable,
    /// It has a digit that the pencil marks of its cell rule out.
    #[error("answer has a digit that is ruled out at {cell}")]
    #[non_exhaustive]
    RuledOut {
        /// The first such cell.
        cell: Cell,
    },
    /// It is text in which no full grid was found.
    #[error("answer holds no full grid")]
    NoGrid,
}

impl Mistake {
    /// A word for programs, which never changes: `changed-given`, `duplicate`, `blank-cell`,
    /// `solvable`, `ruled-out` or `no-grid`.
    pub fn code(self) -> &'static str {
        match self {
            Self::ChangesGiven { .. } => "changed-given",
            Self::Repeats { reason } => reason.code(),
            Self::LeavesBlank { .. } => "blank-cell",
            Self::Solvable => "solvable",
            Self::RuledOut { .. } => "ruled-out",
            Self::NoGrid => "no-grid",
        }
    }
}

impl Solver {
    /// Says whether `answer` solves `puzzle`. No option but the back end applies.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong with it.
    pub fn verify(&self, puzzle: &Grid, answer: &Grid) -> Result<(), Mistake> {
        self.verify_batch(slice::from_ref(puzzle), slice::from_ref(answer))[0]
    }

    /// [`Solver::verify`] for each puzzle and its answer, in order.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn verify_batch(&self, puzzles: &[Grid], answers: &[Grid]) -> Vec<Result<(), Mistake>> {
        assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
        let verdicts = self.plain().with_rules_only(true).check_batch(answers);
        let pairs = puzzles.iter().zip(answers).zip(verdicts);
        pairs
            .map(|((puzzle, answer), verdict)| mistake(puzzle, answer, verdict).map_or(Ok(()), Err))
            .collect()
    }

    /// As [`Solver::verify_batch`], but an answer that is missing or has blanks claims that there is
    /// no solution, and is right exactly if there is none.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn verify_claims(
        &self,
        puzzles: &[Grid],
        answers: &[Option<Grid>],
    ) -> Vec<Result<(), Mistake>> {
        let grids: Vec<_> = answers.iter().map(|answer| answer.unwrap_or(Grid::EMPTY)).collect();
        let mut grades = self.verify_batch(puzzles, &grids);
        let claims: Vec<_> = (0..grids.len()).filter(|&index| !grids[index].is_full()).collect();
        let claimed: Vec<_> = claims.iter().map(|&index| puzzles[index]).collect();
        for (index, solutions) in claims.into_iter().zip(self.count_batch(&claimed, 1)) {
            if solutions == 0 {
                grades[index] = Ok(());
            } else if answers[index].is_none() {
                grades[index] = Err(Mistake::Solvable);
            }
        }
        grades
    }
}

/// `verdict` is on the answer by itself.
fn mistake(puzzle: &Grid, answer: &Grid, verdict: Verdict) -> Option<Mistake> {
    if !answer.extends(puzzle) {
        let changed = puzzle.givens().find(|&cell| answer[cell] != puzzle[cell]);
        return changed.map(|cell| Mistake::ChangesGiven { cell });
    }
    match verdict.reason() {
        Some(reason) => Some(Mistake::Repeats { reason }),
        None if verdict == Verdict::Solved => None,
        None => {
            Cell::all().find(|&cell| answer[cell] == 0).map(|cell| Mistake::LeavesBlank { cell })
        }
    }
}
