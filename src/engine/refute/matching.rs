//! The matching test: can each cell of a unit have a digit of its own?
//!
//! It fails exactly if some cells have fewer digits between them than they need, or some digits
//! fewer cells. Singles see that only for one or two.

use crate::grid::{Candidates, Digits, Unit};

pub(super) fn has_crowded_unit(candidates: &Candidates) -> bool {
    Unit::all().any(|unit| {
        let cells = unit.cells().map(|cell| candidates.get(cell));
        let mut matching = Matching { cells, holders: [0; 10], free: Digits::ALL };
        !(0..9).all(|cell| matching.seat(cell, &mut { Digits::ALL }))
    })
}

struct Matching {
    cells: [Digits; 9],
    /// The cell that has each digit that is not free.
    holders: [usize; 10],
    free: Digits,
}

impl Matching {
    /// Gives a cell a free digit, or an `unasked` one whose holder can take another.
    fn seat(&mut self, cell: usize, unasked: &mut Digits) -> bool {
        if let Some(digit) = (self.cells[cell] & self.free).lowest() {
            self.free = self.free - Digits::of(digit);
            self.holders[usize::from(digit)] = cell;
            return true;
        }
        while let Some(digit) = (self.cells[cell] & *unasked).lowest() {
            *unasked = *unasked - Digits::of(digit);
            if self.seat(self.holders[usize::from(digit)], unasked) {
                self.holders[usize::from(digit)] = cell;
                return true;
            }
        }
        false
    }
}
