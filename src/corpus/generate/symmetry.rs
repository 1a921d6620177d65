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
        let group_of = |first: Cell| -> Vec<Cell> {
            let next = |&cell: &Cell| Some(self.image(cell)).filter(|&image| image != first);
            successors(Some(first), next).collect()
        };
        // Each group is listed once, from its earliest cell.
        Cell::all().map(group_of).filter(|group| group.iter().min() == group.first()).collect()
    }

    fn image(self, cell: Cell) -> Cell {
        let (row, column) = (cell.index() / 9, cell.index() % 9);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (8 - row, 8 - column),
            Self::Rotate90 => (column, 8 - row),
            Self::Mirror => (row, 8 - column),
            Self::Flip => (8 - row, column),
            Self::Diagonal => (column, row),
        };
        Cell::at(9 * row + column)
    }
}
