//! Depth-first search in 32 lanes, each with its own stack of untried guesses.
//!
//! After each round of a kernel, stalled lanes guess, dead lanes backtrack, and lanes with nothing
//! left take the next puzzle. Once there is none, they share the work of the others. A puzzle that
//! meets only dead ends runs out of patience, and loses the parts that can be refuted.

mod goal;
mod lanes;
mod patience;
mod sharing;
mod stack;

use std::marker::PhantomData;

use fearless_simd::Simd;

pub(super) use self::goal::{Finding, Goal};
use self::lanes::Lanes;
use self::patience::Patience;
use super::backend::{Backend, Portable};
use super::board::LANES;
use super::kernel::{Branching, LaneSet, Runner, lanes_of};
use super::vector::Processor;
use crate::cancel::{Cancelled, Poll};
use crate::grid::{Candidates, Digits, Grid, Puzzles, Reason};

/// The usual pace of a turn. The hardest puzzles with givens take a third.
const ROUNDS_PER_PUZZLE: u64 = 16;

pub(super) struct Search<'a, K> {
    goal: Goal<'a>,
    max_depth: u32,
    /// The rounds that a turn wins back with each puzzle that it starts.
    pace: u64,
    /// Whether audits may spend less on pencil marks.
    is_thrifty: bool,
    puzzles: Puzzles<'a>,
    /// The puzzles before this one are in the lanes, or done.
    started: usize,
    lanes: Lanes,
    findings: Vec<Finding>,
    kernel: PhantomData<K>,
}

impl<'a, K: Branching> Search<'a, K> {
    pub fn new(puzzles: Puzzles<'a>, goal: Goal<'a>) -> Self {
        Self {
            goal,
            max_depth: u32::MAX,
            pace: ROUNDS_PER_PUZZLE,
            is_thrifty: true,
            puzzles,
            started: 0,
            lanes: Lanes::new(),
            findings: vec![Finding::default(); puzzles.len()],
            kernel: PhantomData,
        }
    }

    pub fn with_max_depth(self, max_depth: u32) -> Self {
        Self { max_depth, ..self }
    }

    pub fn with_pace(self, pace: u64) -> Self {
        Self { pace, ..self }
    }

    /// For the parts of an earlier search. They look like pencil marks, but can hide what a sparse
    /// grid does, and a short turn must still refute that.
    pub fn of_parts(self) -> Self {
        Self { is_thrifty: false, ..self }
    }

    /// Searches to the end.
    #[inline]
    pub fn finish(mut self, backend: Backend) -> Vec<Finding> {
        self.run(backend, u64::MAX);
        self.findings
    }

    /// Searches to the end, unless `poll` stops it.
    #[inline]
    pub fn try_finish(mut self, on: Backend, poll: Poll<'_>) -> Result<Vec<Finding>, Cancelled> {
        /// Some milliseconds.
        const ROUNDS_PER_POLL: u64 = 4096;
        while !self.run(on, ROUNDS_PER_POLL) {
            poll()?;
        }
        Ok(self.findings)
    }

    /// Searches until it is `rounds` behind the pace of ordinary puzzles. True if it ended.
    pub fn run(&mut self, backend: Backend, rounds: u64) -> bool {
        backend.run(Turn { search: self, rounds })
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The solutions that [`Goal::Every`] has gathered since the last call.
    pub fn take_solutions(&mut self) -> Vec<Grid> {
        if let Goal::Every(solutions) = &mut self.goal {
            std::mem::take(solutions)
        } else {
            Vec::new()
        }
    }

    /// The work that [`Search::run`] left, each part with the index of its puzzle, in order.
    pub fn unexplored(&self) -> Vec<(usize, Candidates)> {
        let parts_of =
            |lane| self.lanes.parts(lane).map(move |part| (self.lanes.puzzle(lane), part));
        let mut parts: Vec<_> = lanes_of(self.lanes.busy).flat_map(parts_of).collect();
        parts.sort_by_key(|&(puzzle, _)| puzzle);
        let waiting = self.started..self.puzzles.len();
        parts.extend(waiting.map(|puzzle| (puzzle, self.puzzles.candidates(puzzle))));
        parts
    }

    /// Gives every idle lane something to do, if there is anything.
    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S) {
        for lane in lanes_of(!self.lanes.busy) {
            let board = &mut self.lanes.board;
            match self.puzzles {
                Puzzles::Givens(grids) if self.started < grids.len() => {
                    board.load(simd, lane, &grids[self.started], Digits::ALL);
                }
                Puzzles::Candidates(candidates) if self.started < candidates.len() => {
                    board.restore(lane, &candidates[self.started]);
                }
                _ if matches!(self.goal, Goal::Measure(_)) => return,
                _ => return self.lanes.share(matches!(self.goal, Goal::First(_))),
            }
            self.lanes.start(lane, self.started);
            self.started += 1;
        }
    }

    /// Splits each of some lanes at its guess, unless it is as deep as it may go.
    #[inline(always)]
    fn guess(&mut self, lanes: LaneSet, guesses: &[u16; LANES]) {
        for lane in lanes_of(lanes) {
            if !K::TAKES_HELP && self.lanes.depth(lane) == self.max_depth {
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
        let (lanes, finding) = (&mut self.lanes, &mut self.findings[puzzle]);
        finding.solutions += count;
        finding.patience = Patience::default();
        match &mut self.goal {
            Goal::Count(limit) | Goal::Measure(limit) if finding.solutions < *limit => {}
            Goal::CountEach(limits) if finding.solutions < limits[puzzle] => {}
            Goal::Unite(unions) => {
                let mut found = Candidates::NONE;
                lanes.board.save(lane, &mut found);
                unions[puzzle] = found.union(&unions[puzzle]);
                if finding.solutions > 1 {
                    return lanes.stop_puzzle(lane);
                }
            }
            Goal::Every(solutions) => {
                let mut solution = Grid::EMPTY;
                lanes.board.solution(simd, lane, &mut solution);
                solutions.push(solution);
            }
            Goal::Only(slots) if finding.solutions == 1 => {
                lanes.board.solution(simd, lane, grid_in(&mut slots[puzzle]));
            }
            Goal::First(slots) => {
                // Earlier lanes go on, and replace this solution if they find one.
                finding.solutions = 1;
                lanes.board.solution(simd, lane, grid_in(&mut slots[puzzle]));
                return lanes.stop_from(lane);
            }
            _ => return lanes.stop_puzzle(lane),
        }
        lanes.backtrack(lane);
    }

    #[cold]
    fn audit(&mut self, impatient: LaneSet) {
        for lane in lanes_of(impatient) {
            let puzzle = self.lanes.puzzle(lane);
            let marks = match self.puzzles {
                Puzzles::Candidates(all) if self.is_thrifty => Some(&all[puzzle]),
                _ => None,
            };
            self.findings[puzzle].patience.audit(&mut self.lanes, puzzle, marks);
        }
    }
}

/// Makes a slot a solution, to be written in place.
#[inline(always)]
fn grid_in(slot: &mut Result<Grid, Reason>) -> &mut Grid {
    *slot = Ok(Grid::EMPTY);
    slot.as_mut().expect("it was just set")
}

struct Turn<'a, 'b, K> {
    search: &'a mut Search<'b, K>,
    rounds: u64,
}

impl<K: Branching> Portable for Turn<'_, '_, K> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> bool {
        let Self { search, rounds } = self;
        let mut runner = Runner::new(simd);
        let mut behind: u64 = 0;
        loop {
            let started = search.started;
            search.refill(simd);
            search.lanes.assert_invariants();
            behind = behind.saturating_sub((search.started - started) as u64 * search.pace);
            if search.lanes.busy == 0 || behind == rounds {
                return search.lanes.busy == 0;
            }
            behind += 1;

            let status = runner.round::<K>(&mut search.lanes.board, search.lanes.busy);
            let twins = if search.goal.takes_twins() { status.twins } else { 0 };
            // A puzzle that needs guess after guess, and fails none, most likely has many
            // solutions. It would waste a round between two guesses.
            let lucky =
                status.have_spare & !twins & search.lanes.have_guessed & search.lanes.never_failed;
            search.guess(status.stalled & !twins, &status.guess_at);
            search.guess(lucky, &status.spare_guess);
            let mut impatient = 0;
            for lane in lanes_of(status.dead) {
                impatient |= LaneSet::from(search.retreat(lane)) << lane;
            }
            for lane in lanes_of(status.solved | twins) {
                // One solution can end the work of other lanes that have just found theirs.
                if search.lanes.is_busy(lane) {
                    search.record_solutions(simd, lane, 1 + u64::from(twins >> lane & 1));
                }
            }
            if impatient != 0 {
                search.audit(impatient);
            }
        }
    }
}
