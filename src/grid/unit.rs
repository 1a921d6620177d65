//! The geometry of a grid: cells, and the rows, columns and boxes that hold them.

use std::fmt;

use super::CELLS;

/// A position in a grid. Prints as `row 5, column 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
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

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS).map(Self::at)
    }

    /// The cell's row, column and box.
    pub(crate) const fn units(self) -> [Unit; 3] {
        let (row, column) = (self.0 / 9, self.0 % 9);
        [Unit(row), Unit(9 + column), Unit(18 + row / 3 * 3 + column / 3)]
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

    /// The unit's cells in reading order.
    pub const fn cells(self) -> [Cell; 9] {
        UNIT_CELLS[self.index()]
    }

    /// The rows, then the columns, then the boxes.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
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
        let nth = self.index() % 9;
        match self.0 / 9 {
            0 => write!(f, "row {}", nth + 1),
            1 => write!(f, "column {}", nth + 1),
            _ => write!(f, "{} grid", BOX_NAMES[nth]),
        }
    }
}
