//! The geometry of a grid by index: which cells lie in a unit, and which see each other.

use std::ops::Range;

use super::bits::Bits;
use super::unit::{CELLS, Cell, Unit};

pub(crate) const ROWS: Range<usize> = 0..9;
pub(crate) const COLUMNS: Range<usize> = 9..18;
pub(crate) const BOXES: Range<usize> = 18..27;

/// Bit n stands for cell n.
pub(crate) type CellSet = u128;

/// A cell's box, row and column.
#[inline(always)]
pub(crate) const fn units_of(cell: usize) -> [usize; 3] {
    let [row, column, square] = Cell::at(cell).units();
    [square.index(), row.index(), column.index()]
}

#[inline(always)]
pub(crate) fn cells_of(unit: usize) -> [usize; 9] {
    Unit::at(unit).cells().map(Cell::index)
}

pub(crate) static UNIT_SETS: [CellSet; Unit::COUNT] = {
    let (mut sets, mut nth) = ([0; Unit::COUNT], 0);
    while nth < 3 * CELLS {
        sets[units_of(nth / 3)[nth % 3]] |= 1 << (nth / 3);
        nth += 1;
    }
    sets
};

/// The other cells that each cell sees.
pub(crate) static PEERS: [CellSet; CELLS] = {
    let (mut peers, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let [square, row, column] = units_of(cell);
        peers[cell] = (UNIT_SETS[square] | UNIT_SETS[row] | UNIT_SETS[column]) ^ 1 << cell;
        cell += 1;
    }
    peers
};

/// The peers of a cell that are `among` some: first in its box, then its row, then its column.
pub(crate) fn peers_in_order(cell: usize, among: CellSet) -> impl Iterator<Item = usize> + Clone {
    let [square, row, column] = units_of(cell).map(|unit| UNIT_SETS[unit] & among & PEERS[cell]);
    square.bits().chain((row & !square).bits()).chain((column & !square).bits())
}

/// The cells that see every one of some others.
pub(crate) fn common_peers(cells: CellSet) -> CellSet {
    cells.bits().fold(!0, |common, cell| common & PEERS[cell])
}
