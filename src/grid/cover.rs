//! Sudoku as an exact cover, so that every rule reads alike.
//!
//! A *mark* is one digit in one cell. A *constraint* is nine marks of which exactly one is true:
//! the digits of a cell, or a digit's places in a unit. Each of the 729 marks is in four of the 324
//! constraints. Here cells, units and digits count from 0.

use std::ops::Not;

use super::bits::Bits;
use super::cells::Grid;
use super::peers::units_of;
use super::unit::{CELLS, Cell, Unit};

pub(crate) const MARKS: usize = 9 * CELLS;
pub(crate) const CONSTRAINTS: usize = 4 * CELLS;
pub(crate) const LITERALS: usize = 2 * MARKS;

/// A bit for each unit, and above those one for each digit.
pub(crate) type Changes = u64;

pub(crate) const fn change_of_digit(digit: usize) -> Changes {
    1 << (Unit::COUNT + digit)
}

/// One digit in one cell. They are ordered by cell, then by digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark(pub u16);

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
    pub fn constraints(self) -> [(Constraint, u16); 4] {
        TABLES.constraints[self.index()]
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
    pub fn to_public(self) -> (Cell, u8) {
        (Cell::at(self.cell()), self.digit() as u8 + 1)
    }
}

/// Nine marks of which exactly one is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Constraint(pub u16);

impl Constraint {
    pub const fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    pub const fn of_digit(unit: usize, digit: usize) -> Self {
        Self((CELLS + 9 * unit + digit) as u16)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..CONSTRAINTS as u16).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// `None` for the constraint of a cell.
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

/// The statement that a mark is true, or that it is false.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Literal(pub u16);

impl Literal {
    pub fn new(mark: Mark, holds: bool) -> Self {
        Self(mark.0 << 1 | u16::from(holds))
    }

    pub fn mark(self) -> Mark {
        Mark(self.0 >> 1)
    }

    pub fn holds(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

struct Tables {
    constraints: [[(Constraint, u16); 4]; MARKS],
    changes: [Changes; MARKS],
    /// Padded, so that any bit of a mask is in bounds.
    marks: [[Mark; 16]; CONSTRAINTS],
}

static TABLES: Tables = {
    let mut tables = Tables {
        constraints: [[(Constraint(0), 0); 4]; MARKS],
        changes: [0; MARKS],
        marks: [[Mark(0); 16]; CONSTRAINTS],
    };
    let mut index = 0;
    while index < MARKS {
        let (cell, digit) = (index / 9, index % 9);
        let [square, row, column] = units_of(cell);
        let [in_row, in_column, in_square] = Cell::at(cell).places();
        let seats = [
            (Constraint::of_cell(cell), digit as u8),
            (Constraint::of_digit(square, digit), in_square),
            (Constraint::of_digit(row, digit), in_row),
            (Constraint::of_digit(column, digit), in_column),
        ];
        let mut nth = 0;
        while nth < seats.len() {
            let (constraint, position) = seats[nth];
            tables.constraints[index][nth] = (constraint, 1 << position);
            tables.marks[constraint.index()][position as usize] = Mark(index as u16);
            nth += 1;
        }
        tables.changes[index] = 1 << square | 1 << row | 1 << column | change_of_digit(digit);
        index += 1;
    }
    tables
};
