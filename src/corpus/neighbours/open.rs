//! Sets of clues that are still to be tried.

use crate::grid::{CELLS, Candidates, Cell, Digits};

/// A digit in a cell.
pub(super) type Clue = (Cell, u8);

/// The clues that might yet leave a grid with one solution.
pub(super) struct Open {
    clues: Candidates,
    /// The cells before this one have none left.
    cursor: usize,
}

impl Open {
    /// The candidates of some cells.
    pub fn new(candidates: &Candidates, cells: impl Iterator<Item = Cell>) -> Self {
        let mut clues = Candidates::NONE;
        cells.for_each(|cell| clues.set(cell, candidates.get(cell)));
        Self { clues, cursor: 0 }
    }

    /// Takes out the first, to be tried.
    pub fn take(&mut self) -> Option<Clue> {
        while self.cursor < CELLS {
            let cell = Cell::at(self.cursor);
            if let Some(digit) = self.clues.get(cell).lowest() {
                self.clues.remove(cell, Digits::of(digit));
                return Some((cell, digit));
            }
            self.cursor += 1;
        }
        None
    }

    /// Drops the clues that would leave both of two solutions.
    #[inline]
    pub fn close(&mut self, agreement: &Agreement) {
        self.clues.0.iter_mut().zip(&agreement.0.0).for_each(|(open, agreed)| *open &= !agreed);
    }
}

/// The clues that two solutions have in common. No set of these can tell the two apart.
pub(super) struct Agreement(Candidates);

impl Agreement {
    pub fn new(mut union: Candidates) -> Self {
        for mask in &mut union.0 {
            *mask = if *mask & mask.wrapping_sub(1) == 0 { *mask } else { 0 };
        }
        Self(union)
    }

    pub fn digit(&self, cell: Cell) -> Option<u8> {
        self.0.get(cell).lowest()
    }
}
