//! Why a grid of any size fails.

use super::grid::SizedGrid;
use super::shape::MOST_CELLS;
use crate::grid::{Bits, Flaw, Reason, SizedReason};

fn reason(flaw: Flaw) -> Reason {
    Reason::Sized(SizedReason(flaw))
}

impl SizedGrid {
    /// Every repeated digit: in rows, then columns, then boxes, smallest unit and digit first.
    pub fn duplicates(&self) -> impl Iterator<Item = Reason> + '_ {
        let (shape, repeated) = (self.shape, self.unit_digits()[1]);
        let units = shape.units().enumerate().filter(move |_| self.as_nine().is_none());
        let own = units.flat_map(move |(at, unit)| {
            repeated[at].bits().map(|bit| bit as u8 + 1).map(move |digit| {
                let times =
                    shape.cells_of(at).filter(|&cell| self.cells[cell] == digit).count() as u8;
                reason(Flaw::Duplicate { unit, digit: self.symbol(digit), times })
            })
        });
        self.as_nine().into_iter().flat_map(|grid| grid.duplicates()).chain(own)
    }

    /// Whether another cell of one of its units has a cell's digit.
    #[cfg(feature = "io")]
    pub(crate) fn clashes(&self) -> impl Fn(usize) -> bool + '_ {
        let repeated = self.unit_digits()[1];
        move |cell| {
            let around =
                self.shape.units_of(cell).into_iter().fold(0, |all, it| all | repeated[it]);
            self.cells[cell].checked_sub(1).is_some_and(|bit| around >> bit & 1 == 1)
        }
    }

    /// The digits that each unit holds, and those that it repeats.
    pub(super) fn unit_digits(&self) -> [[u16; 3 * 16]; 2] {
        let [mut seen, mut repeated] = [[0; 3 * 16]; 2];
        for (cell, &digit) in self.cells().iter().enumerate().filter(|it| *it.1 != 0) {
            for unit in self.shape.units_of(cell) {
                repeated[unit] |= seen[unit] & 1 << (digit - 1);
                seen[unit] |= 1 << (digit - 1);
            }
        }
        [seen, repeated]
    }

    /// The most direct reason why there is no solution, for a grid that has none.
    pub(super) fn why_unsolvable(&self) -> Reason {
        let (shape, given, mut left) = (self.shape, self.unit_digits()[0], [0; MOST_CELLS]);
        self.candidates(&mut left);
        for cell in (0..shape.cells()).filter(|&cell| self.cells[cell] == 0) {
            shape.units_of(cell).into_iter().for_each(|unit| left[cell] &= !given[unit]);
        }
        let no_digit = || {
            let (row, column) =
                shape.place_of(left[..shape.cells()].iter().position(|&it| it == 0)?);
            Some(reason(Flaw::NoDigit { row, column }))
        };
        let no_place = |(at, unit)| {
            let lacking =
                shape.cells_of(at).fold(shape.all_digits(), |lacking, cell| lacking & !left[cell]);
            Some(reason(Flaw::NoPlace {
                unit,
                digit: self.symbol(lacking.bits().next()? as u8 + 1),
            }))
        };
        (self.duplicates().next().or_else(no_digit))
            .or_else(|| shape.units().enumerate().find_map(no_place))
            .unwrap_or(Reason::NoSolution)
    }
}
