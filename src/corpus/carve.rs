//! Taking clues out of puzzles while each keeps its one solution.

use super::clues::Clues;
use super::swaps::Swaps;
use super::waves::Waves;
use crate::engine::{FEWEST_CLUES, Solver};
use crate::grid::{Cell, Grid};

/// A puzzle that is losing its clues, a group at a time.
///
/// One pass is enough: a group that must stay is needed all the more once others have gone.
pub(super) struct Carving<'a> {
    clues: Clues,
    swaps: Swaps,
    /// The groups of givens that are still to be tried, in order. No two share a cell.
    groups: std::vec::IntoIter<&'a [Cell]>,
    /// The group that is being tried, and how many of its cells are out.
    group: &'a [Cell],
    removed: usize,
    /// Carving ends once there are no more clues than this.
    target: usize,
    /// A group stays if fewer clues than this would be left.
    fewest: usize,
}

impl<'a> Carving<'a> {
    /// Will remove every group that can go from `puzzle`, which has one solution.
    pub fn new(puzzle: Grid, solution: &Grid, groups: Vec<&'a [Cell]>) -> Self {
        let (clues, groups) = (Clues::new(puzzle), groups.into_iter());
        Self {
            clues,
            swaps: Swaps::of(solution),
            groups,
            group: &[],
            removed: 0,
            target: 0,
            fewest: FEWEST_CLUES as usize,
        }
    }

    /// Stops at `target` clues, or just under it, but never under `fewest`.
    pub fn stopping_at(self, target: usize, fewest: usize) -> Self {
        Self { target, fewest: fewest.max(self.fewest), ..self }
    }

    pub fn puzzle(&self) -> Grid {
        self.clues.grid()
    }

    /// Removes clues up to the next doubtful one, and gives its cell.
    fn next_doubtful(&mut self) -> Option<Cell> {
        loop {
            if self.removed == self.group.len() {
                let (count, fewest) = (self.clues.count(), self.fewest);
                if count <= self.target {
                    return None;
                }
                self.group = self.groups.find(|group| count >= fewest + group.len())?;
                self.removed = 0;
            }
            let cell = self.group[self.removed];
            self.removed += 1;
            self.clues.remove(cell);
            if self.clues.is_single(cell) {
                continue;
            }
            if !self.clues.allows_swap(cell, &self.swaps) {
                return Some(cell);
            }
            self.keep_group();
        }
    }

    fn keep_group(&mut self) {
        self.group[..self.removed].iter().for_each(|&cell| self.clues.put_back(cell));
        self.removed = self.group.len();
    }
}

/// Carves each puzzle to its end.
pub(super) fn carve(solver: &Solver, carvings: &mut [Carving]) {
    let mut waves = Waves::new(carvings.len());
    while waves.next(|nth, wave| {
        let doubtful = carvings[nth].next_doubtful();
        doubtful.into_iter().for_each(|cell| carvings[nth].clues.pose_trial(cell, wave));
    }) {
        for (nth, (), solutions) in waves.answers(solver.of().count_batch(&waves.trials, 1)) {
            if solutions > 0 {
                carvings[nth].keep_group();
            }
        }
    }
}
