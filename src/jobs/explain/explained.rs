//! Explaining puzzles by either list of techniques.

use std::slice;

use super::step::AnyStep;
use crate::cancel::Cancelled;
use crate::choice::choice;
use crate::grid::{Puzzle, Puzzles};
use crate::jobs::rate::with_rater;
use crate::run::Run;
use crate::{Candidates, Cell, Explanation, Grid, SeExplanation, Solver, Verdict};

choice! {
    /// The techniques that an explanation may use.
    pub enum Ladder {
        /// Singles, locked candidates, pairs and triples, and then guesses.
        Basic = "basic",
        /// Sudoku Explainer's techniques, with their scores and the links of chains.
        Se = "se",
    }
}

/// A puzzle, explained.
pub struct Explained {
    /// The puzzle's givens.
    pub givens: Grid,
    /// The puzzle, if it is pencil marks.
    pub marks: Option<Candidates>,
    /// Its steps, or why it has none.
    pub explanation: Explanation,
    /// The steps on Sudoku Explainer's scale, which take the place of the others.
    pub se: Option<SeExplanation>,
}

/// Explains each puzzle. The chains of one can take megabytes, so pass a few at a time.
pub fn explain<P: Puzzle>(
    run: &Run,
    solver: &Solver<P>,
    puzzles: &[P],
    ladder: Ladder,
) -> Result<Vec<Explained>, Cancelled> {
    let explain = |puzzle: &P| {
        let is_marks = matches!(P::all(slice::from_ref(puzzle)), Puzzles::Candidates(_));
        let (marks, explanation) = (is_marks.then(|| (*puzzle).into()), solver.explain(puzzle));
        let se = match ladder {
            Ladder::Basic => None,
            Ladder::Se => with_rater(run, solver, |rater| rater.explain(*puzzle))?,
        };
        Ok(Explained { givens: puzzle.to_givens(), marks, explanation, se })
    };
    let share = if ladder == Ladder::Se { 1 } else { 256 };
    run.map_ranges(puzzles.len(), share..=share, &|range| {
        puzzles[range].iter().map(explain).collect()
    })
}

impl Explained {
    /// What `check` says of the puzzle.
    pub fn verdict(&self) -> Verdict {
        match self.explanation {
            Explanation::Unsolvable { reason, .. } => reason.into(),
            _ => Verdict::on(self.givens.is_full(), None),
        }
    }

    /// The steps of whichever ladder it was explained by.
    pub(super) fn steps(&self) -> Vec<AnyStep> {
        match (&self.se, &self.explanation) {
            (Some(se), _) => se.steps.iter().map(Into::into).collect(),
            (_, Explanation::Solved { steps, .. }) => steps.iter().map(Into::into).collect(),
            _ => Vec::new(),
        }
    }

    /// The cells in which two of its solutions differ, if it has several.
    pub fn differences(&self) -> Vec<Cell> {
        let Explanation::Ambiguous { solutions: [first, second] } = &self.explanation else {
            return Vec::new();
        };
        Cell::all().filter(|&cell| first[cell] != second[cell]).collect()
    }
}
