//! Pencil marks: the candidates of each blank cell.

use super::Step;
use crate::grid::{Candidates, Cell, Digits, Grid, Unit};

/// The candidates of a puzzle that has a solution. A filled cell has none.
pub(super) struct Notes(Candidates);

impl Notes {
    pub fn new(puzzle: &Grid) -> Self {
        let mut candidates = puzzle.candidates();
        puzzle.givens().for_each(|cell| candidates.set(cell, Digits::NONE));
        Self(candidates)
    }

    pub fn get(&self, cell: Cell) -> Digits {
        self.0.get(cell)
    }

    pub fn is_full(&self) -> bool {
        self.0 == Candidates::NONE
    }

    /// The digit of a blank cell that has one candidate.
    pub fn only_candidate(&self, cell: Cell) -> Option<u8> {
        self.get(cell).lowest().filter(|_| self.get(cell).0.is_power_of_two())
    }

    /// The candidates of any of `cells`.
    pub fn union(&self, cells: impl IntoIterator<Item = Cell>) -> Digits {
        cells.into_iter().fold(Digits::NONE, |union, cell| union | self.get(cell))
    }

    /// Each of `digits` that is a candidate in one of `cells`.
    pub fn marks(&self, cells: impl IntoIterator<Item = Cell>, digits: Digits) -> Vec<(Cell, u8)> {
        let marks_in =
            |cell: Cell| (self.get(cell) & digits).iter().map(move |digit| (cell, digit));
        cells
            .into_iter()
            .filter(|&cell| !(self.get(cell) & digits).is_empty())
            .flat_map(marks_in)
            .collect()
    }

    pub fn apply(&mut self, step: &Step) {
        if let Some((cell, digit)) = step.placed {
            self.place(cell, digit);
        }
        for &(cell, digit) in &step.removed {
            self.remove(cell, digit);
        }
    }

    /// Places naked singles until there is none, without the cost of describing each.
    pub fn place_naked_singles(&mut self) {
        let mut progress = true;
        while std::mem::take(&mut progress) {
            for cell in Cell::all() {
                if let Some(digit) = self.only_candidate(cell) {
                    self.place(cell, digit);
                    progress = true;
                }
            }
        }
    }

    fn place(&mut self, cell: Cell, digit: u8) {
        self.0.set(cell, Digits::NONE);
        for peers in cell.units().map(Unit::cells) {
            peers.into_iter().for_each(|peer| self.remove(peer, digit));
        }
    }

    fn remove(&mut self, cell: Cell, digit: u8) {
        self.0.remove(cell, Digits::of(digit));
    }
}
