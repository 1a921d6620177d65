//! Finding each technique's pattern in the pencil marks.

use super::notes::Notes;
use super::step::{Step, Technique};
use super::subsets::{SUBSETS, Subset};
use crate::grid::{Cell, Digits, Grid, Unit};

impl Notes {
    /// The first step of the easiest technique that places or removes anything, short of a guess.
    pub fn easiest_step(&self) -> Option<Step> {
        self.naked_single()
            .or_else(|| self.hidden_single())
            .or_else(|| self.locked_candidates())
            .or_else(|| SUBSETS.into_iter().find_map(|technique| self.subset(technique)))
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
            let digit = self.with_one_place(unit).lowest()?;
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

    fn subset(&self, technique: Technique) -> Option<Step> {
        Unit::all().find_map(|unit| {
            let subset = Subset::find(technique, &self.in_unit(unit))?;
            let places = || unit.cells().into_iter().enumerate();
            Some(Step {
                technique,
                units: vec![unit],
                cells: places()
                    .filter(|&(nth, _)| subset.has_place(nth))
                    .map(|(_, cell)| cell)
                    .collect(),
                digits: subset.digits.iter().collect(),
                placed: None,
                removed: places()
                    .flat_map(|(nth, cell)| self.marks([cell], subset.rules_out(nth)))
                    .collect(),
            })
        })
    }
}
