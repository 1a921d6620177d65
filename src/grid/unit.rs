//! The geometry of a grid: cells, and the rows, columns and boxes that hold them.

use std::fmt;

/// The number of cells in a grid.
pub(crate) const CELLS: usize = 81;

/// A position in a grid. Prints as `row 5, column 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in a row and a column, each from 1 to 9. `None` for any other.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if let (1..=9, 1..=9) = (row, column) {
            Some(Self(9 * (row - 1) + column - 1))
        } else {
            None
        }
    }

    /// The cell at a position in reading order, from 0 to 80. `None` for any other.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < CELLS { Some(Self::at(index)) } else { None }
    }

    /// The position in reading order, from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 1 to 9.
    pub const fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The column, from 1 to 9.
    pub const fn column(self) -> u8 {
        self.0 % 9 + 1
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS).map(Self::at)
    }

    /// The cell's row, column and box.
    pub const fn units(self) -> [Unit; 3] {
        static UNITS: [[Unit; 3]; CELLS] = {
            let (mut units, mut cell) = ([[Unit(0); 3]; CELLS], 0);
            while cell < CELLS {
                let (row, column) = (cell as u8 / 9, cell as u8 % 9);
                units[cell] = [Unit(row), Unit(9 + column), Unit(18 + row / 3 * 3 + column / 3)];
                cell += 1;
            }
            units
        };
        UNITS[self.index()]
    }

    /// Where the cell stands among the nine of each of its [`Cell::units`].
    pub(crate) const fn places(self) -> [u8; 3] {
        let (row, column) = (self.0 / 9, self.0 % 9);
        [column, row, row % 3 * 3 + column % 3]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.column())
    }
}

/// A row, a column or a box. Prints as `row 3`, `column 2` or `Upper middle grid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

/// What a [`Unit`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum UnitKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in reading order.
    Box,
}

const BOX_NAMES: [&str; 9] = [
    "Upper left",
    "Upper middle",
    "Upper right",
    "Middle left",
    "Center",
    "Middle right",
    "Lower left",
    "Lower middle",
    "Lower right",
];

const UNIT_CELLS: [[Cell; 9]; Unit::COUNT] = {
    let mut cells = [[Cell(0); 9]; Unit::COUNT];
    let mut index = 0;
    while index < CELLS {
        let cell = Cell::at(index);
        let [row, column, square] = cell.units();
        cells[row.index()][index % 9] = cell;
        cells[column.index()][index / 9] = cell;
        cells[square.index()][index / 9 % 3 * 3 + index % 3] = cell;
        index += 1;
    }
    cells
};

impl Unit {
    pub(crate) const COUNT: usize = 27;

    /// The unit of a kind with a number from 1 to 9. `None` for any other.
    pub const fn new(kind: UnitKind, number: u8) -> Option<Self> {
        if let 1..=9 = number { Some(Self(9 * kind as u8 + number - 1)) } else { None }
    }

    /// Whether it is a row, a column or a box.
    pub const fn kind(self) -> UnitKind {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box][self.index() / 9]
    }

    /// Its number among the units of its kind, from 1 to 9.
    pub const fn number(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The unit's cells in reading order.
    pub const fn cells(self) -> [Cell; 9] {
        UNIT_CELLS[self.index()]
    }

    /// The rows, then the columns, then the boxes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// The position in [`Unit::all`].
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            UnitKind::Row => write!(f, "row {}", self.number()),
            UnitKind::Column => write!(f, "column {}", self.number()),
            UnitKind::Box => write!(f, "{} grid", BOX_NAMES[self.index() % 9]),
        }
    }
}
