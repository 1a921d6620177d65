//! A sound record, explained.

use ninefold::{Cell, Explanation, Grid, SeExplanation, Solver, Verdict};

use crate::cli::commands::judged::verdict_on;

pub(super) struct Explained<'a> {
    pub puzzle: &'a Grid,
    pub verdict: Verdict,
    pub explanation: Explanation,
    /// The steps on Sudoku Explainer's scale, which take the place of the others.
    pub scaled: Option<SeExplanation>,
}

impl<'a> Explained<'a> {
    pub fn new(solver: &Solver, puzzle: &'a Grid, scaled: Option<SeExplanation>) -> Self {
        let explanation = solver.explain(puzzle);
        let reason = if let Explanation::Unsolvable { reason, .. } = explanation {
            Some(reason)
        } else {
            None
        };
        Self { puzzle, verdict: verdict_on(puzzle, reason), explanation, scaled }
    }
}

pub(super) fn differences([first, second]: &[Grid; 2]) -> Vec<Cell> {
    Cell::all().filter(|&cell| first[cell] != second[cell]).collect()
}
