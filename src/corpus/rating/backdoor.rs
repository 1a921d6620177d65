//! A puzzle's backdoor: the fewest cells to reveal so that singles finish it.
//!
//! Revealing more never makes singles find less. So if revealing one cell lets singles fill a
//! second, the first is as good as the second in any set, and the second need never be tried.

use std::cmp::Reverse;

use crate::corpus::waves::Waves;
use crate::engine::Solver;
use crate::grid::{Bits, CELLS, Candidates, Cell, CellSet, Digits, Grid};

/// The backdoor of each puzzle, which singles do not finish, given their fixpoint and its only solution.
pub(super) fn backdoors(solver: &Solver, fixpoints: &[Candidates], solutions: &[Grid]) -> Vec<u8> {
    let mut searches: Vec<_> = fixpoints.iter().zip(solutions).map(BackdoorSearch::new).collect();
    let mut waves = Waves::new(searches.len());
    while waves.next(|nth, wave| searches[nth].pose(wave)) {
        let outcomes = solver.apply_singles(&mut waves.trials).into_iter().zip(&waves.trials);
        for (nth, revealed, (is_full, reach)) in waves.answers(outcomes) {
            searches[nth].learn(revealed, reach, is_full);
        }
    }
    searches.iter().map(|search| search.size).collect()
}

/// The cells that are down to one candidate.
fn filled(candidates: &Candidates) -> CellSet {
    let is_filled = candidates.masks().map(|mask| u8::from(mask & mask.wrapping_sub(1) == 0));
    let (eights, last) = is_filled.as_chunks::<8>();
    // The product gathers the lowest bit of each byte in the highest byte.
    let gather = |&bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    eights.iter().rfold(last[0].into(), |set, bytes| (set << 8) | CellSet::from(gather(bytes)))
}

/// A cell that is worth revealing, and the blanks that singles then fill.
struct Lead {
    cell: CellSet,
    fills: CellSet,
}

/// The search for one puzzle's backdoor: single cells, then pairs of leads, then triples and so on.
struct BackdoorSearch<'a> {
    fixpoint: &'a Candidates,
    solution: &'a Grid,
    blanks: CellSet,
    /// How many cells a trial reveals. Every smaller set has failed.
    size: u8,
    found: bool,
    /// The cells that are not tried alone yet, and those that one that was has filled.
    untried: CellSet,
    implied: CellSet,
    /// The cells that failed alone, without those that another implies.
    leads: Vec<Lead>,
    /// The next set of leads to try, with a bit for each.
    choice: u128,
}

impl<'a> BackdoorSearch<'a> {
    fn new((fixpoint, solution): (&'a Candidates, &'a Grid)) -> Self {
        let blanks = ((1 << CELLS) - 1) ^ filled(fixpoint);
        Self {
            fixpoint,
            solution,
            size: 1,
            found: false,
            blanks,
            untried: blanks,
            implied: 0,
            leads: Vec::new(),
            choice: 0,
        }
    }

    /// Adds some trials of one size, unless the search is over.
    fn pose(&mut self, wave: &mut Waves<CellSet>) {
        self.untried &= !self.implied;
        match self.untried {
            _ if self.found => {}
            0 => self.pose_sets(wave),
            untried => untried.bits().take(wave.width()).for_each(|cell| {
                self.untried &= !(1 << cell);
                self.reveal(1 << cell, wave);
            }),
        }
    }

    fn pose_sets(&mut self, wave: &mut Waves<CellSet>) {
        // All the leads together fill the grid, so the size never outgrows them.
        if self.size == 1 || self.has_tried_every_set() {
            self.leads.sort_by_cached_key(|lead| Reverse(lead.fills.count_ones()));
            self.size += 1;
            self.choice = (1 << self.size) - 1;
        }
        for _ in 0..wave.width() {
            self.reveal(self.filled_by_choice(), wave);
            self.choice = next_with_as_many_bits(self.choice);
            if self.has_tried_every_set() {
                return;
            }
        }
    }

    fn has_tried_every_set(&self) -> bool {
        self.choice >> self.leads.len() != 0
    }

    fn filled_by_choice(&self) -> CellSet {
        self.choice
            .bits()
            .filter_map(|nth| self.leads.get(nth))
            .fold(0, |all, lead| all | lead.fills)
    }

    /// Adds the trial that reveals some cells.
    fn reveal(&self, cells: CellSet, wave: &mut Waves<CellSet>) {
        let trial = wave.ask(cells, self.fixpoint);
        cells
            .bits()
            .map(Cell::at)
            .for_each(|cell| trial.set(cell, Digits::of(self.solution[cell])));
    }

    /// Takes in how far singles got once `cell` was revealed, alone or with others.
    fn learn(&mut self, cell: CellSet, reach: &Candidates, is_full: bool) {
        self.found |= is_full;
        if self.found || self.size > 1 {
            return;
        }
        if self.implied & cell == 0 {
            let fills = filled(reach) & self.blanks;
            self.implied |= fills;
            self.leads.retain(|lead| lead.cell & fills == 0);
            self.leads.push(Lead { cell, fills });
        }
    }
}

/// The next larger number with as many bits set, by Gosper's method.
fn next_with_as_many_bits(bits: u128) -> u128 {
    let carried = bits + (1 << bits.trailing_zeros());
    carried | ((bits ^ carried) >> (bits.trailing_zeros() + 2))
}
