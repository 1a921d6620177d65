//! Taking clues out of puzzles while each keeps its one solution.

use crate::engine::Solver;
use crate::grid::{Cell, Digits, Grid, Unit};

/// A puzzle with one solution, and the digits given in each of its units.
#[derive(Clone, Copy)]
pub(super) struct Clues {
    pub grid: Grid,
    given: [Digits; Unit::COUNT],
}

impl Clues {
    pub fn new(grid: Grid) -> Self {
        Self { grid, given: grid.unit_digits() }
    }

    /// Blanks a given. True if it is then a single, so that no search need show it was redundant.
    pub fn remove(&mut self, cell: Cell) -> bool {
        let digit = self.grid[cell];
        self.grid.0[cell.index()] = 0;
        for unit in cell.units() {
            self.given[unit.index()] = self.given[unit.index()] - Digits::of(digit);
        }
        let is_only_place = |unit: Unit| {
            let fits =
                |&other: &Cell| (self.grid[other] == 0) & !self.seen_by(other).contains(digit);
            unit.cells().into_iter().filter(fits).count() == 1
        };
        self.seen_by(cell) | Digits::of(digit) == Digits::ALL
            || cell.units().into_iter().any(is_only_place)
    }

    fn seen_by(&self, cell: Cell) -> Digits {
        let [row, column, square] = cell.units().map(|unit| self.given[unit.index()]);
        row | column | square
    }
}

/// A puzzle that is losing its clues, a group at a time.
///
/// One pass is enough: a group that must stay is needed all the more once others have gone.
pub(super) struct Carving<'a> {
    clues: Clues,
    /// The groups of givens that are still to be tried, in order. No two share a cell.
    groups: std::vec::IntoIter<&'a [Cell]>,
    /// Carving ends once there are no more clues than this.
    target: usize,
    /// A group stays if fewer clues than this would be left.
    fewest: usize,
}

impl<'a> Carving<'a> {
    /// Will remove every group that can go from `puzzle`, which has one solution.
    pub fn new(puzzle: Grid, groups: Vec<&'a [Cell]>) -> Self {
        Self { clues: Clues::new(puzzle), groups: groups.into_iter(), target: 0, fewest: 0 }
    }

    /// Stops at `target` clues, or just under it, but never under `fewest`.
    pub fn stopping_at(self, target: usize, fewest: usize) -> Self {
        Self { target, fewest, ..self }
    }

    pub fn puzzle(&self) -> Grid {
        self.clues.grid
    }

    /// Removes the groups that plainly can go, and gives the puzzle without the next doubtful one.
    fn next_trial(&mut self) -> Option<Clues> {
        let mut count = self.clues.grid.clues();
        while count > self.target {
            let group = self.groups.next()?;
            if count < self.fewest + group.len() {
                continue;
            }
            let (mut trial, mut all_singles) = (self.clues, true);
            for &cell in group {
                all_singles &= trial.remove(cell);
            }
            if !all_singles {
                return Some(trial);
            }
            self.clues = trial;
            count -= group.len();
        }
        None
    }
}

/// Carves each puzzle to its end. A puzzle's trials depend on one another, so each wave through
/// the lanes takes one from every puzzle.
pub(super) fn carve(solver: &Solver, carvings: &mut [Carving]) {
    loop {
        let trials: Vec<_> = carvings
            .iter_mut()
            .filter_map(|carving| carving.next_trial().map(|trial| (carving, trial)))
            .collect();
        if trials.is_empty() {
            return;
        }
        let grids: Vec<_> = trials.iter().map(|(_, trial)| trial.grid).collect();
        for ((carving, trial), solutions) in trials.into_iter().zip(solver.count_batch(&grids, 2)) {
            if solutions == 1 {
                carving.clues = trial;
            }
        }
    }
}
