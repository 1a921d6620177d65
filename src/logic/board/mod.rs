//! Pencil marks, kept so that every rule of Sudoku reads alike.
//!
//! A *mark* is one digit in one cell. A *house* is nine marks of which exactly one is true: the
//! digits of a cell, or a digit's places in a unit. Each mark is in four houses, and the board has
//! a bit set of the marks that each house has left. Here cells, units and digits count from 0.

mod bits;
mod houses;

pub(super) use self::bits::{Bits, has_one, has_several, size};
pub(super) use self::houses::{
    BOXES, COLUMNS, CellSet, Changes, HOUSES, House, MARKS, Mark, PEERS, ROWS, UNIT_CELLS,
    cells_of, change_of_digit, peers_in_order, units_of,
};
use crate::grid::CELLS;

#[derive(Clone)]
pub(super) struct Board {
    houses: [u16; HOUSES],
    /// What has lost a mark since [`Board::take_changes`].
    changes: Changes,
}

impl Board {
    /// Takes the candidates of each cell. A filled cell has none.
    pub fn new(cells: &[u16; CELLS]) -> Self {
        let mut houses = [0; HOUSES];
        for (cell, digits) in cells.iter().enumerate() {
            for digit in digits.bits() {
                for (house, bit) in Mark::new(cell, digit).houses() {
                    houses[house.index()] |= bit;
                }
            }
        }
        Self { houses, changes: Changes::MAX }
    }

    /// The marks that a house has left, by their position in it.
    #[inline(always)]
    pub fn left(&self, house: House) -> u16 {
        self.houses[house.index()]
    }

    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u16 {
        self.houses[cell]
    }

    /// Each digit's places in a unit.
    #[inline(always)]
    pub fn places_in(&self, unit: usize) -> &[u16; 9] {
        &self.houses[CELLS..].as_chunks().0[unit]
    }

    /// The cells that may hold a digit.
    pub fn places_of(&self, digit: usize) -> CellSet {
        ROWS.fold(0, |set, row| set | CellSet::from(self.places_in(row)[digit]) << (9 * row))
    }

    /// The cells whose number of candidates passes a test.
    pub fn cells_with(&self, is_wanted: impl Fn(usize) -> bool) -> CellSet {
        let row = |row: &[u16; 9]| {
            row.iter().rfold(0, |set, &digits| set << 1 | u16::from(is_wanted(size(digits))))
        };
        self.houses[..CELLS]
            .as_chunks()
            .0
            .iter()
            .rfold(0, |set, cells| set << 9 | CellSet::from(row(cells)))
    }

    /// How many cells of a unit are open.
    pub fn open_in(&self, unit: usize) -> usize {
        size(self.places_in(unit).iter().fold(0, |open, places| open | places))
    }

    pub fn is_full(&self) -> bool {
        self.houses[..CELLS].iter().fold(0, |any, digits| any | digits) == 0
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.digits(mark.cell()) & (1 << mark.digit()) != 0
    }

    /// Every mark, by cell and then by digit.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + '_ {
        (0..CELLS).flat_map(|cell| self.marks_in(House::of_cell(cell)))
    }

    pub fn mark_count(&self) -> usize {
        self.houses[..CELLS].iter().map(|&digits| size(digits)).sum()
    }

    pub fn marks_in(&self, house: House) -> impl Iterator<Item = Mark> + use<> {
        house.marks(self.left(house))
    }

    /// Each of `digits` that is a candidate in one of `cells`.
    pub fn marks_among(&self, cells: CellSet, digits: u16) -> Vec<Mark> {
        cells
            .bits()
            .flat_map(|cell| House::of_cell(cell).marks(self.digits(cell) & digits))
            .collect()
    }

    /// Removes a mark, which must be there.
    #[inline(always)]
    pub fn remove(&mut self, mark: Mark) {
        for (house, bit) in mark.houses() {
            self.houses[house.index()] &= !bit;
        }
        self.changes |= mark.changes();
    }

    /// Fills a cell, which empties the four houses of the mark.
    pub fn place(&mut self, mark: Mark) {
        for (house, _) in mark.houses() {
            self.marks_in(house).for_each(|rival| self.remove(rival));
        }
    }

    /// Places hidden singles, and naked ones if asked, until none is left.
    pub fn place_singles(&mut self, with_naked: bool) {
        let mut has_placed = true;
        while std::mem::take(&mut has_placed) {
            // A byte for each house, so that vectors find the singles and words skip the rest.
            let mut singles = [0; HOUSES.next_multiple_of(8)];
            singles
                .iter_mut()
                .zip(&self.houses)
                .for_each(|(single, &left)| *single = has_one(left).into());
            if !with_naked {
                singles[..CELLS].fill(0);
            }
            for (stretch, bytes) in singles.as_chunks::<8>().0.iter().enumerate() {
                for bit in u64::from_le_bytes(*bytes).bits() {
                    let house = House((8 * stretch + bit / 8) as u16);
                    if self.left(house) != 0 {
                        self.place(house.first(self.left(house)));
                        has_placed = true;
                    }
                }
            }
        }
    }

    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }
}
