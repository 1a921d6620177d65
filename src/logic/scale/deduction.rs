//! A step as the techniques find it: in bit sets, and described only if somebody asks.

use super::score::SeScore;
use super::step::{ChainLink, SeStep};
use super::technique::SeTechnique;
use crate::grid::{Cell, Digits, Unit};
use crate::logic::board::{Bits, Board, CellSet, House, Mark};

/// What a step rests on.
#[derive(Clone, Copy, Default)]
pub(super) struct Basis {
    pub units: u32,
    pub cells: CellSet,
    pub digits: u16,
}

impl Basis {
    /// The marks that some houses have left.
    pub fn of_houses(board: &Board, houses: impl IntoIterator<Item = House>) -> Self {
        houses.into_iter().fold(Self::default(), |mut basis, house| {
            basis.units |= house.unit().map_or(0, |unit| 1 << unit);
            board.marks_in(house).fold(basis, Self::with)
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
}

pub(super) struct Deduction {
    pub technique: SeTechnique,
    /// In tenths, as are all scores inside the ladder.
    pub score: u8,
    pub basis: Basis,
    pub placed: Option<Mark>,
    pub removed: Vec<Mark>,
    pub branches: Vec<Vec<ChainLink>>,
}

impl Deduction {
    pub fn placing(technique: SeTechnique, score: u8, basis: Basis, mark: Mark) -> Self {
        Self {
            technique,
            score,
            basis,
            placed: Some(mark),
            removed: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// `None` if there is nothing to remove.
    pub fn removing(
        technique: SeTechnique,
        score: u8,
        basis: Basis,
        removed: Vec<Mark>,
    ) -> Option<Self> {
        let branches = Vec::new();
        (!removed.is_empty()).then_some(Self {
            technique,
            score,
            basis,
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

    pub fn into_step(mut self) -> SeStep {
        self.removed.sort_unstable();
        SeStep {
            technique: self.technique,
            score: SeScore(self.score),
            units: self.basis.units.bits().map(Unit::at).collect(),
            cells: self.basis.cells.bits().map(Cell::at).collect(),
            digits: Digits(self.basis.digits).iter().collect(),
            placed: self.placed.map(Mark::spelled),
            removed: self.removed.into_iter().map(Mark::spelled).collect(),
            branches: self.branches,
        }
    }
}
