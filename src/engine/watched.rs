//! Solving that can be stopped, since a high cap on a sparse grid may never end.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::deepen::Puzzle;
use super::marks::sharpened;
use super::outcomes::Demands;
use super::solver::Solver;
use crate::grid::{Candidates, Grid, Reason};

impl Solver {
    /// As [`Solver::solve_batch`], but under [a cap](Solver::with_smax) `watch` is called every few
    /// milliseconds. `None` if it ended the work.
    pub fn solve_watched(
        &self,
        puzzles: &[Grid],
        watch: impl Fn() -> ControlFlow<()>,
    ) -> Option<Vec<Result<Grid, Reason>>> {
        let mut outcomes = self.outcomes_watched(puzzles, &watch)?;
        self.sharpen_reasons(puzzles, &mut outcomes);
        Some(outcomes)
    }

    /// The same for pencil marks.
    pub fn solve_marks_watched(
        &self,
        puzzles: &[Candidates],
        watch: impl Fn() -> ControlFlow<()>,
    ) -> Option<Vec<Result<Grid, Reason>>> {
        Some(sharpened(puzzles, self.outcomes_watched(puzzles, &watch)?))
    }

    fn outcomes_watched<P: Puzzle>(
        &self,
        puzzles: &[P],
        watch: &dyn Fn() -> ControlFlow<()>,
    ) -> Option<Vec<Result<Grid, Reason>>> {
        let is_stopped = Cell::new(false);
        let watch = &|| {
            is_stopped.set(is_stopped.get() || watch().is_break());
            if is_stopped.get() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut outcomes = vec![Err(Reason::NoSolution); puzzles.len()];
        Demands { watch, ..self.demands() }.solve(puzzles, &mut outcomes);
        (!is_stopped.get()).then_some(outcomes)
    }
}
