//! Marks and houses, and the tables that lead from one to the other.

use std::ops::Range;

use super::bits::Bits;
use crate::grid::{CELLS, Cell, Grid, Unit};

pub(in crate::logic) const MARKS: usize = 9 * CELLS;
pub(in crate::logic) const HOUSES: usize = 4 * CELLS;
pub(in crate::logic) const ROWS: Range<usize> = 0..9;
pub(in crate::logic) const COLUMNS: Range<usize> = 9..18;
pub(in crate::logic) const BOXES: Range<usize> = 18..27;

/// Bit n stands for cell n.
pub(in crate::logic) type CellSet = u128;
/// A bit for each unit, and above those one for each digit.
pub(in crate::logic) type Changes = u64;

pub(in crate::logic) const fn change_of_digit(digit: usize) -> Changes {
    1 << (Unit::COUNT + digit)
}

/// One digit in one cell. They are ordered by cell, then by digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::logic) struct Mark(pub u16);

impl Mark {
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self((9 * cell + digit) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    pub const fn digit(self) -> usize {
        self.index() % 9
    }

    /// Its cell, box, row and column, each with the bit that it has there.
    #[inline(always)]
    pub fn houses(self) -> [(House, u16); 4] {
        TABLES.houses[self.index()]
    }

    /// What its removal changes.
    #[inline(always)]
    pub fn changes(self) -> Changes {
        TABLES.changes[self.index()]
    }

    pub fn is_in(self, grid: &Grid) -> bool {
        usize::from(grid.cells()[self.cell()]) == self.digit() + 1
    }

    /// As the public API has it, with a digit from 1.
    pub fn spelled(self) -> (Cell, u8) {
        (Cell::at(self.cell()), self.digit() as u8 + 1)
    }
}

/// Nine marks of which exactly one is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::logic) struct House(pub u16);

impl House {
    pub const fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    pub const fn of_digit(unit: usize, digit: usize) -> Self {
        Self((CELLS + 9 * unit + digit) as u16)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..HOUSES as u16).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// `None` for the house of a cell.
    pub fn unit(self) -> Option<usize> {
        self.index().checked_sub(CELLS).map(|index| index / 9)
    }

    /// The mark at the lowest of some positions.
    #[inline(always)]
    pub fn first(self, positions: u16) -> Mark {
        TABLES.marks[self.index()][positions.trailing_zeros() as usize % 16]
    }

    #[inline(always)]
    pub fn marks(self, positions: u16) -> impl Iterator<Item = Mark> + Clone {
        let marks = &TABLES.marks[self.index()];
        positions.bits().map(|position| marks[position])
    }
}

struct Tables {
    houses: [[(House, u16); 4]; MARKS],
    changes: [Changes; MARKS],
    /// Padded, so that any bit of a mask is in bounds.
    marks: [[Mark; 16]; HOUSES],
}

static TABLES: Tables = {
    let mut tables = Tables {
        houses: [[(House(0), 0); 4]; MARKS],
        changes: [0; MARKS],
        marks: [[Mark(0); 16]; HOUSES],
    };
    let mut index = 0;
    while index < MARKS {
        let (cell, digit) = (index / 9, index % 9);
        let [square, row, column] = units_of(cell);
        let [in_row, in_column, in_square] = Cell::at(cell).places();
        let seats = [
            (House::of_cell(cell), digit as u8),
            (House::of_digit(square, digit), in_square),
            (House::of_digit(row, digit), in_row),
            (House::of_digit(column, digit), in_column),
        ];
        let mut nth = 0;
        while nth < seats.len() {
            let (house, position) = seats[nth];
            tables.houses[index][nth] = (house, 1 << position);
            tables.marks[house.index()][position as usize] = Mark(index as u16);
            nth += 1;
        }
        tables.changes[index] = 1 << square | 1 << row | 1 << column | change_of_digit(digit);
        index += 1;
    }
    tables
};

/// A cell's box, row and column.
pub(in crate::logic) const fn units_of(cell: usize) -> [usize; 3] {
    let [row, column, square] = Cell::at(cell).units();
    [square.index(), row.index(), column.index()]
}

pub(in crate::logic) fn cells_of(unit: usize) -> [usize; 9] {
    Unit::at(unit).cells().map(Cell::index)
}

pub(in crate::logic) static UNIT_CELLS: [CellSet; Unit::COUNT] = {
    let (mut sets, mut nth) = ([0; Unit::COUNT], 0);
    while nth < 3 * CELLS {
        sets[units_of(nth / 3)[nth % 3]] |= 1 << (nth / 3);
        nth += 1;
    }
    sets
};

/// The other cells that each cell sees.
pub(in crate::logic) static PEERS: [CellSet; CELLS] = {
    let (mut peers, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let [square, row, column] = units_of(cell);
        peers[cell] = (UNIT_CELLS[square] | UNIT_CELLS[row] | UNIT_CELLS[column]) ^ 1 << cell;
        cell += 1;
    }
    peers
};

/// The peers of a cell that are `among` some: first in its box, then its row, then its column.
pub(in crate::logic) fn peers_in_order(
    cell: usize,
    among: CellSet,
) -> impl Iterator<Item = usize> + Clone {
    let [square, row, column] = units_of(cell).map(|unit| UNIT_CELLS[unit] & among & PEERS[cell]);
    square.bits().chain((row & !square).bits()).chain((column & !square).bits())
}
