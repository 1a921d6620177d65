//! Rules without any search: how far they take each puzzle, and where `smax` would then guess.

use std::marker::PhantomData;

use super::backend::{Backend, Portable};
use super::board::{Board, LANES};
use super::kernel::{Kernel, LaneSet, Runner, lanes_of};
use super::singles::{Filling, Singles};
use super::solver::Solver;
use super::triads::LockedCandidates;
use super::vector::Processor;
use crate::grid::{Candidates, Cell};

impl Solver {
    /// Removes what the rules of the uncapped search rule out before its first guess. A puzzle that
    /// they refute is left with no candidate.
    pub(crate) fn narrow(&self, puzzles: &mut [Candidates]) {
        narrow(self.backend(), puzzles);
    }
}

pub(super) fn narrow(backend: Backend, puzzles: &mut [Candidates]) {
    backend.run(Settle::<LockedCandidates>(puzzles, PhantomData));
}

/// Each call narrows puzzles, which must have a solution, until nothing changes.
impl Solver {
    /// Applies naked singles. Says of each puzzle whether it is then full.
    pub(crate) fn apply_naked_singles(&self, puzzles: &mut [Candidates]) -> Vec<bool> {
        self.settle::<Filling<false>>(puzzles).iter().map(Option::is_none).collect()
    }

    /// Applies naked and hidden singles. Says of each puzzle whether it is then full.
    pub(crate) fn apply_singles(&self, puzzles: &mut [Candidates]) -> Vec<bool> {
        self.settle::<Filling<true>>(puzzles).iter().map(Option::is_none).collect()
    }

    /// Applies naked and hidden singles. Gives each puzzle's first blank with the fewest candidates.
    pub(crate) fn apply_singles_and_choose(&self, puzzles: &mut [Candidates]) -> Vec<Option<Cell>> {
        let guesses = self.settle::<Singles>(puzzles).into_iter();
        guesses.map(|guess| guess.map(|cell| Cell::at(cell.into()))).collect()
    }

    /// The kernel's guess for each puzzle that stalls.
    fn settle<K: Kernel>(&self, puzzles: &mut [Candidates]) -> Vec<Option<u16>> {
        self.backend().run(Settle::<K>(puzzles, PhantomData))
    }
}

struct Settle<'a, K>(&'a mut [Candidates], PhantomData<K>);

impl<K: Kernel> Portable for Settle<'_, K> {
    type Output = Vec<Option<u16>>;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Self::Output {
        let puzzles = self.0;
        let (mut guesses, mut waiting) = (vec![None; puzzles.len()], 0..puzzles.len());
        let (mut board, mut runner) = (Board::EMPTY, Runner::new(simd));
        let mut puzzle_in = [0; LANES];
        let mut busy: LaneSet = 0;
        loop {
            for (lane, puzzle) in lanes_of(!busy).zip(&mut waiting) {
                board.restore(lane, &puzzles[puzzle]);
                puzzle_in[lane] = puzzle;
                busy |= 1 << lane;
            }
            if busy == 0 {
                return guesses;
            }
            let status = runner.round::<K>(&mut board, busy);
            lanes_of(status.dead).for_each(|lane| puzzles[puzzle_in[lane]] = Candidates::NONE);
            for lane in lanes_of(status.solved | status.stalled) {
                board.save(lane, &mut puzzles[puzzle_in[lane]]);
                let is_stalled = status.stalled & (1 << lane) != 0;
                guesses[puzzle_in[lane]] = is_stalled.then_some(status.guess_at[lane]);
            }
            busy &= !(status.dead | status.solved | status.stalled);
        }
    }
}
