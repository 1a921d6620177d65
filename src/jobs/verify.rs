//! Grading answers, one by one and in groups.

use std::ops::AddAssign;

use crate::choice::choice;
use crate::{Grid, Mistake, Puzzle, Score, Solver};

choice! {
    /// A field of partial credit.
    pub enum Credit {
        /// How many of the 81 cells have the solution's digit.
        CellsCorrect = "cells_correct",
        /// How many of the puzzle's blanks have the solution's digit.
        BlanksCorrect = "blanks_correct",
        /// How many blanks the puzzle has.
        Blanks = "blanks",
        /// How many digits are repeated, counted once for each row, column or box that repeats them.
        Conflicts = "conflicts",
    }
}

/// An answer for each of some puzzles, and how to grade them.
pub struct Grading<'a> {
    /// A missing one is empty.
    pub answers: &'a [Grid],
    /// Whether the answer at an index is missing.
    pub is_missing: &'a dyn Fn(usize) -> bool,
    /// As for [`Solver::verify_replies`].
    pub accept_unsolvable: bool,
    /// Whether to work out partial credit.
    pub has_credit: bool,
    /// What that credit is given against, in place of each puzzle's one solution.
    pub gold: Option<&'a [Grid]>,
}

/// How one answer did.
#[derive(Clone, Copy)]
pub struct Graded {
    /// `None` if it is right.
    pub mistake: Option<Mistake>,
    /// Its partial credit, if that was asked for.
    pub score: Option<Score>,
}

impl Grading<'_> {
    /// Grades each answer, in order.
    pub fn grade<P: Puzzle>(&self, solver: &Solver<P>, puzzles: &[P]) -> Vec<Graded> {
        let Self { answers, is_missing, accept_unsolvable, has_credit, gold } = *self;
        let scores = match gold {
            _ if !has_credit => Vec::new(),
            Some(gold) => (puzzles.iter().zip(answers).zip(gold))
                .map(|((puzzle, answer), gold)| Score::new(&puzzle.to_givens(), answer, Some(gold)))
                .collect(),
            None => solver.score_batch(puzzles, answers),
        };
        let grades = solver.verify_with_gaps(puzzles, answers, is_missing, accept_unsolvable);
        let graded = |(nth, grade): (usize, Result<(), _>)| Graded {
            mistake: grade.err(),
            score: scores.get(nth).copied(),
        };
        grades.into_iter().enumerate().map(graded).collect()
    }
}

impl Graded {
    /// `None` if there is no solution to go by.
    pub fn credit(&self, credit: Credit) -> Option<u8> {
        let Score { cells_correct, blanks_correct, blanks, conflicts } = self.score?;
        [cells_correct, blanks_correct, Some(blanks), Some(conflicts)][credit as usize]
    }
}

/// How many are right, and of how many: whole answers, cells, and blanks. Cells count only in
/// the puzzles that have a solution to go by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accuracy(pub [[u64; 2]; 3]);

impl Accuracy {
    /// That of one answer.
    pub fn of(is_correct: bool, score: Option<Score>) -> Self {
        let credit = score.and_then(|score| {
            Some([[score.cells_correct?, 81], [score.blanks_correct?, score.blanks]])
        });
        let [cells, blanks] = credit.unwrap_or_default().map(|pair| pair.map(u64::from));
        Self([[is_correct.into(), 1], cells, blanks])
    }

    /// The names of the shares that are reported.
    pub fn shares(has_credit: bool) -> &'static [&'static str] {
        &["accuracy", "cell_accuracy", "blank_accuracy"][..if has_credit { 3 } else { 1 }]
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        let sums = self.0.as_flattened_mut().iter_mut();
        sums.zip(other.0.as_flattened()).for_each(|(sum, more)| *sum += more);
    }
}
