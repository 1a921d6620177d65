//! The kernel under `smax`: naked and hidden singles, and nothing stronger.
//!
//! A puzzle's depth is defined by these rules and this choice of cell, so neither may change.

use fearless_simd::prelude::*;

use super::board::Board;
use super::kernel::{Branching, Kernel, Scratch, Untried, VectorStatus};
use super::nine::{Nine, Place};
use super::sites::SITES;
use super::vector::{Vector, total};
use crate::grid::{CELLS, Cell, Digits};

pub(super) struct Singles;

/// A key sorts cells by their number of candidates above two, then by their index in these bits.
const INDEX_BITS: u32 = 7;
/// A cell with one candidate wraps round to a key of at least this.
const FILLED: u16 = u16::MAX << INDEX_BITS;

impl Kernel for Singles {
    #[inline(always)]
    fn advance<S: Simd, V: Vector<S>>(simd: S, scratch: &mut Scratch<V>) -> VectorStatus<S, V> {
        let cells = &mut scratch.cells;
        let none = V::splat(simd, 0);
        let (Settled { broken, .. }, stalled) = settle_all::<true, S, V>(cells);

        let (mut fewest, mut best) = (V::splat(simd, 9), V::splat(simd, u16::MAX));
        for (index, cell) in (0..).zip(cells.iter()) {
            let count = cell.count_ones();
            fewest = fewest.min(count);
            best = best.min(((count - 2) << INDEX_BITS) | index);
        }
        VectorStatus {
            dead: broken.simd_ne(none) | fewest.simd_eq(none),
            solved: stalled & best.simd_ge(FILLED),
            stalled,
            guess_at: best & !FILLED,
            ..VectorStatus::busy(simd)
        }
    }
}

impl Branching for Singles {
    const TAKES_HELP: bool = false;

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

/// Singles for puzzles that have a solution, which spares the checks and the choice of a guess.
pub(super) struct Filling<const HIDDEN: bool>;

impl<const HIDDEN: bool> Kernel for Filling<HIDDEN> {
    #[inline(always)]
    fn advance<S: Simd, V: Vector<S>>(simd: S, scratch: &mut Scratch<V>) -> VectorStatus<S, V> {
        let (settled, stalled) = settle_all::<HIDDEN, S, V>(&mut scratch.cells);
        let solved = settled.placed.simd_eq(Digits::ALL.0);
        VectorStatus { solved, stalled, ..VectorStatus::busy(simd) }
    }
}

/// How some units stand.
struct Settled<V> {
    /// The digits that are alone in a cell of each.
    placed: V,
    /// Not zero where one cannot be completed.
    broken: V,
}

/// Settles the boxes, the rows and then the columns, which alone count for `placed`. Also gives the
/// lanes in which nothing changed.
#[inline(always)]
fn settle_all<const HIDDEN: bool, S: Simd, V: Vector<S>>(
    cells: &mut [V; CELLS],
) -> (Settled<V>, V::Mask) {
    let before = total(cells);
    let (mut placed, mut broken) =
        (V::splat(before.token(), Digits::ALL.0), V::splat(before.token(), 0));
    for site in &SITES {
        broken |= settle::<HIDDEN, S, V>(cells, site.place()).broken;
    }
    for row in 0..9 {
        broken |= settle::<HIDDEN, S, V>(cells, Place::row(row)).broken;
    }
    for column in 0..9 {
        let settled = settle::<HIDDEN, S, V>(cells, Place::column(column));
        placed &= settled.placed;
        broken |= settled.broken;
    }
    // Masks only shrink, and 81 x 511 fits in 16 bits: an equal total means no change.
    (Settled { placed, broken }, total(cells).simd_eq(before))
}

/// Places a unit's singles.
#[inline(always)]
fn settle<const HIDDEN: bool, S: Simd, V: Vector<S>>(
    cells: &mut [V; CELLS],
    place: Place,
) -> Settled<V> {
    let mut unit = Nine::read(cells, place);
    let spread = if HIDDEN { unit.place_hidden_singles() } else { unit.union() };
    let singles = unit.naked_singles();
    let placed = singles.union();
    for nth in 0..9 {
        unit.cells[nth] = (unit.cells[nth] & !placed) | singles.cells[nth];
    }
    unit.write(cells, place);
    // A digit that is neither has no cell, or shares its only cell with another such.
    let lost = (placed | spread) ^ Digits::ALL.0;
    Settled { placed, broken: lost | (singles.sum() ^ placed) }
}
