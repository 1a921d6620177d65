//! The searches that `check` and `solve` take, for puzzles in either form.

use super::backend::Backend;
use super::deepen::{Puzzle, deepen};
use super::search::{Goal, Puzzles, Search};
use super::triads::LockedCandidates;
use crate::grid::{Grid, Reason};

/// The options that choose a search. A puzzle with no solution gets no closer reason from it.
#[derive(Clone, Copy)]
pub(super) struct Demands {
    pub backend: Backend,
    pub smax: Option<u32>,
    pub unique: bool,
}

impl Demands {
    pub fn solve<P: Puzzle>(self, puzzles: &[P], outcomes: &mut [Result<Grid, Reason>]) {
        match self.smax {
            Some(smax) => self.solve_capped(puzzles, smax, outcomes),
            None => self.solve_uncapped(P::all(puzzles), outcomes),
        }
    }

    /// Whether each puzzle passes, which takes less than spelling out its solution.
    pub fn judge<P: Puzzle>(self, puzzles: &[P]) -> Vec<Result<(), Reason>> {
        match self.smax {
            Some(smax) => {
                let mut solutions = vec![Err(Reason::NoSolution); puzzles.len()];
                self.solve_capped(puzzles, smax, &mut solutions);
                solutions.iter().map(|outcome| outcome.map(drop)).collect()
            }
            None => self.tally(puzzles, if self.unique { 2 } else { 1 }).collect(),
        }
    }

    /// Whether each puzzle has exactly one solution among its first `limit`.
    fn tally<P: Puzzle>(
        self,
        puzzles: &[P],
        limit: u64,
    ) -> impl Iterator<Item = Result<(), Reason>> {
        let search = Search::<LockedCandidates>::new(P::all(puzzles), Goal::Count(limit));
        search
            .finish(self.backend)
            .into_iter()
            .map(move |finding| exactly_one(finding.solutions.min(limit)))
    }

    pub fn solve_uncapped(self, puzzles: Puzzles, outcomes: &mut [Result<Grid, Reason>]) {
        let goal = if self.unique { Goal::Only(outcomes) } else { Goal::First(outcomes) };
        let findings = Search::<LockedCandidates>::new(puzzles, goal).finish(self.backend);
        for (outcome, finding) in outcomes.iter_mut().zip(findings) {
            if let Err(reason) = exactly_one(finding.solutions) {
                *outcome = Err(reason);
            }
        }
    }

    fn solve_capped<P: Puzzle>(
        self,
        puzzles: &[P],
        smax: u32,
        outcomes: &mut [Result<Grid, Reason>],
    ) {
        deepen(self.backend, puzzles, smax, outcomes);
        if self.unique {
            for (outcome, uniqueness) in outcomes.iter_mut().zip(self.tally(puzzles, 2)) {
                *outcome = outcome.and_then(|solution| uniqueness.map(|()| solution));
            }
        }
    }
}

/// Finds solutions a few rounds at a time, as they are asked for.
pub(super) fn every_solution(backend: Backend, puzzles: Puzzles<'_>) -> impl Iterator<Item = Grid> {
    const ROUNDS_PER_TURN: u64 = 8;
    let mut search = Search::<LockedCandidates>::new(puzzles, Goal::Every(Vec::new()));
    let mut ended = false;
    let turns = std::iter::from_fn(move || {
        (!ended).then(|| {
            ended = search.run(backend, ROUNDS_PER_TURN);
            search.take_solutions()
        })
    });
    turns.flatten()
}

/// Passes a puzzle whose search found exactly one solution before it stopped.
fn exactly_one(solutions: u64) -> Result<(), Reason> {
    match solutions {
        0 => Err(Reason::NoSolution),
        1 => Ok(()),
        _ => Err(Reason::MultipleSolutions),
    }
}
