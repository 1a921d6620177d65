//! The digits that each cell may still hold.

use std::fmt;

use super::cells::Grid;
use super::digits::Digits;
use super::unit::{CELLS, Cell};

/// The digits that each of the 81 cells may hold: pencil marks, or a part of a search.
///
/// Its solutions are the full grids that break no rule and take every digit from these. So a given
/// is a cell with one candidate, and a cell with none leaves no solution. It parses from and prints
/// to a line of 729 characters: nine for each cell, with `.` for a digit that is ruled out.
///
/// ```
/// use ninefold::{Candidates, Grid, Solver};
///
/// let two_solutions: Grid =
///     "349618572782359...651742389273895...195476238864231957527164893918523764436987125".parse()?;
/// let mut masks = *Candidates::from(two_solutions).masks();
/// masks[15] &= !(1 << 3); // Row 2, column 7 is not 4.
/// let narrowed = Candidates::from_masks(masks).unwrap();
/// let solver = Solver::new().of::<Candidates>();
/// assert_eq!(solver.count_batch(&[two_solutions.into(), narrowed], 9), [2, 1]);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Candidates(pub(crate) [u16; CELLS]);

impl Candidates {
    /// Every digit in every cell.
    pub const ALL: Self = Self([Digits::ALL.0; CELLS]);
    pub(crate) const NONE: Self = Self([0; CELLS]);

    /// Takes a mask for each cell in reading order, in which bit 0 stands for 1 and bit 8 for 9.
    /// `None` if a higher bit is set.
    pub fn from_masks(masks: [u16; 81]) -> Option<Self> {
        masks.iter().all(|&mask| mask <= Digits::ALL.0).then_some(Self(masks))
    }

    /// The masks, as [`Candidates::from_masks`] takes them.
    pub fn masks(&self) -> &[u16; 81] {
        &self.0
    }

    /// The candidates of a cell, in ascending order.
    pub fn digits(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        self.get(cell).iter()
    }

    /// The grid of the cells that have exactly one candidate.
    pub fn givens(&self) -> Grid {
        let digit = |mask: u16| mask.trailing_zeros() as u8 + 1;
        Grid(self.0.map(|mask| if mask.is_power_of_two() { digit(mask) } else { 0 }))
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> Digits {
        Digits(self.0[cell.index()])
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, cell: Cell, digits: Digits) {
        self.0[cell.index()] = digits.0;
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: Cell, digits: Digits) {
        self.0[cell.index()] &= !digits.0;
    }

    /// A copy with `digit` alone in `cell`.
    pub(crate) fn with(mut self, cell: Cell, digit: u8) -> Self {
        self.set(cell, Digits::of(digit));
        self
    }

    /// Allows what either allows, and so has every solution of both.
    pub(crate) fn union(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(mask, other)| *mask |= other);
        self
    }
}

/// Each given alone in its cell, and every digit in each blank. [`Grid::candidates`] has the same
/// solutions, and fewer digits.
impl From<Grid> for Candidates {
    fn from(grid: Grid) -> Self {
        const MASKS: [u16; 16] =
            [Digits::ALL.0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        Self(grid.0.map(|digit| MASKS[usize::from(digit) % MASKS.len()]))
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Candidates(")?;
        for cell in Cell::all() {
            f.write_str(if cell.index() == 0 { "" } else { "," })?;
            self.digits(cell).try_for_each(|digit| write!(f, "{digit}"))?;
        }
        f.write_str(")")
    }
}
