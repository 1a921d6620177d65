//! Depth-first search in 32 lanes, each with its own stack of untried guesses.
//!
//! After each round of a kernel, dead lanes backtrack, stalled lanes guess, and lanes with nothing
//! left take the next puzzle. Once there is none, idle lanes take untried guesses from busy ones.

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::Simd;

use super::backend::{Backend, Portable};
use super::board::{Board, LANES};
use super::goal::{Finding, Goal};
use super::kernel::{Kernel, LaneSet, lanes_of, round};
use super::rarest::rarest_digit;
use super::stack::{Stack, Subtree};
use super::vector::Processor;
use crate::grid::{Digits, Grid};

/// The rounds after which a search that still goes on is unusual: about half a millisecond.
pub(super) const PATIENCE: u64 = 400;

#[derive(Default)]
struct Lane {
    puzzle: usize,
    /// The guesses that lead to the lane's candidates.
    depth: u32,
    stack: Stack,
    /// The lane's place in depth-first order among the lanes that share its puzzle.
    rank: Range<u64>,
}

pub(super) struct Search<'a, K> {
    goal: Goal,
    max_depth: u32,
    puzzles: &'a [Grid],
    started: usize,
    /// Further work on the first puzzle, handed over by another search.
    adopted: Vec<Subtree>,
    board: Board,
    lanes: [Lane; LANES],
    busy: LaneSet,
    /// The lanes whose puzzle may be in other lanes too.
    shared: LaneSet,
    pub findings: Vec<Finding>,
    /// One per puzzle for [`Goal::First`] and [`Goal::Only`], all so far for [`Goal::Every`].
    pub solutions: Vec<Grid>,
    kernel: PhantomData<K>,
}

impl<'a, K: Kernel> Search<'a, K> {
    pub fn new(puzzles: &'a [Grid], goal: Goal) -> Self {
        let keeps_one = matches!(goal, Goal::First | Goal::Only);
        Self {
            goal,
            max_depth: u32::MAX,
            puzzles,
            started: 0,
            adopted: Vec::new(),
            board: Board::EMPTY,
            lanes: Default::default(),
            busy: 0,
            shared: 0,
            findings: vec![Finding::default(); puzzles.len()],
            solutions: if keeps_one { vec![Grid::EMPTY; puzzles.len()] } else { Vec::new() },
            kernel: PhantomData,
        }
    }

    /// Counts the solutions in parts of one puzzle's tree, up to `limit`.
    pub fn adopt(subtrees: Vec<Subtree>, limit: u64) -> Self {
        let findings = vec![Finding::default()];
        Self { adopted: subtrees, findings, ..Self::new(&[], Goal::Count(limit)) }
    }

    pub fn with_max_depth(self, max_depth: u32) -> Self {
        Self { max_depth, ..self }
    }

    /// Searches to the end.
    pub fn finish(&mut self, backend: Backend) {
        let mut rounds = PATIENCE;
        while !self.run_warily(backend, rounds) {
            rounds = rounds.saturating_mul(2);
        }
    }

    /// As [`Search::run`], but then tries briefly, by other guesses, to refute each puzzle that has
    /// shown no solution. That ends some searches sooner, and changes no answer.
    pub fn run_warily(&mut self, backend: Backend, rounds: u64) -> bool {
        let ended = self.run(backend, rounds);
        // A capped search follows its stated rule, and a measured one must not be helped.
        if ended || K::TRIES_EACH_DIGIT || matches!(self.goal, Goal::Measure(_)) {
            return ended;
        }
        let mut stuck: Vec<usize> =
            lanes_of(self.busy).map(|index| self.lanes[index].puzzle).collect();
        stuck.retain(|&puzzle| self.findings[puzzle].solutions == 0);
        stuck.sort_unstable();
        stuck.dedup();
        for puzzle in stuck {
            let mut second = Self::new(&self.puzzles[puzzle..=puzzle], Goal::SecondOpinion);
            if second.run(backend, rounds / 8) && second.findings[0].solutions == 0 {
                self.stop_sharers(self.busy, puzzle, 0);
            }
        }
        self.busy == 0
    }

    /// Searches until `rounds` have passed since the last puzzle was started. True if it ended.
    pub fn run(&mut self, backend: Backend, rounds: u64) -> bool {
        backend.run(Rounds { search: self, rounds })
    }

    /// Gives up the work that [`Search::run`] left, each part with the index of its puzzle.
    pub fn abandon(&mut self) -> Vec<(usize, Subtree)> {
        let mut left: Vec<_> = self.adopted.drain(..).map(|subtree| (0, subtree)).collect();
        for index in lanes_of(std::mem::take(&mut self.busy)) {
            let Lane { puzzle, depth, stack, .. } = &mut self.lanes[index];
            let current = stack.push();
            self.board.save(index, &mut current.candidates);
            current.depth = *depth;
            left.extend(std::iter::from_fn(|| Some((*puzzle, stack.pop_oldest()?))));
        }
        left
    }

    /// Gives every idle lane something to do, if there is anything.
    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S) {
        for index in lanes_of(!self.busy) {
            if let Some(puzzle) = self.puzzles.get(self.started) {
                self.board.load(simd, index, puzzle, Digits::ALL);
                self.occupy(index, self.started, 0, 0..u64::MAX);
                self.shared &= !(1 << index);
                self.started += 1;
            } else if let Some(subtree) = self.adopted.pop() {
                self.enter(index, 0, &subtree, 0..u64::MAX);
            } else {
                return self.share();
            }
        }
    }

    #[inline(always)]
    fn occupy(&mut self, index: usize, puzzle: usize, depth: u32, rank: Range<u64>) {
        let lane = &mut self.lanes[index];
        (lane.puzzle, lane.depth, lane.rank) = (puzzle, depth, rank);
        self.busy |= 1 << index;
    }

    /// Starts an idle lane on a part of a puzzle that other lanes may be working on.
    fn enter(&mut self, index: usize, puzzle: usize, subtree: &Subtree, rank: Range<u64>) {
        self.board.restore(index, &subtree.candidates);
        self.occupy(index, puzzle, subtree.depth, rank);
        self.shared |= 1 << index;
    }

    /// Moves the oldest untried guesses of busy lanes into idle ones.
    fn share(&mut self) {
        if matches!(self.goal, Goal::Measure(_)) {
            return;
        }
        for giver in lanes_of(self.busy) {
            let Some(taker) = lanes_of(!self.busy).next() else { return };
            let Lane { puzzle, stack, rank, .. } = &mut self.lanes[giver];
            // The oldest guess comes after all that the giver keeps: it gets the upper ranks.
            let upper = rank.start.midpoint(rank.end)..rank.end;
            if self.goal == Goal::First && upper.start == rank.start {
                continue;
            }
            if let Some(subtree) = stack.pop_oldest() {
                rank.end = upper.start;
                let puzzle = *puzzle;
                self.enter(taker, puzzle, &subtree, upper);
                self.shared |= 1 << giver;
            }
        }
    }

    /// Tries the lowest of the digits in `cell` that are `preferred`, and stacks the others.
    #[inline(always)]
    fn guess(&mut self, index: usize, cell: usize, preferred: Digits) {
        let lane = &mut self.lanes[index];
        if lane.depth == self.max_depth {
            self.findings[lane.puzzle].capped = true;
            return self.backtrack(index);
        }
        self.findings[lane.puzzle].guesses += 1;
        lane.depth += 1;
        let digits = self.board.get(index, cell);
        let first = (digits & preferred).0;
        let others = digits - Digits(first & first.wrapping_neg());
        let mut untried = others;
        while let Some(highest) = untried.highest() {
            let part = if K::TRIES_EACH_DIGIT { Digits::of(highest) } else { untried };
            let saved = lane.stack.push();
            self.board.save(index, &mut saved.candidates);
            saved.candidates.set(cell, part);
            saved.depth = lane.depth;
            untried = untried - part;
        }
        self.board.set(index, cell, digits - others);
    }

    #[inline(always)]
    fn backtrack(&mut self, index: usize) {
        let lane = &mut self.lanes[index];
        if let Some(subtree) = lane.stack.pop_newest() {
            self.board.restore(index, &subtree.candidates);
            lane.depth = subtree.depth;
        } else {
            self.busy &= !(1 << index);
        }
    }

    #[inline(always)]
    fn record_solution<S: Simd>(&mut self, simd: S, index: usize) {
        let puzzle = self.lanes[index].puzzle;
        let found = &mut self.findings[puzzle].solutions;
        *found = if self.goal == Goal::First { 1 } else { *found + 1 };
        match (self.goal, *found) {
            (Goal::Count(limit) | Goal::Measure(limit), found) if found < limit => {}
            (Goal::Every, _) => {
                let mut solution = Grid::EMPTY;
                self.board.solution(simd, index, &mut solution);
                self.solutions.push(solution);
            }
            (Goal::Only, 1) => self.board.solution(simd, index, &mut self.solutions[puzzle]),
            (Goal::First, _) => {
                // Lanes of lower rank go on, and replace this solution if they find one.
                self.board.solution(simd, index, &mut self.solutions[puzzle]);
                return self.stop(index, self.lanes[index].rank.start);
            }
            _ => return self.stop(index, 0),
        }
        self.backtrack(index);
    }

    /// Ends the work of a lane, and of the lanes that share its puzzle from `rank` on.
    #[inline(always)]
    fn stop(&mut self, index: usize, rank: u64) {
        self.lanes[index].stack.clear();
        self.busy &= !(1 << index);
        if self.shared & (1 << index) == 0 {
            return;
        }
        self.adopted.clear();
        self.stop_sharers(self.busy & self.shared, self.lanes[index].puzzle, rank);
    }

    fn stop_sharers(&mut self, among: LaneSet, puzzle: usize, rank: u64) {
        for index in lanes_of(among) {
            let lane = &mut self.lanes[index];
            if lane.puzzle == puzzle && lane.rank.start >= rank {
                lane.stack.clear();
                self.busy &= !(1 << index);
            }
        }
    }
}

struct Rounds<'a, 'b, K> {
    search: &'a mut Search<'b, K>,
    rounds: u64,
}

impl<K: Kernel> Portable for Rounds<'_, '_, K> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> bool {
        let Self { search, mut rounds } = self;
        loop {
            search.refill(simd);
            if search.busy == 0 || rounds == 0 {
                return search.busy == 0;
            }
            rounds -= u64::from(search.started == search.puzzles.len());
            let outlook = round::<K, S>(simd, &mut search.board, search.busy);
            for index in lanes_of(outlook.stalled) {
                let rarest = if search.goal == Goal::SecondOpinion {
                    rarest_digit(&search.board, index)
                } else {
                    None
                };
                let (cell, preferred) =
                    rarest.unwrap_or((outlook.guess_at[index].into(), Digits::ALL));
                search.guess(index, cell, preferred);
            }
            for index in lanes_of(outlook.dead) {
                search.backtrack(index);
            }
            for index in lanes_of(outlook.solved) {
                // One solution can end the work of other lanes that have just found theirs.
                if search.busy & (1 << index) != 0 {
                    search.record_solution(simd, index);
                }
            }
        }
    }
}
