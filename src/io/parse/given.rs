//! What a record gives as its puzzle.

use super::damage::Damage;
use crate::engine::Solver;
use crate::grid::{CELLS, Candidates, Grid, is_cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    Grid(Grid),
    Marks(Candidates),
}

impl Given {
    /// What a field comes to if it starts with about nine characters for each cell.
    pub(super) fn marks(field: &[u8]) -> Option<Result<Self, Damage>> {
        const LENGTH: usize = 9 * CELLS;
        if field.len() < LENGTH - CELLS {
            return None;
        }
        let length = field.iter().take_while(|&&byte| is_cell(byte)).count();
        (length.abs_diff(LENGTH) < CELLS).then(|| {
            let text = field[..length].try_into().or(Err(Damage::MarksLength(length as u32)))?;
            Candidates::from_ascii(text).map(Self::Marks).ok_or(Damage::MisplacedMark)
        })
    }

    pub fn givens(self) -> Grid {
        match self {
            Self::Grid(grid) => grid,
            Self::Marks(marks) => marks.givens(),
        }
    }

    /// For a place where pencil marks will not do.
    pub fn grid(self) -> Result<Grid, Damage> {
        if let Self::Grid(grid) = self { Ok(grid) } else { Err(Damage::Marks) }
    }
}

/// Whether rows that a stray gap parts are one puzzle. The remains of two may well repeat no
/// digit, but they do not have exactly one solution.
pub(super) fn is_one_puzzle(grid: &Grid) -> bool {
    Solver::new().with_unique(true).check(grid).reason().is_none()
}
