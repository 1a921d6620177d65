//! Several lanes on one puzzle, once no puzzle is waiting.
//!
//! An idle lane takes a busy lane's oldest untried guess, and with it the upper half of that lane's
//! ranks. So the ranks of a puzzle's lanes never overlap, and follow depth-first order.

use std::mem;

use super::goal::Goal;
use super::lanes::{Lane, Lanes};
use crate::engine::kernel::lanes_of;

impl Lanes {
    /// Moves the oldest untried guesses of busy lanes into idle ones.
    ///
    /// Where the order matters, a lane gives nothing once its ranks cannot be halved.
    pub fn share(&mut self, goal: &Goal<'_>) {
        if let Goal::Measure(_) = goal {
            return;
        }
        let keep_order = matches!(goal, Goal::First(_));
        for giver in lanes_of(self.busy) {
            let Some(taker) = lanes_of(!self.busy).next() else { return };
            let Lane { puzzle, stack, rank, .. } = &mut self.each[giver];
            if self.shared & (1 << giver) == 0 {
                *rank = 0..u64::MAX;
            }
            let upper = rank.start.midpoint(rank.end)..rank.end;
            if keep_order && upper.start == rank.start {
                continue;
            }
            let Some(subtree) = stack.pop_oldest() else { continue };
            rank.end = upper.start;
            self.board.restore(taker, &subtree.candidates);
            let (puzzle, depth) = (*puzzle, subtree.depth);
            let lane = &mut self.each[taker];
            (lane.puzzle, lane.depth, lane.rank) = (puzzle, depth, upper);
            self.never_failed &= !(1 << taker);
            self.busy |= 1 << taker;
            self.shared |= (1 << giver) | (1 << taker);
        }
    }

    /// Goes on sharing while that gives an idle lane anything.
    pub fn share_all(&mut self, goal: &Goal<'_>) {
        let mut before = 0;
        while mem::replace(&mut before, self.busy) != self.busy {
            self.share(goal);
        }
    }

    /// Stops a lane, and every other lane of its puzzle.
    #[inline(always)]
    pub fn stop_puzzle(&mut self, lane: usize) {
        self.stop(lane);
        if self.shared & (1 << lane) != 0 {
            self.stop_sharers(self.puzzle(lane), 0);
        }
    }

    /// Stops a lane, and the lanes of its puzzle that come after it in depth-first order.
    #[inline(always)]
    pub fn stop_from(&mut self, lane: usize) {
        self.stop(lane);
        if self.shared & (1 << lane) != 0 {
            debug_assert!(!self.each[lane].rank.is_empty(), "the order of the lanes was kept");
            self.stop_sharers(self.puzzle(lane), self.each[lane].rank.start);
        }
    }

    /// The busy lanes of a puzzle, in depth-first order.
    pub fn working_on(&self, puzzle: usize) -> Vec<usize> {
        let mut lanes: Vec<_> =
            lanes_of(self.busy).filter(|&lane| self.puzzle(lane) == puzzle).collect();
        lanes.sort_by_key(|&lane| self.each[lane].rank.start);
        lanes
    }

    fn stop_sharers(&mut self, puzzle: usize, first_rank: u64) {
        for lane in lanes_of(self.busy & self.shared) {
            if self.puzzle(lane) == puzzle && self.each[lane].rank.start >= first_rank {
                self.stop(lane);
            }
        }
    }
}
