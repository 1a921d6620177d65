//! Depth-first search in 32 lanes, each with its own stack of untried guesses.
//!
//! After each round of a kernel, stalled lanes guess, dead lanes backtrack, and lanes with nothing
//! left take the next puzzle. Once there is none, they share the work of the others. A puzzle that
//! meets only dead ends runs out of patience, and loses the parts that can be refuted.

mod goal;
mod head_start;
mod lanes;
mod patience;
mod sharing;
mod stack;
mod turn;

use std::marker::PhantomData;
use std::mem;

pub(super) use self::goal::{Finding, Goal};
use self::head_start::HeadStart;
use self::lanes::Lanes;
pub(super) use self::patience::has_many_marks;
use self::turn::{Manner, Turn};
use super::backend::Backend;
use super::kernel::{Branching, lanes_of};
use crate::cancel::{Cancelled, Poll};
use crate::grid::{Candidates, Grid, Puzzles};

/// The usual pace of a turn. The hardest puzzles with givens take a third.
const ROUNDS_PER_PUZZLE: u64 = 16;

pub(super) struct Search<'a, K> {
    goal: Goal<'a>,
    manner: Manner,
    puzzles: Puzzles<'a>,
    /// The puzzles before this one are in the lanes, or done.
    started: usize,
    /// Most lone puzzles need none, and take less time than it takes to set them up.
    lanes: Option<Box<Lanes>>,
    findings: Vec<Finding>,
    kernel: PhantomData<K>,
}

impl<'a, K: Branching> Search<'a, K> {
    pub fn new(puzzles: Puzzles<'a>, goal: Goal<'a>) -> Self {
        Self {
            goal,
            manner: Manner { max_depth: u32::MAX, pace: ROUNDS_PER_PUZZLE, is_thrifty: true },
            puzzles,
            started: 0,
            lanes: None,
            findings: vec![Finding::default(); puzzles.len()],
            kernel: PhantomData,
        }
    }

    pub fn with_max_depth(self, max_depth: u32) -> Self {
        Self { manner: Manner { max_depth, ..self.manner }, ..self }
    }

    pub fn with_pace(self, pace: u64) -> Self {
        Self { manner: Manner { pace, ..self.manner }, ..self }
    }

    /// For the parts of an earlier search. They look like pencil marks, but can hide what a sparse
    /// grid does, and a short turn must still refute that.
    pub fn of_parts(self) -> Self {
        Self { manner: Manner { is_thrifty: false, ..self.manner }, ..self }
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
        let Self { goal, manner, puzzles, started, lanes, findings, kernel } = self;
        let (manner, puzzles, kernel) = (*manner, *puzzles, *kernel);
        // A list of solutions has work for all lanes from the start.
        let is_lone = puzzles.len() == 1 && !matches!(goal, Goal::Every(_));
        if K::HAS_HEAD_START && *started == 0 && is_lone {
            *started = 1;
            *lanes = backend.run(HeadStart { puzzles, goal, finding: &mut findings[0] });
            lanes.iter_mut().for_each(|lanes| lanes.share_all(goal));
        }
        if lanes.is_none() && *started == puzzles.len() {
            return true;
        }
        let lanes = lanes.get_or_insert_with(Lanes::new);
        backend.run(Turn { goal, manner, puzzles, started, lanes, findings, rounds, kernel })
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The solutions that [`Goal::Every`] has gathered since the last call.
    pub fn take_solutions(&mut self) -> Vec<Grid> {
        if let Goal::Every(solutions) = &mut self.goal { mem::take(solutions) } else { Vec::new() }
    }

    /// The work that [`Search::run`] left, each part with the index of its puzzle, in order.
    pub fn unexplored(&self) -> Vec<(usize, Candidates)> {
        let mut parts = Vec::new();
        if let Some(lanes) = &self.lanes {
            let parts_of = |lane| lanes.parts(lane).map(move |part| (lanes.puzzle(lane), part));
            parts.extend(lanes_of(lanes.busy).flat_map(parts_of));
        }
        parts.sort_by_key(|&(puzzle, _)| puzzle);
        let waiting = self.started..self.puzzles.len();
        parts.extend(waiting.map(|puzzle| (puzzle, self.puzzles.candidates(puzzle))));
        parts
    }
}
