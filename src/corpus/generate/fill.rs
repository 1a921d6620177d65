//! Random full grids, made without the engine so that a seed outlives any change to its search.

use crate::corpus::isomorphism::Isomorphism;
use crate::corpus::random::Random;
use crate::grid::{CELLS, Cell, Digits, Grid, Unit};

/// Any full grid can come out, and all the isomorphs of one are equally likely.
pub(super) fn random_full_grid(random: &mut Random) -> Grid {
    // Filling in reading order treats the first rows differently from the last.
    let grid = fill(random);
    Isomorphism::random(random).transform(&grid)
}

/// Fills the cells in reading order, trying digits in random order and going back if none fits.
fn fill(random: &mut Random) -> Grid {
    let (mut grid, mut untried) = (Grid::EMPTY, [Digits::ALL; CELLS]);
    let mut given = [Digits::NONE; Unit::COUNT];
    let mut index = 0;
    loop {
        while untried[index].is_empty() {
            index -= 1;
            toggle(&mut given, index, grid.0[index]);
        }
        let digit = random_digit(untried[index], random);
        untried[index] = untried[index] - Digits::of(digit);
        grid.0[index] = digit;
        toggle(&mut given, index, digit);
        index += 1;
        if index == CELLS {
            return grid;
        }
        let [row, column, square] = Cell::at(index).units().map(|unit| given[unit.index()]);
        untried[index] = Digits::ALL - (row | column | square);
    }
}

#[inline(always)]
fn toggle(given: &mut [Digits; Unit::COUNT], index: usize, digit: u8) {
    for unit in Cell::at(index).units() {
        given[unit.index()].0 ^= Digits::of(digit).0;
    }
}

/// Draws no number if there is no choice.
#[inline(always)]
fn random_digit(digits: Digits, random: &mut Random) -> u8 {
    /// The digits of each set, in ascending order.
    static MEMBERS: [[u8; 9]; 512] = {
        let (mut members, mut nth) = ([[0; 9]; 512], 0);
        while nth < 9 * members.len() {
            let (mask, bit) = (nth / 9, nth % 9);
            if mask >> bit & 1 == 1 {
                members[mask][(mask % (1 << bit)).count_ones() as usize] = bit as u8 + 1;
            }
            nth += 1;
        }
        members
    };
    let skipped = if digits.len() > 1 { random.below(digits.len()) } else { 0 };
    MEMBERS[usize::from(digits.0)][skipped]
}
