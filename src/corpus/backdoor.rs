//! A puzzle's backdoor: the fewest cells to reveal so that singles finish it.
//!
//! Revealing more never makes singles find less. So if revealing one cell lets singles fill a
//! second, the first is as good as the second in any set, and the second need never be tried.

use std::cmp::Reverse;

use super::trials_per_wave;
use crate::engine::Solver;
use crate::grid::{Cell, Grid};

/// The backdoor of each puzzle, given its singles fixpoint and its only solution.
pub(super) fn backdoors(solver: &Solver, fixpoints: &[Grid], solutions: &[Grid]) -> Vec<u8> {
    let mut hunts: Vec<_> = fixpoints.iter().zip(solutions).map(Hunt::new).collect();
    let mut open: Vec<_> = hunts.iter_mut().collect();
    loop {
        open.retain(|hunt| !hunt.found);
        if open.is_empty() {
            return hunts.iter().map(|hunt| hunt.size).collect();
        }
        let width = trials_per_wave(open.len());
        let mut trials = Vec::new();
        let posed: Vec<_> = open.iter_mut().map(|hunt| hunt.pose(width, &mut trials)).collect();
        let mut outcomes = solver.singles_fixpoints(&trials).into_iter();
        for (hunt, count) in open.iter_mut().zip(posed) {
            for (nth, outcome) in outcomes.by_ref().take(count).enumerate() {
                hunt.learn(nth, outcome.grid);
            }
        }
    }
}

/// A cell that is worth revealing, and all that singles then fill.
struct Lead {
    cell: Cell,
    reach: Grid,
}

/// The search for one puzzle's backdoor: single cells, then pairs of leads, then triples and so on.
struct Hunt<'a> {
    fixpoint: &'a Grid,
    solution: &'a Grid,
    /// How many cells a trial reveals. Every smaller set has failed.
    size: u8,
    found: bool,
    /// The cells that are neither tried alone yet, nor implied by one that was.
    untried: Vec<Cell>,
    /// The cells that the current wave tries alone.
    trying: Vec<Cell>,
    /// The cells that failed alone, without those that another implies.
    leads: Vec<Lead>,
    /// The next set of leads to try, with a bit for each.
    choice: u128,
}

impl<'a> Hunt<'a> {
    fn new((fixpoint, solution): (&'a Grid, &'a Grid)) -> Self {
        let untried: Vec<_> = Cell::all().filter(|&cell| fixpoint[cell] == 0).collect();
        let found = untried.is_empty();
        let (trying, leads) = (Vec::new(), Vec::new());
        Self {
            fixpoint,
            solution,
            size: u8::from(!found),
            found,
            untried,
            trying,
            leads,
            choice: 0,
        }
    }

    /// Adds up to `width` trials of one size, and says how many.
    fn pose(&mut self, width: usize, trials: &mut Vec<Grid>) -> usize {
        let before = trials.len();
        if self.untried.is_empty() {
            self.pose_sets(width, trials);
        } else {
            self.trying.clear();
            self.trying.extend(self.untried.drain(self.untried.len().saturating_sub(width)..));
            let revealing = |&cell: &Cell| self.fixpoint.with(cell, self.solution[cell]);
            trials.extend(self.trying.iter().map(revealing));
        }
        trials.len() - before
    }

    fn pose_sets(&mut self, width: usize, trials: &mut Vec<Grid>) {
        // All the leads together fill the grid, so the size never outgrows them.
        if self.size == 1 || self.has_tried_every_set() {
            self.leads.sort_by_cached_key(|lead| Reverse(lead.reach.clues()));
            self.size += 1;
            self.choice = (1 << self.size) - 1;
        }
        for _ in 0..width {
            trials.push(self.reach_of_choice());
            self.choice = next_with_as_many_bits(self.choice);
            if self.has_tried_every_set() {
                return;
            }
        }
    }

    fn has_tried_every_set(&self) -> bool {
        self.choice >> self.leads.len() != 0
    }

    fn reach_of_choice(&self) -> Grid {
        let (mut union, mut chosen) = (Grid::EMPTY, self.choice);
        while let Some(lead) = self.leads.get(chosen.trailing_zeros() as usize) {
            // Two parts of one solution agree wherever both have a digit.
            union.0.iter_mut().zip(lead.reach.0).for_each(|(cell, digit)| *cell |= digit);
            chosen &= chosen - 1;
        }
        union
    }

    /// Takes in how far singles got with the `nth` trial of the wave.
    fn learn(&mut self, nth: usize, reach: Grid) {
        self.found |= reach.is_full();
        if self.found || self.size > 1 {
            return;
        }
        let cell = self.trying[nth];
        if self.leads.iter().all(|lead| lead.reach[cell] == 0) {
            self.untried.retain(|&other| reach[other] == 0);
            self.leads.retain(|lead| reach[lead.cell] == 0);
            self.leads.push(Lead { cell, reach });
        }
    }
}

/// The next larger number with as many bits set, by Gosper's method.
fn next_with_as_many_bits(bits: u128) -> u128 {
    let carried = bits + (1 << bits.trailing_zeros());
    carried | ((bits ^ carried) >> (bits.trailing_zeros() + 2))
}
