//! What the search asks of a set of rules, and how it runs them over the board.

use fearless_simd::{prelude::*, u16x8};

use super::board::{Board, LANES};
use super::nine::Summary;
use super::vector::{Processor, Vector};
use crate::grid::{Bits, CELLS, Candidates};

/// A set of lanes: bit n stands for lane n.
pub(super) type LaneSet = u32;

/// The lanes of a set, in ascending order.
#[inline(always)]
pub(super) fn lanes_of(set: LaneSet) -> impl Iterator<Item = usize> {
    set.bits().map(|lane| lane % LANES)
}

/// Rules of inference, applied to every lane at once and without a branch.
///
/// A lane's outcome must depend on that lane alone, or answers would vary with a puzzle's
/// neighbours.
pub(super) trait Kernel {
    /// Removes candidates for one round, and says where each lane stands.
    fn advance<S: Simd, V: Vector<S>>(simd: S, scratch: &mut Scratch<V>) -> VectorStatus<S, V>;
}

/// A kernel that a search can go on from where it stalls.
pub(super) trait Branching: Kernel {
    /// Whether the search may skip what other rules refute. If not, it follows this kernel alone.
    const TAKES_HELP: bool;
    /// Whether it is the kernel that `search/head_start.rs` runs on a lone puzzle.
    const HAS_HEAD_START: bool = false;

    /// Splits a stalled lane at its guess. The lane keeps the first part, and the others go to
    /// `untried`, the last first. No two parts share a solution, and none is lost.
    fn split(board: &mut Board, lane: usize, guess: u16, untried: &mut impl Untried);
}

/// What a kernel works on: a vector for each cell, and room for notes on each box.
///
/// The notes mean nothing between rounds. They are kept because clearing new ones takes time.
pub(super) struct Scratch<V> {
    pub cells: [V; CELLS],
    pub boxes: [Summary<V>; 9],
}

impl<V: Copy> Scratch<V> {
    #[inline(always)]
    fn new(none: V) -> Self {
        Self { cells: [none; CELLS], boxes: [Summary::new(none); 9] }
    }
}

/// Where the parts of a lane wait that it will try later.
pub(super) trait Untried {
    /// A slot for the caller to fill.
    fn push(&mut self) -> &mut Candidates;
}

/// Where the lanes of one vector stand. `dead` overrules `solved`, which overrules `stalled`.
pub(super) struct VectorStatus<S: Simd, V: Vector<S>> {
    pub dead: V::Mask,
    pub solved: V::Mask,
    pub stalled: V::Mask,
    /// Known to hold exactly two solutions, whether stalled or not.
    pub twins: V::Mask,
    /// Where a stalled lane should guess, in the terms of [`Branching::split`].
    pub guess_at: V,
    /// A guess in other cells, which can follow the first at once. 0 if there is none.
    pub spare_guess: V,
    /// So little is open that a poor guess can cost only a small search.
    pub is_far_along: V::Mask,
}

impl<S: Simd, V: Vector<S>> VectorStatus<S, V> {
    /// Every lane is still making progress.
    #[inline(always)]
    pub fn busy(simd: S) -> Self {
        let none = V::splat(simd, 0);
        let never = none.simd_ne(none);
        Self {
            dead: never,
            solved: never,
            stalled: never,
            twins: never,
            guess_at: none,
            spare_guess: none,
            is_far_along: never,
        }
    }
}

/// Where the board's busy lanes stand after a round. A lane in no set is still making progress.
#[derive(Default)]
pub(super) struct BoardStatus {
    pub dead: LaneSet,
    pub solved: LaneSet,
    pub stalled: LaneSet,
    /// The lanes, stalled or not, that hold exactly two solutions.
    pub twins: LaneSet,
    /// The stalled lanes that have a spare guess.
    pub have_spare: LaneSet,
    pub guess_at: [u16; LANES],
    pub spare_guess: [u16; LANES],
}

/// Runs rounds on one instruction set.
pub(super) struct Runner<S: Processor> {
    simd: S,
    wide: Scratch<S::Wide>,
    narrow: Scratch<u16x8<S>>,
}

impl<S: Processor> Runner<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            wide: Scratch::new(S::Wide::splat(simd, 0)),
            narrow: Scratch::new(u16x8::splat(simd, 0)),
        }
    }

    /// Runs one round of `K` on the `busy` lanes.
    #[inline(always)]
    pub fn round<K: Kernel>(&mut self, board: &mut Board, busy: LaneSet) -> BoardStatus {
        let mut status = BoardStatus::default();
        for first in (0..LANES).step_by(S::Wide::LEN) {
            let group = (busy >> first) & (LaneSet::MAX >> (LANES - S::Wide::LEN));
            // A lone puzzle rarely fills more than eight lanes, and narrow vectors run faster.
            match group {
                0 => {}
                1..=0xff => {
                    advance_group::<K, S, _>(self.simd, &mut self.narrow, board, first, &mut status)
                }
                _ => advance_group::<K, S, _>(self.simd, &mut self.wide, board, first, &mut status),
            }
        }
        status.dead &= busy;
        status.solved &= busy & !status.dead;
        status.stalled &= busy & !(status.dead | status.solved);
        status.twins &= busy & !status.dead;
        status.have_spare &= status.stalled;
        status
    }
}

#[inline(never)]
fn advance_group<K: Kernel, S: Simd, V: Vector<S>>(
    simd: S,
    scratch: &mut Scratch<V>,
    board: &mut Board,
    first: usize,
    status: &mut BoardStatus,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let first = first % LANES / V::LEN * V::LEN;
            board.read_cells(simd, first, &mut scratch.cells);
            let found = K::advance(simd, scratch);
            board.write_cells(first, &scratch.cells);
            status.dead |= (found.dead.to_bitmask() as LaneSet) << first;
            status.solved |= (found.solved.to_bitmask() as LaneSet) << first;
            status.twins |= (found.twins.to_bitmask() as LaneSet) << first;
            status.stalled |= (found.stalled.to_bitmask() as LaneSet) << first;
            status.have_spare |= (found.spare_guess.simd_ne(0).to_bitmask() as LaneSet) << first;
            found.guess_at.store_slice(&mut status.guess_at[first..first + V::LEN]);
            found.spare_guess.store_slice(&mut status.spare_guess[first..first + V::LEN]);
        },
    );
}
