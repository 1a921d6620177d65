//! A step as the techniques find it: in bit sets, and described only if somebody asks.

use std::fmt;

use super::name::SeTechnique;
use super::scan::Scan;
use crate::grid::{Bits, Cell, CellSet, Constraint, Digits, Mark, Unit};
use crate::logic::board::Board;
use crate::logic::words::short_name;

/// A technique that is no chain. It gives its first step, if it has any.
pub(in crate::logic) type Finder = fn(&Board, &mut Scan) -> Option<Deduction>;

/// What a step rests on.
#[derive(Clone, Copy, Default)]
pub(in crate::logic) struct Pattern {
    pub units: u32,
    pub cells: CellSet,
    pub digits: u16,
}

impl Pattern {
    /// The marks that some constraints have left.
    pub fn of_constraints(
        board: &Board,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Self {
        constraints.into_iter().fold(Self::default(), |mut pattern, constraint| {
            pattern.units |= constraint.unit().map_or(0, |unit| 1 << unit);
            board.marks_in(constraint).fold(pattern, Self::with)
        })
    }

    pub fn of_cells(cells: CellSet, digits: u16) -> Self {
        Self { units: 0, cells, digits }
    }

    pub fn with(self, mark: Mark) -> Self {
        Self {
            cells: self.cells | 1 << mark.cell(),
            digits: self.digits | 1 << mark.digit(),
            ..self
        }
    }

    pub fn to_public(self) -> (Vec<Unit>, Vec<Cell>, Vec<u8>) {
        (
            self.units.bits().map(Unit::at).collect(),
            self.cells.bits().map(Cell::at).collect(),
            Digits(self.digits).iter().collect(),
        )
    }
}

pub(in crate::logic) struct Deduction {
    pub technique: SeTechnique,
    /// In tenths, as are all scores inside the ladder.
    pub score: u8,
    pub pattern: Pattern,
    pub placed: Option<Mark>,
    pub removed: Vec<Mark>,
    pub branches: Vec<Vec<ChainLink>>,
}

impl Deduction {
    pub fn placing(technique: SeTechnique, score: u8, pattern: Pattern, mark: Mark) -> Self {
        Self {
            technique,
            score,
            pattern,
            placed: Some(mark),
            removed: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// `None` if there is nothing to remove.
    pub fn removing(
        technique: SeTechnique,
        score: u8,
        pattern: Pattern,
        removed: Vec<Mark>,
    ) -> Option<Self> {
        let branches = Vec::new();
        (!removed.is_empty()).then_some(Self {
            technique,
            score,
            pattern,
            placed: None,
            removed,
            branches,
        })
    }

    /// Says whether it changed anything, which a step that was found along with others may not.
    pub fn apply(&mut self, board: &mut Board) -> bool {
        self.placed = self.placed.filter(|&mark| board.has(mark));
        self.removed.retain(|&mark| board.has(mark));
        self.placed.into_iter().for_each(|mark| board.place(mark));
        self.removed.iter().for_each(|&mark| board.remove(mark));
        self.placed.is_some() || !self.removed.is_empty()
    }

    /// What it removes, in reading order and as the public API has it.
    pub fn removals(&self) -> Vec<(Cell, u8)> {
        let mut removed: Vec<_> = self.removed.iter().map(|mark| mark.to_public()).collect();
        removed.sort_unstable();
        removed
    }
}

/// A statement in a chain, that a cell does or does not hold a digit. Prints as `r3c4=7` or `r3c4<>7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ChainLink {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: u8,
    /// Whether the cell holds the digit.
    pub holds: bool,
    /// The earlier links that it follows from, by their index in the branch. The assumption has none.
    pub causes: Vec<usize>,
    /// In nested chains, the technique by which it follows, unless the rules alone suffice.
    pub technique: Option<SeTechnique>,
}

impl fmt::Display for ChainLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", short_name(self.cell), if self.holds { "=" } else { "<>" }, self.digit)
    }
}
