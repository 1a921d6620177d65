//! Pencil marks: the candidates of each blank cell.

use super::step::Step;
use crate::grid::{Candidates, Cell, Digits, Unit};

/// The candidates of a puzzle that has a solution. A filled cell has none.
pub(super) struct Notes(Candidates);

impl Notes {
    /// A cell with one candidate is a given.
    pub fn new(marks: &Candidates) -> Self {
        let puzzle = marks.givens();
        let mut candidates = puzzle.candidates();
        candidates.0.iter_mut().zip(marks.0).for_each(|(open, allowed)| *open &= allowed);
        puzzle.givens().for_each(|cell| candidates.set(cell, Digits::NONE));
        Self(candidates)
    }

    /// Takes over candidates in which each single has left its peers.
    pub fn where_singles_stall(fixpoint: &Candidates) -> Self {
        Self(Candidates(
            fixpoint.0.map(|mask| if mask & mask.wrapping_sub(1) == 0 { 0 } else { mask }),
        ))
    }

    pub fn in_unit(&self, unit: Unit) -> [u16; 9] {
        unit.cells().map(|cell| self.get(cell).0)
    }

    /// The digits that have exactly one place in a unit.
    pub fn with_one_place(&self, unit: Unit) -> Digits {
        let (mut seen, mut repeated) = (Digits::NONE, Digits::NONE);
        for cell in unit.cells() {
            repeated |= seen & self.get(cell);
            seen |= self.get(cell);
        }
        seen - repeated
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
            self.remove(cell, Digits::of(digit));
        }
    }

    fn place(&mut self, cell: Cell, digit: u8) {
        self.0.set(cell, Digits::NONE);
        for peers in cell.units().map(Unit::cells) {
            peers.into_iter().for_each(|peer| self.remove(peer, Digits::of(digit)));
        }
    }

    pub fn remove(&mut self, cell: Cell, digits: Digits) {
        self.0.remove(cell, digits);
    }
}
