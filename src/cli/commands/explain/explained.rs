//! A sound record, explained.

use crate::{Candidates, Cell, Explanation, Grid, SeExplanation, Solver, Verdict};

use crate::cli::commands::judged::verdict_on;

pub(super) struct Explained<'a> {
    pub puzzle: &'a Grid,
    /// What the puzzle is only the givens of.
    pub marks: Option<&'a Candidates>,
    pub verdict: Verdict,
    pub explanation: Explanation,
    /// The steps on Sudoku Explainer's scale, which take the place of the others.
    pub scaled: Option<SeExplanation>,
}

impl<'a> Explained<'a> {
    pub fn new(
        solver: &Solver,
        puzzle: &'a Grid,
        marks: Option<&'a Candidates>,
        scaled: Option<SeExplanation>,
    ) -> Self {
        let explanation =
            marks.map_or_else(|| solver.explain(puzzle), |marks| solver.explain_marks(marks));
        let reason = if let Explanation::Unsolvable { reason, .. } = explanation {
            Some(reason)
        } else {
            None
        };
        Self { puzzle, marks, verdict: verdict_on(puzzle, reason), explanation, scaled }
    }
}

pub(super) fn differences([first, second]: &[Grid; 2]) -> Vec<Cell> {
    Cell::all().filter(|&cell| first[cell] != second[cell]).collect()
}
