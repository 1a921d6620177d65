//! A puzzle in either of its forms: givens, or pencil marks.

use std::fmt::{Debug, Display};

use super::candidates::Candidates;
use super::cells::Grid;

/// A puzzle: a [`Grid`] of givens, or pencil marks as [`Candidates`]. No other type can be one.
///
/// In pencil marks, a cell with one candidate counts as a given. So a grid and its
/// [`Candidates::from`] have the same solutions, and get the same verdict.
pub trait Puzzle:
    Sealed + Copy + Debug + Display + Eq + From<Grid> + Into<Candidates> + Send + Sync + 'static
{
}

impl Puzzle for Grid {}
impl Puzzle for Candidates {}

/// What generic code needs of a puzzle. Other crates cannot name this, so they cannot implement it.
pub trait Sealed: Sized {
    #[doc(hidden)]
    fn all(puzzles: &[Self]) -> Puzzles<'_>;

    /// A grid keeps the cells that have one candidate.
    #[doc(hidden)]
    fn from_marks(marks: Candidates) -> Self;

    #[doc(hidden)]
    fn to_givens(&self) -> Grid;
}

impl Sealed for Grid {
    fn all(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Givens(puzzles)
    }

    fn from_marks(marks: Candidates) -> Self {
        marks.givens()
    }

    #[inline]
    fn to_givens(&self) -> Grid {
        *self
    }
}

impl Sealed for Candidates {
    fn all(puzzles: &[Self]) -> Puzzles<'_> {
        Puzzles::Candidates(puzzles)
    }

    fn from_marks(marks: Candidates) -> Self {
        marks
    }

    fn to_givens(&self) -> Grid {
        self.givens()
    }
}

/// A slice of puzzles in either form. A generic method turns its slice into this at once, so that
/// the work is compiled once, here, and with this crate's optimisation.
#[derive(Clone, Copy)]
pub enum Puzzles<'a> {
    Givens(&'a [Grid]),
    Candidates(&'a [Candidates]),
}

impl Puzzles<'_> {
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Givens(grids) => grids.len(),
            Self::Candidates(marks) => marks.len(),
        }
    }

    pub(crate) fn candidates(self, index: usize) -> Candidates {
        match self {
            Self::Givens(grids) => grids[index].into(),
            Self::Candidates(marks) => marks[index],
        }
    }
}
