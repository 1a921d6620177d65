//! The shape of a grid's boxes, which gives its size.

use std::fmt;

use crate::grid::UnitKind;

/// The cells of the largest grid.
pub(super) const MOST_CELLS: usize = 256;

/// The rows and the columns of a box. Prints as the size of its grid, such as `6x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// That of standard Sudoku.
    pub const NINE: Self = Self { rows: 3, columns: 3 };

    /// For boxes of so many rows and columns. `None` unless each is from 2 to 4.
    pub fn of_box(rows: usize, columns: usize) -> Option<Self> {
        let is_known = [rows, columns].iter().all(|length| (2..=4).contains(length));
        is_known.then_some(Self { rows: rows as u8, columns: columns as u8 })
    }

    /// For a grid of so many rows, with boxes that are no taller than wide. `None` unless that is 4,
    /// 6, 8, 9, 12 or 16.
    pub fn of_side(side: usize) -> Option<Self> {
        Self::usual().find(|shape| shape.side() == side)
    }

    /// One for each size, from the smallest.
    #[doc(hidden)]
    pub fn usual() -> impl Iterator<Item = Self> + Clone {
        [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4)]
            .into_iter()
            .map(|(rows, columns)| Self { rows, columns })
    }

    /// The sides of those that are not 9x9.
    #[doc(hidden)]
    pub fn other_sides() -> impl Iterator<Item = usize> {
        Self::usual().filter(|&shape| shape != Self::NINE).map(Self::side)
    }

    /// The rows of a box.
    pub const fn box_rows(self) -> usize {
        self.rows as usize
    }

    /// The columns of a box.
    pub const fn box_columns(self) -> usize {
        self.columns as usize
    }

    /// The rows of the grid, which are as many as its columns, its boxes and its digits.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The cells of the grid.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// No puzzle with fewer clues has only one solution. For the larger sizes it is only a bound.
    #[doc(hidden)]
    pub fn fewest_clues(self) -> usize {
        match self.side() {
            4 => 4,
            6 => 8,
            8 => 14,
            9 => 17,
            side => side - 1,
        }
    }

    /// A bit for each digit.
    pub(super) const fn all_digits(self) -> u16 {
        u16::MAX >> (16 - self.side())
    }

    /// The positions of a cell's row, column and box among the [`Shape::units`].
    pub(super) fn units_of(self, cell: usize) -> [usize; 3] {
        let (side, row, column) = (self.side(), cell / self.side(), cell % self.side());
        let square = row / self.box_rows() * self.box_rows() + column / self.box_columns();
        [row, side + column, 2 * side + square]
    }

    /// The rows, then the columns, then the boxes, each with its number from 1.
    pub(super) fn units(self) -> impl Iterator<Item = (UnitKind, u8)> {
        let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box].into_iter();
        kinds.flat_map(move |kind| (1..=self.side() as u8).map(move |number| (kind, number)))
    }

    /// The cells of the unit at a position among the [`Shape::units`].
    pub(crate) fn cells_of(self, unit: usize) -> impl Iterator<Item = usize> + Clone {
        let (side, rows, columns, nth) =
            (self.side(), self.box_rows(), self.box_columns(), unit % self.side());
        (0..side).map(move |place| match unit / side {
            0 => nth * side + place,
            1 => place * side + nth,
            _ => {
                (nth / rows * rows + place / columns) * side
                    + nth % rows * columns
                    + place % columns
            }
        })
    }

    /// A cell's row and column, from 1.
    pub(crate) fn place_of(self, cell: usize) -> (u8, u8) {
        ((cell / self.side()) as u8 + 1, (cell % self.side()) as u8 + 1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

impl Shape {
    /// What the options for a size and for a box come to. The error names what is wrong with them.
    #[doc(hidden)]
    pub fn named(size: Option<&str>, of_box: Option<&str>) -> Result<Option<Self>, String> {
        let pair = |text: &str| {
            let (first, second) = text.split_once(['x', 'X']).unwrap_or((text, text));
            Some((first.parse::<usize>().ok()?, second.parse::<usize>().ok()?))
        };
        let sized = size.map(|text| {
            let shape = pair(text).filter(|(a, b)| a == b).and_then(|it| Self::of_side(it.0));
            shape.ok_or(format!("ninefold knows no size {text}, but only 4, 6, 8, 9, 12 and 16"))
        });
        let boxed = of_box.map(|text| {
            let shape = pair(text).and_then(|(rows, columns)| Self::of_box(rows, columns));
            shape.ok_or(format!("ninefold knows no box {text}; give its rows and columns, each from 2 to 4, as in 3x2"))
        });
        match (sized.transpose()?, boxed.transpose()?) {
            (Some(sized), Some(boxed)) if sized.side() != boxed.side() => {
                Err(format!("that box makes a grid of {boxed}, and the size is {sized}"))
            }
            (sized, boxed) => Ok(boxed.or(sized)),
        }
    }
}
