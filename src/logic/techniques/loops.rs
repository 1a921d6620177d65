//! Unique rectangles and loops.
//!
//! If an even ring of cells held only two digits, with two cells in every unit that it touches,
//! the digits could be swapped. The puzzle has one solution, so some cell takes an *extra*.

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique;
use super::scan::{Order, Scan};
use super::sets::SetSearch;
use crate::grid::{
    Bits, CellSet, Constraint, Mark, UNIT_SETS, cells_of, common_peers, has_one, size, units_of,
};
use crate::logic::board::Board;

/// The step with the lowest score, and among those the lowest type.
pub(in crate::logic) fn cheapest(board: &Board, _: &mut Scan) -> Option<Deduction> {
    let places: [CellSet; 9] = std::array::from_fn(|digit| board.places_of(digit));
    let mut search = LoopSearch { board, pair: 0, allowed: 0, best: None };
    let mut tried = 0;
    for start in board.cells_with(|digits| digits == 2).bits() {
        search.pair = board.digits(start);
        search.allowed = search.pair.bits().fold(!tried, |cells, digit| cells & places[digit]);
        tried |= 1 << start;
        if units_of(start).iter().all(|&unit| search.allowed & !tried & UNIT_SETS[unit] != 0) {
            search.grow(Ring::default().with(start, 0, 0));
        }
    }
    search.best.map(|(_, deduction)| deduction)
}

#[derive(Clone, Copy, Default)]
struct Ring {
    cells: CellSet,
    /// The units that have a cell at an even position, and those that have one at an odd one.
    units: [u32; 2],
    /// The cells that have extras, how many those are, and their extras.
    roof: CellSet,
    roof_size: u8,
    extras: u16,
}

impl Ring {
    fn with(mut self, cell: usize, parity: usize, extras: u16) -> Self {
        self.cells |= 1 << cell;
        self.units[parity] |= unit_set(cell);
        self.roof |= CellSet::from(extras != 0) << cell;
        self.roof_size += u8::from(extras != 0);
        self.extras |= extras;
        self
    }
}

fn unit_set(cell: usize) -> u32 {
    units_of(cell).iter().fold(0, |set, unit| set | 1 << unit)
}

struct LoopSearch<'a> {
    board: &'a Board,
    pair: u16,
    /// The cells that hold the pair, but for those whose rings are all known.
    allowed: CellSet,
    /// With its score and type.
    best: Option<((u8, u8), Deduction)>,
}

impl LoopSearch<'_> {
    /// Gives a second cell to a unit that has only one, in every way.
    fn grow(&mut self, ring: Ring) {
        let Some(unit) = (ring.units[0] ^ ring.units[1]).bits().next() else {
            return self.judge(ring);
        };
        let parity = usize::from(ring.units[0] & 1 << unit != 0);
        for cell in (UNIT_SETS[unit] & self.allowed & !ring.cells).bits() {
            let grown = ring.with(cell, parity, self.board.digits(cell) & !self.pair);
            if ring.units[parity] & unit_set(cell) == 0
                && (grown.roof_size <= 2 || has_one(grown.extras))
            {
                self.grow(grown);
            }
        }
    }

    fn judge(&mut self, ring: Ring) {
        let base = match ring.cells.count_ones() {
            4 => 45,
            6 => 46,
            8 => 47,
            _ => 50,
        };
        let (board, pair) = (self.board, self.pair);
        let mut offer = |surcharge: usize, kind: u8, removed: Vec<Mark>| {
            let rank = (base + surcharge as u8, kind);
            if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
                let pattern = Pattern::of_cells(ring.cells, pair);
                if let Some(step) =
                    Deduction::removing(SeTechnique::UniqueLoop, rank.0, pattern, removed)
                {
                    self.best = Some((rank, step));
                }
            }
        };
        if ring.roof_size == 1 {
            return offer(0, 1, board.marks_among(ring.roof, pair));
        }
        if has_one(ring.extras) {
            offer(0, 2, board.marks_among(common_peers(ring.roof), ring.extras));
        }
        let Some(first) = ring.roof.bits().next().filter(|_| ring.roof_size == 2) else { return };
        for unit in units_of(first).into_iter().filter(|&unit| ring.roof & !UNIT_SETS[unit] == 0) {
            if !has_one(ring.extras) {
                let roof = Roof::new(board, unit, ring, pair);
                for count in size(ring.extras)..=board.open_in(unit) / 2 {
                    offer(count - 1, 3, roof.naked_set(count).unwrap_or_default());
                }
                for count in size(ring.extras)..=(board.open_in(unit) - 1) / 2 {
                    offer(count - 2, 3, roof.hidden_set(count).unwrap_or_default());
                }
            }
            for digit in pair.bits().filter(|&digit| size(board.places_in(unit)[digit]) == 2) {
                offer(0, 4, board.marks_among(ring.roof, pair ^ 1 << digit));
            }
        }
    }
}

/// The only two cells with extras, in a unit that they share. There they count as one cell.
struct Roof<'a> {
    board: &'a Board,
    unit: usize,
    positions: u16,
    pair: u16,
    extras: u16,
    /// The extras that both cells have.
    shared: u16,
}

impl<'a> Roof<'a> {
    fn new(board: &'a Board, unit: usize, ring: Ring, pair: u16) -> Self {
        let cells = cells_of(unit);
        let positions =
            (0..9).fold(0, |set, nth| set | ((ring.roof >> cells[nth] & 1) as u16) << nth);
        let shared = ring.roof.bits().fold(ring.extras, |shared, cell| shared & board.digits(cell));
        Self { board, unit, positions, pair, extras: ring.extras, shared }
    }

    /// What a naked set of `count` digits removes, if the extras complete one.
    fn naked_set(&self, count: usize) -> Option<Vec<Mark>> {
        let sets = cells_of(self.unit).map(|cell| self.board.digits(cell));
        let search = SetSearch { sets: &sets, members: count, order: Order::Se };
        search.find(!self.positions, count - 1, self.extras, |chosen, digits| {
            let is_held = chosen.bits().fold(self.shared, |held, nth| held | sets[nth]) == digits;
            self.removed(!(chosen | self.positions), digits).filter(|_| is_held)
        })
    }

    /// What a hidden set of `count` digits removes, if the pair is part of one.
    fn hidden_set(&self, count: usize) -> Option<Vec<Mark>> {
        let second = self.positions & (self.positions - 1);
        let sets = self.board.places_in(self.unit).map(|places| places & !second);
        if self.pair.bits().any(|digit| has_one(sets[digit])) {
            return None;
        }
        let start = self.pair.bits().fold(0, |places, digit| places | sets[digit]);
        let search = SetSearch { sets: &sets, members: count, order: Order::Se };
        search.find(!(self.pair | self.extras), count - 2, start, |digits, places| {
            self.removed(places & !self.positions, !(digits | self.pair))
        })
    }

    fn removed(&self, positions: u16, digits: u16) -> Option<Vec<Mark>> {
        let places = self.board.places_in(self.unit);
        let marks = |digit| Constraint::of_digit(self.unit, digit).marks(places[digit] & positions);
        Some((digits & 0x1ff).bits().flat_map(marks).collect::<Vec<_>>())
            .filter(|marks| !marks.is_empty())
    }
}
