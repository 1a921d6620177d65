//! Random full grids, made without the engine so that a seed outlives any change to its search.

use crate::corpus::{Isomorphism, Random};
use crate::grid::{CELLS, Cell, Digits, Grid, Unit};

/// Any full grid can come out, and all the isomorphs of one are equally likely.
pub(super) fn random_full_grid(random: &mut Random) -> Grid {
    let mut filling = Filling { grid: Grid::EMPTY, given: [Digits::NONE; Unit::COUNT] };
    filling.fill_from(0, random);
    // Filling in reading order treats the first rows differently from the last.
    Isomorphism::random(random).apply(&filling.grid)
}

struct Filling {
    grid: Grid,
    given: [Digits; Unit::COUNT],
}

impl Filling {
    /// Fills the cells from `index` on, trying digits in random order. False if none fits.
    fn fill_from(&mut self, index: usize, random: &mut Random) -> bool {
        if index == CELLS {
            return true;
        }
        let units = Cell::at(index).units().map(Unit::index);
        let before = units.map(|unit| self.given[unit]);
        let mut untried = Digits::ALL - (before[0] | before[1] | before[2]);
        while let Some(digit) = random_digit(untried, random) {
            untried = untried - Digits::of(digit);
            self.grid.0[index] = digit;
            self.set_given(units, before.map(|given| given | Digits::of(digit)));
            if self.fill_from(index + 1, random) {
                return true;
            }
        }
        self.set_given(units, before);
        false
    }

    fn set_given(&mut self, units: [usize; 3], digits: [Digits; 3]) {
        for (unit, digits) in units.into_iter().zip(digits) {
            self.given[unit] = digits;
        }
    }
}

fn random_digit(digits: Digits, random: &mut Random) -> Option<u8> {
    let skipped = if digits.len() > 1 { random.below(digits.len()) } else { 0 };
    Digits((0..skipped).fold(digits.0, |rest, _| rest & (rest - 1))).lowest()
}
