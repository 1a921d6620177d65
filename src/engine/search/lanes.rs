//! The lanes: which are busy, with what puzzle, and what each has yet to try.

use std::iter::once;
use std::ops::Range;

use super::stack::{Stack, Subtree};
use crate::engine::board::{Board, LANES};
use crate::engine::kernel::{Branching, LaneSet, Untried, lanes_of};
use crate::grid::Candidates;

#[derive(Default)]
pub(super) struct Lane {
    pub puzzle: usize,
    /// The guesses that lead to the lane's candidates.
    pub depth: u32,
    pub stack: Stack,
    /// While the lane is shared: its place in depth-first order among the lanes of its puzzle.
    pub rank: Range<u64>,
}

pub(super) struct Lanes {
    pub board: Board,
    pub each: [Lane; LANES],
    pub busy: LaneSet,
    /// The lanes whose puzzle may be in other lanes too.
    pub shared: LaneSet,
    /// The lanes that have split their puzzle, and those that hold the first part of every split.
    /// Both follow from a lane's place in the tree alone, so a guess may depend on them.
    pub have_guessed: LaneSet,
    pub never_failed: LaneSet,
}

impl Lanes {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            board: Board::EMPTY,
            each: Default::default(),
            busy: 0,
            shared: 0,
            have_guessed: 0,
            never_failed: 0,
        })
    }

    /// Lanes that go on with the first puzzle after some guesses. They take its untried parts, each
    /// with its depth and the newest last.
    pub fn resuming(
        parts: impl Iterator<Item = (Candidates, u32)>,
        never_failed: bool,
    ) -> Box<Self> {
        let mut lanes = Self::new();
        lanes.start(0, 0);
        for (candidates, depth) in parts {
            *lanes.each[0].stack.push() = Subtree { candidates, depth };
        }
        lanes.backtrack(0);
        (lanes.have_guessed, lanes.never_failed) = (1, never_failed.into());
        lanes
    }

    #[inline(always)]
    pub fn is_busy(&self, lane: usize) -> bool {
        self.busy & (1 << lane) != 0
    }

    #[inline(always)]
    pub fn puzzle(&self, lane: usize) -> usize {
        self.each[lane].puzzle
    }

    #[inline(always)]
    pub fn depth(&self, lane: usize) -> u32 {
        self.each[lane].depth
    }

    /// Sets an idle lane to work on the whole puzzle that the board holds there.
    #[inline(always)]
    pub fn start(&mut self, lane: usize, puzzle: usize) {
        debug_assert!(!self.is_busy(lane));
        debug_assert_eq!(self.shared, 0, "lanes are shared only once every puzzle has started");
        (self.each[lane].puzzle, self.each[lane].depth) = (puzzle, 0);
        self.have_guessed &= !(1 << lane);
        self.never_failed |= 1 << lane;
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    pub fn split<K: Branching>(&mut self, lane: usize, guess: u16) {
        debug_assert!(self.is_busy(lane));
        self.each[lane].depth += 1;
        K::split(&mut self.board, lane, guess, &mut self.each[lane]);
    }

    /// Moves a lane on to its newest untried guess, or leaves it idle.
    #[inline(always)]
    pub fn backtrack(&mut self, lane: usize) {
        debug_assert!(self.is_busy(lane));
        self.never_failed &= !(1 << lane);
        let Lane { stack, depth, .. } = &mut self.each[lane];
        if let Some(subtree) = stack.pop_newest() {
            self.board.restore(lane, &subtree.candidates);
            *depth = subtree.depth;
        } else {
            self.busy &= !(1 << lane);
        }
    }

    /// Drops all the work of a lane.
    #[inline(always)]
    pub fn stop(&mut self, lane: usize) {
        self.each[lane].stack.clear();
        self.busy &= !(1 << lane);
    }

    /// All that a busy lane has yet to search, in the order in which it would.
    pub fn parts(&self, lane: usize) -> impl Iterator<Item = Candidates> {
        let mut current = Candidates::NONE;
        self.board.save(lane, &mut current);
        once(current).chain(self.each[lane].stack.newest_first().map(|subtree| subtree.candidates))
    }

    #[inline(always)]
    pub fn assert_invariants(&self) {
        debug_assert!(
            lanes_of(!self.busy).all(|lane| self.each[lane].stack.is_empty()),
            "an idle lane has nothing left to try"
        );
        debug_assert!(
            lanes_of(self.busy & !self.shared).all(|lane| {
                lanes_of(self.busy)
                    .all(|other| other == lane || self.puzzle(other) != self.puzzle(lane))
            }),
            "a lane that is not shared has its puzzle to itself"
        );
    }
}

impl Untried for Lane {
    #[inline(always)]
    fn push(&mut self) -> &mut Candidates {
        let subtree = self.stack.push();
        subtree.depth = self.depth;
        &mut subtree.candidates
    }
}
