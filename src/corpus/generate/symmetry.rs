//! The symmetries that a generated puzzle's pattern of clues can have.

use std::iter::successors;

use crate::choice::choice;
use crate::grid::Cell;

choice! {
    /// A motion of the grid that takes clues to clues.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
    #[non_exhaustive]
    pub enum Symmetry {
        /// Any pattern.
        None = "none",
        /// A half turn.
        Rotate180 = "rotate180",
        /// A quarter turn.
        Rotate90 = "rotate90",
        /// Left to right.
        Mirror = "mirror",
        /// Top to bottom.
        Flip = "flip",
        /// Across the diagonal from the top left to the bottom right.
        Diagonal = "diagonal",
    }
}

impl Symmetry {
    /// The groups of cells that must be clues together or blank together.
    pub(super) fn groups(self) -> Vec<Vec<Cell>> {
        self.groups_in(9)
            .into_iter()
            .map(|group| group.into_iter().map(Cell::at).collect())
            .collect()
    }

    /// The same in a grid of any side, by their positions in reading order.
    pub(crate) fn groups_in(self, side: usize) -> Vec<Vec<usize>> {
        let group_of = |first: usize| -> Vec<usize> {
            let next = |&cell: &usize| Some(self.image(cell, side)).filter(|&image| image != first);
            successors(Some(first), next).collect()
        };
        // Each group is listed once, from its earliest cell.
        (0..side * side).map(group_of).filter(|group| group.iter().min() == group.first()).collect()
    }

    /// Whether the clues of a grid of any side have it.
    #[cfg(feature = "io")]
    pub(crate) fn holds_in(self, cells: &[u8], side: usize) -> bool {
        (0..cells.len()).all(|cell| (cells[cell] == 0) == (cells[self.image(cell, side)] == 0))
    }

    fn image(self, cell: usize, side: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        side * row + column
    }
}
