//! Some rounds of a search, and the bookkeeping between them.

use std::marker::PhantomData;

use fearless_simd::Simd;

use super::goal::{Finding, Goal, Leaf, Wanted};
use super::lanes::Lanes;
use crate::engine::backend::Portable;
use crate::engine::board::{Board, LANES};
use crate::engine::kernel::{Branching, LaneSet, Runner, lanes_of};
use crate::engine::vector::Processor;
use crate::grid::{Candidates, Digits, Grid, Puzzles};

/// How a search goes about its goal.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub max_depth: u32,
    /// The rounds that a turn wins back with each puzzle that it starts.
    pub pace: u64,
    /// Whether audits may spend less on pencil marks.
    pub is_thrifty: bool,
}

/// Searches until it is `rounds` behind its pace. The result is whether the search has ended.
pub(super) struct Turn<'a, 'b, K> {
    pub goal: &'a mut Goal<'b>,
    pub manner: Manner,
    pub puzzles: Puzzles<'b>,
    pub started: &'a mut usize,
    pub lanes: &'a mut Lanes,
    pub findings: &'a mut [Finding],
    pub rounds: u64,
    pub kernel: PhantomData<K>,
}

impl<K: Branching> Portable for Turn<'_, '_, K> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Processor>(mut self, simd: S) -> bool {
        let mut runner = Runner::new(simd);
        let mut behind: u64 = 0;
        loop {
            let started = *self.started;
            self.refill(simd);
            self.lanes.assert_invariants();
            behind = behind.saturating_sub((*self.started - started) as u64 * self.manner.pace);
            if self.lanes.busy == 0 || behind == self.rounds {
                return self.lanes.busy == 0;
            }
            behind += 1;

            let status = runner.round::<K>(&mut self.lanes.board, self.lanes.busy);
            let twins = if self.goal.takes_twins() { status.twins } else { 0 };
            // A puzzle that needs guess after guess, and fails none, most likely has many
            // solutions. It would waste a round between two guesses.
            let lucky =
                status.have_spare & !twins & self.lanes.have_guessed & self.lanes.never_failed;
            self.guess(status.stalled & !twins, &status.guess_at);
            self.guess(lucky, &status.spare_guess);
            let mut impatient = 0;
            for lane in lanes_of(status.dead) {
                impatient |= LaneSet::from(self.retreat(lane)) << lane;
            }
            for lane in lanes_of(status.solved | twins) {
                // One solution can end the work of other lanes that have just found theirs.
                if self.lanes.is_busy(lane) {
                    self.record_solutions(simd, lane, 1 + u64::from(twins >> lane & 1));
                }
            }
            if impatient != 0 {
                self.audit(impatient);
            }
        }
    }
}

impl<K: Branching> Turn<'_, '_, K> {
    /// Gives every idle lane something to do, if there is anything.
    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S) {
        for lane in lanes_of(!self.lanes.busy) {
            let board = &mut self.lanes.board;
            match self.puzzles {
                Puzzles::Givens(grids) if *self.started < grids.len() => {
                    board.load(simd, lane, &grids[*self.started], Digits::ALL);
                }
                Puzzles::Candidates(candidates) if *self.started < candidates.len() => {
                    board.restore(lane, &candidates[*self.started]);
                }
                _ => return self.lanes.share(self.goal),
            }
            self.lanes.start(lane, *self.started);
            *self.started += 1;
        }
    }

    /// Splits each of some lanes at its guess, unless it is as deep as it may go.
    #[inline(always)]
    fn guess(&mut self, lanes: LaneSet, guesses: &[u16; LANES]) {
        for lane in lanes_of(lanes) {
            if !K::TAKES_HELP && self.lanes.depth(lane) == self.manner.max_depth {
                self.findings[self.lanes.puzzle(lane)].capped = true;
                self.lanes.backtrack(lane);
            } else {
                self.lanes.split::<K>(lane, guesses[lane]);
            }
        }
        self.lanes.have_guessed |= lanes;
        if let Goal::Measure(_) = self.goal {
            lanes_of(lanes).for_each(|lane| self.findings[self.lanes.puzzle(lane)].guesses += 1);
        }
    }

    /// Leaves a dead end. True if its puzzle has run out of patience.
    #[inline(always)]
    fn retreat(&mut self, lane: usize) -> bool {
        self.lanes.backtrack(lane);
        K::TAKES_HELP && self.findings[self.lanes.puzzle(lane)].patience.spend()
    }

    #[inline(always)]
    fn record_solutions<S: Simd>(&mut self, simd: S, lane: usize, count: u64) {
        let puzzle = self.lanes.puzzle(lane);
        let (finding, depth) = (&mut self.findings[puzzle], self.lanes.depth(lane));
        match self.goal.take(puzzle, finding, count, depth, InLane(simd, &self.lanes.board, lane)) {
            Wanted::All => self.lanes.backtrack(lane),
            Wanted::Earlier => self.lanes.stop_from(lane),
            Wanted::None => self.lanes.stop_puzzle(lane),
        }
    }

    #[cold]
    fn audit(&mut self, impatient: LaneSet) {
        for lane in lanes_of(impatient) {
            let puzzle = self.lanes.puzzle(lane);
            let marks = match self.puzzles {
                Puzzles::Candidates(all) if self.manner.is_thrifty => Some(&all[puzzle]),
                _ => None,
            };
            self.findings[puzzle].patience.audit(self.lanes, puzzle, marks);
        }
    }
}

struct InLane<'a, S>(S, &'a Board, usize);

impl<S: Simd> Leaf for InLane<'_, S> {
    #[inline(always)]
    fn candidates(self) -> Candidates {
        let mut found = Candidates::NONE;
        self.1.save(self.2, &mut found);
        found
    }

    #[inline(always)]
    fn spell(self, solution: &mut Grid) {
        self.1.solution(self.0, self.2, solution);
    }
}
