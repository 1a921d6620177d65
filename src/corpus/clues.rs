//! A puzzle whose clues come and go, and what it takes to tell if one was needed.

use super::swaps::Swaps;
use super::waves::Waves;
use crate::grid::{CELLS, Candidates, Cell, Digits, Grid, Unit};

/// A bit for each of the nine places of a unit, or for each of nine units of a kind.
type NineBits = u16;

/// Each of three bits, three times over.
const TRIPLED: [NineBits; 8] = [0, 0o7, 0o70, 0o77, 0o700, 0o707, 0o770, 0o777];

/// The bits that a clue in some cell sets.
#[derive(Clone, Copy)]
struct Footprint {
    units: [Unit; 3],
    places: [NineBits; 3],
    holders: u32,
}

static FOOTPRINTS: [Footprint; CELLS] = {
    let mut all = [Footprint { units: [Unit::at(0); 3], places: [0; 3], holders: 0 }; CELLS];
    let mut index = 0;
    while index < 3 * CELLS {
        let (cell, nth) = (Cell::at(index / 3), index % 3);
        let footprint = &mut all[cell.index()];
        footprint.units = cell.units();
        footprint.places[nth] = 1 << cell.places()[nth];
        footprint.holders |= 1 << cell.units()[nth].index();
        index += 1;
    }
    all
};

/// Some of the clues of a puzzle that breaks no rule.
pub(super) struct Clues {
    whole: Grid,
    count: usize,
    candidates: Candidates,
    /// For each unit: the places that hold a clue, and the digits of those.
    places: [NineBits; Unit::COUNT],
    given: [Digits; Unit::COUNT],
    /// For each digit: a bit for each unit that holds it.
    holders: [u32; 10],
}

impl Clues {
    pub fn new(whole: Grid) -> Self {
        let mut clues = Self {
            whole,
            count: 0,
            candidates: Candidates::ALL,
            places: [0; Unit::COUNT],
            given: [Digits::NONE; Unit::COUNT],
            holders: [0; 10],
        };
        whole.givens().for_each(|cell| clues.put_back(cell));
        clues
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn grid(&self) -> Grid {
        let mut grid = self.whole;
        for (digit, &mask) in grid.0.iter_mut().zip(self.candidates.masks()) {
            *digit *= u8::from(mask != Digits::ALL.0);
        }
        grid
    }

    pub fn remove(&mut self, cell: Cell) {
        self.toggle(cell);
        self.candidates.set(cell, Digits::ALL);
        self.count -= 1;
    }

    pub fn put_back(&mut self, cell: Cell) {
        self.toggle(cell);
        self.candidates.set(cell, Digits::of(self.whole[cell]));
        self.count += 1;
    }

    /// Whether a single would put a removed clue straight back, so that no search need try.
    pub fn is_single(&self, cell: Cell) -> bool {
        let digit = self.whole[cell];
        let units @ [row, column, square] = cell.units().map(Unit::index);
        if self.given[row] | self.given[column] | self.given[square] | Digits::of(digit)
            == Digits::ALL
        {
            return true;
        }

        let holders = self.holders[usize::from(digit)];
        let [rows, columns, squares] =
            [0, 9, 18].map(|first| (holders >> first) as NineBits & 0o777);
        let (band, stack) = (row / 3, (column - 9) / 3);
        let three = |bits: NineBits, nth: usize| (bits >> (3 * nth)) & 0o7;
        let barred = [
            columns | TRIPLED[usize::from(three(squares, band))],
            rows | (((squares >> stack) & 0o111) * 0o7),
            TRIPLED[usize::from(three(rows, band))] | (three(columns, stack) * 0o111),
        ];
        let is_only_place = |nth: usize| {
            let open = 0o777 ^ (self.places[units[nth]] | barred[nth]);
            open & (open - 1) == 0
        };
        is_only_place(0) | is_only_place(1) | is_only_place(2)
    }

    /// Whether a removed clue leaves one of the solution's swaps open, and so must come back.
    pub fn allows_swap(&self, cell: Cell, swaps: &Swaps) -> bool {
        swaps.has_free_swap(cell, &self.places)
    }

    /// Adds the puzzle with any other digit in the place of a clue.
    ///
    /// The clue was needed exactly if this has a solution, and that is quicker to find than two.
    pub fn pose_trial(&self, cell: Cell, wave: &mut Waves<()>) {
        wave.ask((), &self.candidates).set(cell, Digits::ALL - Digits::of(self.whole[cell]));
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let digit = self.whole[cell];
        let Footprint { units, places, holders } = FOOTPRINTS[cell.index()];
        for (unit, place) in units.into_iter().zip(places) {
            self.places[unit.index()] ^= place;
            self.given[unit.index()].0 ^= Digits::of(digit).0;
        }
        self.holders[usize::from(digit)] ^= holders;
    }
}
