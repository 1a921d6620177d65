//! The kernel of the uncapped search: singles and locked candidates, a box at a time.
//!
//! A triad is the three cells where a box meets a row or a column, held as the union of their
//! candidates. Across a band, a digit takes one triad in each box, and each in a different row:
//!
//! ```text
//!           this box     neighbour a   neighbour b
//! row 0   [  stays?  ]  [     .     ] [     .     ]     The digit stays in row 0 only if
//! row 1   [          ]  [    a1     ] [    b1     ]     a1 and b2 hold it, or a2 and b1.
//! row 2   [          ]  [    a2     ] [    b2     ]
//! ```
//!
//! That one test covers elimination along rows and both kinds of locked candidates. The same goes
//! for the columns of a stack, so singles need only be looked for within boxes. A round is three
//! sweeps over the boxes.

use fearless_simd::prelude::*;

use super::board::Board;
use super::boxes::{Boxes, Lines};
use super::branch::{self, Choice};
use super::kernel::{Branching, Kernel, Scratch, Untried, VectorStatus};
use super::nine::{Triads, at_least_two, without_lowest};
use super::vector::Vector;
use crate::grid::{CELLS, Digits};

pub(super) struct LockedCandidates;

/// A lane guesses once a round's last sweep places no more digits than this. Waiting for a sweep
/// that places none costs more rounds than the early guesses do.
const LITTLE_PROGRESS: u16 = 2;

impl Kernel for LockedCandidates {
    #[inline(always)]
    fn advance<S: Simd, V: Vector<S>>(simd: S, scratch: &mut Scratch<V>) -> VectorStatus<S, V> {
        round(simd, scratch)
    }
}

#[inline(always)]
pub(super) fn round<S: Simd, V: Vector<S>, B: Boxes<S, V>>(
    simd: S,
    boxes: &mut B,
) -> VectorStatus<S, V> {
    let (none, all) = (V::splat(simd, 0), V::splat(simd, Digits::ALL.0));
    // No box looks at the first diagonal before the first sweep has summarized it.
    for step in 0..B::STEPS / 3 {
        boxes.summary(step).triads = Triads { rows: [all; 3], columns: [all; 3] };
    }
    for step in B::STEPS / 3..B::STEPS {
        let square = boxes.cells(step);
        boxes.summary(step).summarize(&square);
    }
    sweep(boxes, Rule::Basic);
    sweep(boxes, Rule::FullTriads);
    let mut placed_before = [none; 9];
    for (step, placed) in placed_before.iter_mut().enumerate().take(B::STEPS) {
        *placed = boxes.summary(step).placed;
    }
    sweep(boxes, Rule::Basic);

    let (mut sound, mut smallest, mut placed, mut progress) = (all, all, all, none);
    for (step, &before) in placed_before.iter().enumerate().take(B::STEPS) {
        let summary = boxes.summary(step);
        // A digit that is neither has no cell, or shares its only cell with another such.
        sound &= summary.placed | summary.spread;
        placed &= summary.placed;
        progress += (summary.placed ^ before).count_ones();
        smallest = smallest.min(boxes.cells(step).smallest());
    }
    let dead = B::in_all(sound).simd_ne(all) | B::least(smallest).simd_eq(none);
    // No sweep is needed to confirm a full grid: the last box of each band and stack was just
    // tested against the final state of the other two.
    let solved = B::in_all(placed).simd_eq(all);
    if (dead | solved).all_true() {
        return VectorStatus { dead, solved, ..VectorStatus::busy(simd) };
    }

    let choice = Choice::among(simd, boxes);
    let mut twins = choice.is_nearly_settled;
    if twins.any_true() {
        twins &= has_four_aligned_blanks(simd, boxes);
    }
    VectorStatus {
        twins,
        dead: dead | choice.is_hopeless,
        solved,
        stalled: B::total(progress).simd_le(LITTLE_PROGRESS) & choice.best.simd_ne(none),
        guess_at: choice.best,
        spare_guess: choice.spare,
        is_far_along: choice.is_far_along,
    }
}

impl Branching for LockedCandidates {
    const TAKES_HELP: bool = true;
    const HAS_HEAD_START: bool = true;

    #[inline(always)]
    fn split(board: &mut Board, lane: usize, guess: u16, untried: &mut impl Untried) {
        branch::split(board, lane, guess, untried.push());
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    Basic,
    /// Also applies [`reserve_full_triads`].
    FullTriads,
}

/// Narrows each box by its neighbours, and then places its hidden singles.
#[inline(always)]
fn sweep<S: Simd, V: Vector<S>, B: Boxes<S, V>>(boxes: &mut B, rule: Rule) {
    for step in 0..B::STEPS {
        let (own, [in_band, in_stack]) = (boxes.summary(step).triads, boxes.neighbours(step));
        let (mut rows, mut columns) =
            (narrowed(own.rows, in_band), narrowed(own.columns, in_stack));
        if rule == Rule::FullTriads {
            (rows, columns) = (reserve_full_triads(rows), reserve_full_triads(columns));
        }

        let mut square = boxes.cells(step);
        for nth in 0..9 {
            square.cells[nth] &= rows[nth / 3] & columns[nth % 3];
        }
        boxes.summary(step).spread = square.place_hidden_singles();
        // Written first, so that the summary finds their registers free.
        boxes.set_cells(step, &square);
        boxes.summary(step).summarize(&square);
    }
}

/// Each of a box's triads, down to the digits that its two neighbours can take in the other lines.
#[inline(always)]
fn narrowed<S: Simd, V: Vector<S>>(
    own: Lines<V>,
    [[a0, a1, a2], [b0, b1, b2]]: [Lines<V>; 2],
) -> Lines<V> {
    [
        own[0] & ((a1 & b2) | (a2 & b1)),
        own[1] & ((a0 & b2) | (a2 & b0)),
        own[2] & ((a0 & b1) | (a1 & b0)),
    ]
}

/// When three digits are confined to one triad of a box, its cells can hold no other.
///
/// This saves hard puzzles a fifth of their rounds, and some sparse grids nearly all.
#[inline(always)]
fn reserve_full_triads<S: Simd, V: Vector<S>>(mut triads: [V; 3]) -> [V; 3] {
    let spread = at_least_two(triads);
    for triad in &mut triads {
        let confined = *triad & !spread;
        let has_room = without_lowest(without_lowest(confined)).simd_eq(0);
        *triad = has_room.select(*triad, confined);
    }
    triads
}

/// Whether four cells are blank, and each digit of each box has only one row, or each only one
/// column.
///
/// A digit with two placements needs two blanks in each of two boxes. So if two digits have two
/// placements, and all others have one, the blanks are a rectangle in which
/// those two can stand either way round.
#[inline(always)]
fn has_four_aligned_blanks<S: Simd, V: Vector<S>, B: Boxes<S, V>>(
    simd: S,
    boxes: &mut B,
) -> V::Mask {
    let none = V::splat(simd, 0);
    let (mut placed, mut in_two_rows, mut in_two_columns) = (none, none, none);
    for step in 0..B::STEPS {
        let summary = boxes.summary(step);
        placed += summary.placed.count_ones();
        in_two_rows |= at_least_two(summary.triads.rows);
        in_two_columns |= at_least_two(summary.triads.columns);
    }
    let is_aligned = B::in_any(in_two_rows).min(B::in_any(in_two_columns)).simd_eq(none);
    B::total(placed).simd_eq(CELLS as u16 - 4) & is_aligned
}
