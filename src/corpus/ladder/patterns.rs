//! Finding each technique's pattern in the pencil marks.

use super::{Notes, Step, Technique};
use crate::grid::{Cell, Digits, Grid, Unit};

impl Notes {
    /// The first step of the easiest technique that places or removes anything, short of a guess.
    pub fn easiest_step(&self) -> Option<Step> {
        self.naked_single()
            .or_else(|| self.hidden_single())
            .or_else(|| self.locked_candidates())
            .or_else(|| self.naked_subset(Technique::NakedPair, 2))
            .or_else(|| self.hidden_subset(Technique::HiddenPair, 2))
            .or_else(|| self.naked_subset(Technique::NakedTriple, 3))
            .or_else(|| self.hidden_subset(Technique::HiddenTriple, 3))
    }

    /// The right guess at the first blank cell with the fewest candidates, if there is one.
    pub fn guess(&self, solution: &Grid) -> Option<Step> {
        let blanks = Cell::all().filter(|&cell| !self.get(cell).is_empty());
        let cell = blanks.min_by_key(|&cell| self.get(cell).len())?;
        let step = Step::placing(Technique::Guess, cell, solution[cell]);
        Some(Step { digits: self.get(cell).iter().collect(), ..step })
    }

    fn naked_single(&self) -> Option<Step> {
        Cell::all().find_map(|cell| {
            Some(Step::placing(Technique::NakedSingle, cell, self.only_candidate(cell)?))
        })
    }

    fn hidden_single(&self) -> Option<Step> {
        Unit::all().find_map(|unit| {
            let (mut seen, mut repeated) = (Digits::NONE, Digits::NONE);
            for cell in unit.cells() {
                repeated |= seen & self.get(cell);
                seen |= self.get(cell);
            }
            let digit = (seen - repeated).lowest()?;
            let cell = unit.cells().into_iter().find(|&cell| self.get(cell).contains(digit))?;
            Some(Step { units: vec![unit], ..Step::placing(Technique::HiddenSingle, cell, digit) })
        })
    }

    fn locked_candidates(&self) -> Option<Step> {
        let mut lines = Unit::all().take(18);
        lines.find_map(|line| {
            let cells = line.cells();
            cells.as_chunks::<3>().0.iter().find_map(|shared| self.locked_in(line, shared))
        })
    }

    /// A digit that a line or a box confines to the three cells that they share.
    fn locked_in(&self, line: Unit, shared: &[Cell; 3]) -> Option<Step> {
        let [_, _, square] = shared[0].units();
        let rest_of = |unit: Unit| unit.cells().into_iter().filter(|cell| !shared.contains(cell));
        let inside = self.union(*shared);
        if inside.is_empty() {
            return None;
        }
        let (in_line, in_square) = (self.union(rest_of(line)), self.union(rest_of(square)));
        let digit = (inside & ((in_line - in_square) | (in_square - in_line))).lowest()?;
        let (confining, cleared) =
            if in_line.contains(digit) { (square, line) } else { (line, square) };
        Some(Step {
            technique: Technique::LockedCandidates,
            units: vec![confining, cleared],
            cells: shared.iter().copied().filter(|&cell| self.get(cell).contains(digit)).collect(),
            digits: vec![digit],
            placed: None,
            removed: self.marks(rest_of(cleared), Digits::of(digit)),
        })
    }

    /// `size` cells of a unit with only `size` candidates between them.
    fn naked_subset(&self, technique: Technique, size: u32) -> Option<Step> {
        Unit::all().find_map(|unit| {
            let candidates = unit.cells().map(|cell| self.get(cell).0);
            let (places, digits) = useful_subset(&candidates, size)?;
            let removed = self.marks(cells_at(unit, !places), Digits(digits));
            Some(subset_step(technique, unit, places, Digits(digits), removed))
        })
    }

    /// `size` digits with only `size` places between them in a unit.
    fn hidden_subset(&self, technique: Technique, size: u32) -> Option<Step> {
        Unit::all().find_map(|unit| {
            let (digits, places) = useful_subset(&self.places_by_digit(unit), size)?;
            let removed = self.marks(cells_at(unit, places), Digits::ALL - Digits(digits));
            Some(subset_step(technique, unit, places, Digits(digits), removed))
        })
    }

    /// For each digit from 1, a bit for each cell of `unit` that may hold it.
    fn places_by_digit(&self, unit: Unit) -> [u16; 9] {
        let mut places = [0; 9];
        for (nth, cell) in unit.cells().into_iter().enumerate() {
            for (bit, places) in places.iter_mut().enumerate() {
                *places |= ((self.get(cell).0 >> bit) & 1) << nth;
            }
        }
        places
    }
}

/// Finds `size` of the non-empty `sets` whose union has only `size` members, at least one of which
/// is in another set too. Gives a bit for each set that it chose, and their union.
fn useful_subset(sets: &[u16; 9], size: u32) -> Option<(u16, u16)> {
    fn grow(
        sets: &[u16; 9],
        size: u32,
        mut untried: u16,
        chosen: u16,
        union: u16,
    ) -> Option<(u16, u16)> {
        if chosen.count_ones() == size {
            let overlaps = (0..9).any(|nth| chosen & (1 << nth) == 0 && sets[nth] & union != 0);
            return overlaps.then_some((chosen, union));
        }
        while untried != 0 {
            let nth = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let union = union | sets[nth];
            if union.count_ones() <= size
                && let Some(found) = grow(sets, size, untried, chosen | (1 << nth), union)
            {
                return Some(found);
            }
        }
        None
    }
    let is_small = |nth: usize| u16::from((1..=size).contains(&sets[nth].count_ones()));
    let small = (0..9).fold(0, |small, nth| small | (is_small(nth) << nth));
    if small.count_ones() < size { None } else { grow(sets, size, small, 0, 0) }
}

/// The cells of `unit` whose bit is set in `places`.
fn cells_at(unit: Unit, places: u16) -> impl Iterator<Item = Cell> {
    (0..9).filter(move |nth| places & (1 << nth) != 0).map(move |nth| unit.cells()[nth])
}

fn subset_step(
    technique: Technique,
    unit: Unit,
    places: u16,
    digits: Digits,
    removed: Vec<(Cell, u8)>,
) -> Step {
    let (cells, digits) = (cells_at(unit, places).collect(), digits.iter().collect());
    Step { technique, units: vec![unit], cells, digits, placed: None, removed }
}
