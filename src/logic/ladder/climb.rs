//! How high up the ladder a puzzle must go, without the cost of describing any step.

use super::notes::Notes;
use super::step::Technique;
use super::subsets::{SUBSETS, Subset};
use crate::grid::{Candidates, Cell, Digits, Unit};

/// A set of units, by their index.
type UnitSet = u32;
const ALL_UNITS: UnitSet = (1 << Unit::COUNT) - 1;

/// The hardest technique that a puzzle with one solution needs once singles have stalled.
pub(in crate::logic) fn hardest_after(singles_fixpoint: &Candidates) -> Technique {
    let notes = Notes::where_singles_stall(singles_fixpoint);
    let mut climb = Climb { notes, changed: 0, unseen: [ALL_UNITS; SUBSETS.len()] };
    let mut hardest = Technique::LockedCandidates;
    loop {
        if !climb.use_locked_candidates() {
            match (0..SUBSETS.len()).find(|&rung| climb.use_subsets(rung)) {
                Some(rung) => hardest = hardest.max(SUBSETS[rung]),
                None => return Technique::Guess,
            }
        }
        climb.place_singles();
        if climb.notes.is_full() {
            return hardest;
        }
    }
}

struct Climb {
    notes: Notes,
    /// The units that have lost a candidate since singles were last looked for there.
    changed: UnitSet,
    /// The same for each kind of subset.
    unseen: [UnitSet; SUBSETS.len()],
}

impl Climb {
    fn remove(&mut self, cell: Cell, digits: Digits) {
        let [row, column, square] = cell.units().map(|unit| 1 << unit.index());
        let is_change = !(self.notes.get(cell) & digits).is_empty();
        self.changed |= (row | column | square) * UnitSet::from(is_change);
        self.notes.remove(cell, digits);
    }

    fn place_singles(&mut self) {
        while self.changed != 0 {
            self.unseen.iter_mut().for_each(|unseen| *unseen |= self.changed);
            let unit = Unit::at(self.changed.trailing_zeros() as usize);
            self.changed &= self.changed - 1;
            let hidden = self.notes.with_one_place(unit);
            for cell in unit.cells() {
                let digits = self.notes.get(cell);
                let forced = if digits.0.is_power_of_two() { digits } else { digits & hidden };
                if !forced.is_empty() {
                    self.remove(cell, Digits::ALL);
                    for peers in cell.units().map(Unit::cells) {
                        peers.into_iter().for_each(|peer| self.remove(peer, forced));
                    }
                }
            }
        }
    }

    /// Uses all the locked candidates that stand now. False if they remove nothing.
    fn use_locked_candidates(&mut self) -> bool {
        for first_line in (0..18).step_by(3) {
            let lines = [0, 1, 2].map(|nth| Unit::at(first_line + nth).cells());
            let cells = |line: usize, square: usize| lines[line % 3].as_chunks::<3>().0[square % 3];
            let triads =
                [0, 1, 2].map(|line| [0, 1, 2].map(|square| self.notes.union(cells(line, square))));
            let triad = |line: usize, square: usize| triads[line % 3][square % 3];
            for (line, square) in (0..9).map(|nth| (nth / 3, nth % 3)) {
                let in_line = triad(line, square + 1) | triad(line, square + 2);
                let in_square = triad(line + 1, square) | triad(line + 2, square);
                let locked = triad(line, square) & Digits(in_line.0 ^ in_square.0);
                if !locked.is_empty() {
                    for step in 1..3 {
                        let others = [cells(line, square + step), cells(line + step, square)];
                        others.as_flattened().iter().for_each(|&cell| self.remove(cell, locked));
                    }
                }
            }
        }
        self.changed != 0
    }

    /// Uses the first subset of a kind that removes anything. False if there is none.
    fn use_subsets(&mut self, rung: usize) -> bool {
        while self.unseen[rung] != 0 {
            let unit = Unit::at(self.unseen[rung].trailing_zeros() as usize);
            self.unseen[rung] &= self.unseen[rung] - 1;
            let candidates = self.notes.in_unit(unit);
            if let Some(subset) = Subset::find(SUBSETS[rung], &candidates) {
                for (nth, cell) in unit.cells().into_iter().enumerate() {
                    self.remove(cell, subset.rules_out(nth));
                }
                return true;
            }
        }
        false
    }
}
