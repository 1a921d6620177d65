//! A grid, as its 81 cells.

use super::unit::{CELLS, Cell};

/// A 9x9 grid: 81 cells in reading order, each blank or a digit from 1 to 9.
///
/// A grid may break the rules; a [`Solver`](crate::Solver) says whether it does. It parses from
/// and prints to text, on one line or, with `{:#}`, on nine.
///
/// ```
/// use ninefold::Grid;
///
/// let line = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
/// let grid: Grid = line.parse()?;
/// assert_eq!(grid.clues(), 17);
/// assert_eq!(grid.to_string(), line);
/// assert_eq!(format!("{grid:#}").parse::<Grid>()?, grid);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
///
/// # Layout
///
/// A grid is exactly its [`Grid::cells`]: 81 bytes from 0 to 9, with no padding and an alignment
/// of 1. So a slice of grids is an `(N, 81)` array of bytes, and [`Grid::slice_from_bytes`] and
/// [`Grid::slice_as_bytes`] turn one into the other without a copy.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Grid(pub(crate) [u8; CELLS]);

impl Grid {
    /// The grid with no clue.
    pub const EMPTY: Self = Self([0; CELLS]);

    /// Makes a grid of cells in reading order, 0 for a blank. `None` if one is above 9.
    pub fn from_cells(cells: [u8; 81]) -> Option<Self> {
        cells.iter().all(|&cell| cell <= 9).then_some(Self(cells))
    }

    /// The cells in reading order, 0 for a blank.
    pub fn cells(&self) -> &[u8; 81] {
        &self.0
    }

    /// Views bytes as grids. `None` unless they are a multiple of 81, each from 0 to 9.
    pub fn slice_from_bytes(bytes: &[u8]) -> Option<&[Self]> {
        let (grids, []) = bytes.as_chunks::<CELLS>() else { return None };
        // The greatest is found without a branch, so with vectors.
        let are_cells = bytes.iter().fold(0, |greatest, &byte| byte.max(greatest)) <= 9;
        // SAFETY: a grid is a transparent wrapper of such an array, whose bytes were just checked.
        are_cells.then(|| unsafe { std::slice::from_raw_parts(grids.as_ptr().cast(), grids.len()) })
    }

    /// Views grids as their cells, 81 bytes each.
    pub fn slice_as_bytes(grids: &[Self]) -> &[u8] {
        // SAFETY: a grid is a transparent wrapper of 81 bytes.
        unsafe { std::slice::from_raw_parts(grids.as_ptr().cast(), size_of_val(grids)) }
    }

    /// How many cells hold a digit.
    pub fn clues(&self) -> usize {
        let clues: u8 = self.0.iter().map(|&cell| u8::from(cell != 0)).sum();
        clues.into()
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        // Sixteen cells are one comparison, and the first sixteen settle nearly every puzzle.
        let is_filled = |cells: &[u8]| cells.iter().fold(true, |all, &cell| all & (cell != 0));
        let (parts, last) = self.0.as_chunks::<16>();
        parts.iter().all(|part| is_filled(part)) && is_filled(last)
    }

    /// Whether it has every given of `puzzle`.
    pub fn extends(&self, puzzle: &Self) -> bool {
        let cells = self.0.iter().zip(&puzzle.0);
        cells.fold(true, |kept, (&cell, &given)| kept & ((given == 0) | (given == cell)))
    }

    /// The cells that hold a digit.
    pub(crate) fn givens(&self) -> impl Iterator<Item = Cell> + '_ {
        // Clues fall at random, so a branch for each cell would often be mispredicted.
        let (mut givens, mut count) = ([Cell::at(0); CELLS], 0);
        for cell in Cell::all() {
            givens[count] = cell;
            count += usize::from(self[cell] != 0);
        }
        givens.into_iter().take(count)
    }

    /// A copy with `digit` in `cell`; 0 blanks it.
    pub(crate) fn with(mut self, cell: Cell, digit: u8) -> Self {
        self.0[cell.index()] = digit;
        self
    }
}

impl std::ops::Index<Cell> for Grid {
    type Output = u8;

    fn index(&self, cell: Cell) -> &u8 {
        &self.0[cell.index()]
    }
}
