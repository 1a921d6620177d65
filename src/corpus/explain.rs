//! How a puzzle is solved, or why it cannot be.

use std::slice;

use super::random::Random;
use crate::engine::Solver;
use crate::grid::{Cell, Grid, Puzzle, Puzzles, Reason};
use crate::logic::{Step, basic};

/// What [`Solver::explain`] says of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Explanation {
    /// The puzzle has exactly one solution.
    Solved {
        /// The way there, each step by the easiest technique that helps. Empty for a full grid.
        steps: Vec<Step>,
        /// The solution.
        solution: Grid,
    },
    /// The puzzle has no solution.
    Unsolvable {
        /// The reason that [`Solver::check`] gives.
        reason: Reason,
        /// Givens that have no solution by themselves, but have one without any one of them, in
        /// reading order. The set is small, though not always the smallest.
        conflict: Vec<Cell>,
        /// Every given whose removal alone leaves exactly one solution, in reading order.
        likely_typos: Vec<Cell>,
    },
    /// The puzzle has several solutions.
    Ambiguous {
        /// Two of them. Which two may change between releases.
        solutions: [Grid; 2],
    },
}

impl<P: Puzzle> Solver<P> {
    /// Explains a puzzle in terms that a person can check. No option but the back end applies.
    ///
    /// Pencil marks that have no solution get only their reason, with no conflict and no typos.
    ///
    /// ```
    /// use ninefold::{Explanation, Grid, Solver};
    ///
    /// let puzzle: Grid =
    ///     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
    /// let Explanation::Solved { steps, .. } = Solver::new().explain(&puzzle) else { panic!() };
    /// assert_eq!(steps.len(), 64);
    /// assert_eq!(steps[0].technique.to_string(), "hidden-single");
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn explain(&self, puzzle: &P) -> Explanation {
        let mut solutions = self.solutions(puzzle).fuse();
        match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => Explanation::Ambiguous { solutions: [first, second] },
            (Some(solution), None) => {
                Explanation::Solved { steps: basic::steps(&(*puzzle).into(), &solution), solution }
            }
            (None, _) => {
                let reason = self.plain().solve(puzzle).err().unwrap_or(Reason::NoSolution);
                let (conflict, likely_typos) = match P::all(slice::from_ref(puzzle)) {
                    Puzzles::Givens([grid]) => {
                        (conflict(&self.of(), grid, reason), likely_typos(&self.of(), grid))
                    }
                    _ => Default::default(),
                };
                Explanation::Unsolvable { reason, conflict, likely_typos }
            }
        }
    }
}

fn likely_typos(solver: &Solver, puzzle: &Grid) -> Vec<Cell> {
    let trials: Vec<_> = puzzle.givens().map(|cell| puzzle.with(cell, 0)).collect();
    let counts = puzzle.givens().zip(solver.count_batch(&trials, 2));
    counts.filter_map(|(cell, solutions)| (solutions == 1).then_some(cell)).collect()
}

/// Drops each given in turn if the rest still have no solution. What is left depends on the order,
/// so several orders run side by side, and the smallest result wins.
fn conflict(solver: &Solver, puzzle: &Grid, reason: Reason) -> Vec<Cell> {
    const ORDERS: u64 = 8;
    if let Reason::Duplicate { unit, digit, .. } = reason {
        return unit.cells().into_iter().filter(|&cell| puzzle[cell] == digit).take(2).collect();
    }
    let orders: Vec<_> = (0..ORDERS).map(|index| dropping_order(puzzle, reason, index)).collect();
    let mut conflicts = vec![*puzzle; orders.len()];
    for nth in 0..puzzle.clues() {
        let trials: Vec<_> =
            conflicts.iter().zip(&orders).map(|(grid, order)| grid.with(order[nth], 0)).collect();
        let outcomes = trials.iter().zip(solver.count_batch(&trials, 1));
        for (conflict, (trial, solutions)) in conflicts.iter_mut().zip(outcomes) {
            if solutions == 0 {
                *conflict = *trial;
            }
        }
    }
    conflicts.into_iter().min_by_key(Grid::clues).unwrap_or(*puzzle).givens().collect()
}

/// The givens in the `index`th of some fixed random orders, but last those that `reason` rests on.
fn dropping_order(puzzle: &Grid, reason: Reason, index: u64) -> Vec<Cell> {
    let mut givens: Vec<_> = puzzle.givens().collect();
    Random::new(0, index).shuffle(&mut givens);
    givens.sort_by_key(|&given| match reason {
        Reason::NoDigit { cell } => given.units().iter().any(|unit| cell.units().contains(unit)),
        Reason::NoPlace { unit, digit } => puzzle[given] == digit || given.units().contains(&unit),
        _ => false,
    });
    givens
}
