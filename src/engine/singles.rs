//! The kernel under `smax`: naked and hidden singles, and nothing stronger.
//!
//! A puzzle's depth is defined by these rules and this choice of cell, so neither may change.

use fearless_simd::prelude::*;

use super::board::Board;
use super::kernel::{Desk, Kernel, Standing, Untried};
use super::nine::{Nine, Place};
use super::vector::{Vector, total};
use crate::grid::{CELLS, Cell, Digits};

pub(super) struct Singles;

/// A key sorts cells by their number of candidates above two, then by their index in these bits.
const INDEX_BITS: u32 = 7;
/// A cell with one candidate wraps round to a key of at least this.
const FILLED: u16 = u16::MAX << INDEX_BITS;

impl Kernel for Singles {
    const TAKES_HELP: bool = false;

    #[inline(always)]
    fn advance<S: Simd, V: Vector<S>>(simd: S, desk: &mut Desk<V>) -> Standing<S, V> {
        let cells = &mut desk.cells;
        let none = V::splat(simd, 0);
        let before = total(cells);
        let mut broken = none;
        for nth in 0..9 {
            broken |= settle(cells, Place::square(nth / 3, nth % 3));
        }
        for row in 0..9 {
            broken |= settle(cells, Place::row(row));
        }
        for column in 0..9 {
            broken |= settle(cells, Place::column(column));
        }
        // Masks only shrink, and 81 x 511 fits in 16 bits: an equal total means no change.
        let stalled = total(cells).simd_eq(before);

        let (mut fewest, mut best) = (V::splat(simd, 9), V::splat(simd, u16::MAX));
        for (index, cell) in (0..).zip(cells.iter()) {
            let count = cell.count_ones();
            fewest = fewest.min(count);
            best = best.min(((count - 2) << INDEX_BITS) | index);
        }
        Standing {
            dead: broken.simd_ne(none) | fewest.simd_eq(none),
            solved: stalled & best.simd_ge(FILLED),
            stalled,
            guess_at: best & !FILLED,
            spare_guess: none,
        }
    }

    /// Tries each digit of a cell, in ascending order.
    #[inline(always)]
    fn split(board: &mut Board, lane: usize, cell: u16, untried: &mut impl Untried) {
        let cell = usize::from(cell);
        let mut digits = board.get(lane, cell);
        while let Some(highest) = digits.highest().filter(|_| !digits.0.is_power_of_two()) {
            let part = untried.push();
            board.save(lane, part);
            part.set(Cell::at(cell), Digits::of(highest));
            digits = digits - Digits::of(highest);
        }
        board.set(lane, cell, digits);
    }
}

/// Places a unit's singles. The result is not zero where the unit cannot be completed.
#[inline(always)]
fn settle<S: Simd, V: Vector<S>>(cells: &mut [V; CELLS], place: Place) -> V {
    let mut unit = Nine::read(cells, place);
    let spread = unit.place_hidden_singles();
    let singles = unit.naked_singles();
    let placed = singles.union();
    for nth in 0..9 {
        unit.cells[nth] = (unit.cells[nth] & !placed) | singles.cells[nth];
    }
    unit.write(cells, place);
    // A digit that is neither has no cell, or shares its only cell with another such.
    let lost = (placed | spread) ^ Digits::ALL.0;
    lost | (singles.sum() ^ placed)
}
