//! A grid of any size, as its cells.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::alphabet::Alphabet;
use super::shape::{MOST_CELLS, Shape};
use crate::grid::{Grid, Symbol};

/// A grid of any size: its cells in reading order, each blank or a digit from 1 to its side.
///
/// It parses from text, in which its size and its alphabet are told from the content. It prints in
/// that alphabet, on one line or, with `{:#}`, a row to a line. Grids that differ only in their
/// alphabet are equal.
#[derive(Clone, Copy)]
pub struct SizedGrid {
    /// Those past its own are blank.
    pub(super) cells: [u8; MOST_CELLS],
    pub(super) shape: Shape,
    pub(super) alphabet: Alphabet,
    pub(super) is_lowercase: bool,
}

impl SizedGrid {
    /// The grid with no clue.
    pub const fn empty(shape: Shape) -> Self {
        Self { cells: [0; MOST_CELLS], shape, alphabet: Alphabet::Digits, is_lowercase: false }
    }

    /// Makes a grid of cells in reading order, 0 for a blank. `None` if they are too few or too many,
    /// or one is above the side.
    pub fn from_cells(shape: Shape, cells: &[u8]) -> Option<Self> {
        let fits =
            cells.len() == shape.cells() && cells.iter().all(|&it| usize::from(it) <= shape.side());
        fits.then(|| Self::empty(shape).with_cells(cells.iter().copied()))
    }

    /// The same grid, to be written in another alphabet.
    #[must_use]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// The shape of its boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What it is written in.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The cells in reading order, 0 for a blank.
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.shape.cells()]
    }

    /// How many cells hold a digit.
    pub fn clues(&self) -> usize {
        self.cells().iter().map(|&cell| usize::from(cell != 0)).sum()
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.cells().contains(&0)
    }

    /// Whether it has the size and every given of `puzzle`.
    pub fn extends(&self, puzzle: &Self) -> bool {
        let mut pairs = self.cells().iter().zip(puzzle.cells());
        self.shape.side() == puzzle.shape.side()
            && pairs.all(|(&cell, &given)| given == 0 || given == cell)
    }

    /// The same as a [`Grid`], if it is 9x9.
    pub fn as_nine(&self) -> Option<&Grid> {
        (self.shape == Shape::NINE).then(|| Grid::slice_from_bytes(self.cells())?.first())?
    }

    /// Other cells, in the same shape and alphabet. None may be above the side.
    #[doc(hidden)]
    #[must_use]
    pub fn with_cells(mut self, cells: impl IntoIterator<Item = u8>) -> Self {
        self.cells.iter_mut().zip(cells).for_each(|(own, cell)| *own = cell);
        self
    }

    /// Fills a mask for each cell: its digit, or every digit if it is blank.
    #[inline]
    pub(super) fn candidates(&self, masks: &mut [u16]) {
        let all = self.shape.all_digits();
        let mask = |cell: u8| if cell == 0 { all } else { 1 << ((cell - 1) % 16) };
        masks.iter_mut().zip(self.cells()).for_each(|(own, &cell)| *own = mask(cell));
    }

    pub(crate) fn symbol(&self, digit: u8) -> Symbol {
        let symbol = self.alphabet.written(digit);
        if self.is_lowercase { symbol.map(|it| it.to_ascii_lowercase()) } else { symbol }
    }

    /// Whether some digits take two characters, so that cells must be separated.
    #[doc(hidden)]
    pub fn has_numbers(&self) -> bool {
        self.alphabet == Alphabet::Numbers && self.shape.side() > 9
    }

    /// Appends some cells, with a space between them if `is_spaced` or if they need one. `blank` is
    /// a dot if it would read as a digit.
    #[doc(hidden)]
    pub fn push_cells(&self, out: &mut Vec<u8>, cells: &[u8], blank: u8, is_spaced: bool) {
        let blank = if self.alphabet.digit(blank) == 0 { blank } else { b'.' };
        for (nth, &cell) in cells.iter().enumerate() {
            let [tens, ones] = if cell == 0 { [b' ', blank] } else { self.symbol(cell) };
            out.extend((nth > 0 && (is_spaced || self.has_numbers())).then_some(b' '));
            out.extend((tens != b' ' || (is_spaced && self.has_numbers())).then_some(tens));
            out.push(ones);
        }
    }
}

impl From<Grid> for SizedGrid {
    fn from(grid: Grid) -> Self {
        Self::empty(Shape::NINE).with_cells(grid.0)
    }
}

impl PartialEq for SizedGrid {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.cells()) == (other.shape, other.cells())
    }
}

impl Eq for SizedGrid {}

impl Hash for SizedGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape, self.cells()).hash(state);
    }
}

impl fmt::Display for SizedGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, side) = (Vec::new(), self.shape.side());
        for row in self.cells().chunks(if f.alternate() { side } else { side * side }) {
            text.extend((!text.is_empty()).then_some(b'\n'));
            self.push_cells(&mut text, row, b'.', false);
        }
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for SizedGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SizedGrid({}x{} {self})", self.shape.box_rows(), self.shape.box_columns())
    }
}
