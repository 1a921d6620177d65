//! Checking and solving pencil marks.

use std::slice;

use super::outcomes::every_solution;
use super::search::Puzzles;
use super::solver::Solver;
use super::verdict::Verdict;
use crate::grid::{Candidates, Grid, Reason};

impl Solver {
    /// As [`Solver::check_batch`], for pencil marks. Every option applies.
    ///
    /// A cell with one candidate counts as a given, so a grid's [`Candidates::from`] gets the
    /// verdict of that grid. A cell with none is [`Reason::NoDigit`], even with the rules only.
    ///
    /// ```
    /// use ninefold::{Candidates, Solver, Verdict};
    ///
    /// let open: Candidates = "123456789".repeat(81).parse()?;
    /// let stuck: Candidates = format!("{:.<729}", "123456789".repeat(80)).parse()?;
    /// let verdicts = Solver::new().check_marks(&[open, stuck]);
    /// assert_eq!(verdicts[0], Verdict::Valid);
    /// assert_eq!(verdicts[1].reason().unwrap().code(), "no-digit");
    /// # Ok::<(), ninefold::ParseCandidatesError>(())
    /// ```
    pub fn check_marks(&self, puzzles: &[Candidates]) -> Vec<Verdict> {
        let outcomes = if self.rules_only {
            puzzles.iter().map(|puzzle| puzzle.broken_rule().map_or(Ok(()), Err)).collect()
        } else {
            sharpened(puzzles, self.demands().judge(puzzles))
        };
        let verdict = |(outcome, puzzle): (Result<(), Reason>, &Candidates)| match outcome {
            Ok(()) if puzzle.masks().iter().all(|mask| mask.is_power_of_two()) => Verdict::Solved,
            Ok(()) => Verdict::Valid,
            Err(reason) => reason.into(),
        };
        outcomes.into_iter().zip(puzzles).map(verdict).collect()
    }

    /// As [`Solver::solve_batch`], for pencil marks, with the reasons of [`Solver::check_marks`].
    pub fn solve_marks(&self, puzzles: &[Candidates]) -> Vec<Result<Grid, Reason>> {
        let mut outcomes = vec![Err(Reason::NoSolution); puzzles.len()];
        self.demands().solve(puzzles, &mut outcomes);
        sharpened(puzzles, outcomes)
    }

    /// As [`Solver::solutions`], for pencil marks.
    pub fn solutions_of_marks<'a>(
        &self,
        puzzle: &'a Candidates,
    ) -> impl Iterator<Item = Grid> + use<'a> {
        every_solution(self.backend, Puzzles::Candidates(slice::from_ref(puzzle)))
    }
}

/// Replaces each bare "no solution" by what the marks show, if they show anything.
fn sharpened<T>(
    puzzles: &[Candidates],
    mut outcomes: Vec<Result<T, Reason>>,
) -> Vec<Result<T, Reason>> {
    for (puzzle, outcome) in puzzles.iter().zip(&mut outcomes) {
        if let Err(reason @ Reason::NoSolution) = outcome {
            *reason = puzzle.why_unsolvable();
        }
    }
    outcomes
}
