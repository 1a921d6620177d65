//! Sudoku as an exact cover: 729 marks, and 324 needs that each take exactly one of nine marks.
//!
//! A mark is a digit in a cell. A need is a cell's for a digit, or a unit's for a certain digit.

use crate::grid::{CELLS, Cell};

pub(super) const MARKS: usize = 9 * CELLS;
pub(super) const NEEDS: usize = 4 * CELLS;

/// The four needs that each mark meets, each with the mark's bit among the nine of that need.
pub(super) static NEEDS_OF: [[(u16, u16); 4]; MARKS] = {
    let mut needs = [[(0, 0); 4]; MARKS];
    let mut mark = 0;
    while mark < MARKS {
        let (cell, digit) = (mark / 9, mark % 9);
        let (units, places) = (Cell::at(cell).units(), Cell::at(cell).places());
        needs[mark][0] = (cell as u16, 1 << digit);
        let mut nth = 0;
        while nth < 3 {
            needs[mark][nth + 1] =
                ((CELLS + 9 * units[nth].index() + digit) as u16, 1 << places[nth]);
            nth += 1;
        }
        mark += 1;
    }
    needs
};

/// The nine marks of each need.
pub(super) static MARKS_OF: [[u16; 9]; NEEDS] = {
    let mut marks = [[0; 9]; NEEDS];
    let mut nth = 0;
    while nth < 4 * MARKS {
        let (need, bit) = NEEDS_OF[nth / 4][nth % 4];
        marks[need as usize][bit.trailing_zeros() as usize] = (nth / 4) as u16;
        nth += 1;
    }
    marks
};

/// That a mark is placed, or that it is ruled out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Claim(u16);

impl Claim {
    pub const COUNT: usize = 2 * MARKS;

    pub fn placed(mark: u16) -> Self {
        Self(2 * mark)
    }

    pub fn ruled_out(mark: u16) -> Self {
        Self(2 * mark + 1)
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn mark(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}
