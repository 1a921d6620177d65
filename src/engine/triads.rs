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
//! for the columns of a stack, so singles need only be looked for within boxes.

use fearless_simd::prelude::*;

use super::board::Board;
use super::branch::Choice;
use super::kernel::{Kernel, Standing, Untried};
use super::nine::{Nine, Place, Triads, exactly_one};
use super::vector::Vector;
use crate::grid::{CELLS, Cell, Digits};

pub(super) struct LockedCandidates;

/// A lane guesses once a round's last pass places no more digits than this. Waiting for a pass
/// that places none costs more rounds than the early guesses do.
const LITTLE_PROGRESS: u16 = 1;

impl Kernel for LockedCandidates {
    const TAKES_HELP: bool = true;

    #[inline(always)]
    fn advance<S: Simd, V: Vector<S>>(simd: S, cells: &mut [V; CELLS]) -> Standing<S, V> {
        let mut boxes = Boxes::new(simd, cells);
        for (band, stack) in positions() {
            boxes.update(band, stack, Rule::Basic);
        }
        for (band, stack) in positions() {
            boxes.update(band, stack, Rule::FullTriads);
        }

        let none = V::splat(simd, 0);
        let (mut broken, mut progress, mut choice) = (none, none, Choice::new(simd));
        for (band, stack) in positions() {
            let placed_before = boxes.placed[band][stack];
            let (square, clash) = boxes.update(band, stack, Rule::Basic);
            progress += (boxes.placed[band][stack] ^ placed_before).count_ones();
            broken |= clash | square.missing();
            choice.consider(&square, Place::square(band, stack));
        }
        Standing {
            dead: broken.simd_ne(none) | choice.saw_empty_cell(),
            // No pass is needed to confirm a full grid: the last box of each band and stack was
            // just tested against the final state of the other two.
            solved: choice.saw_no_open_cell(),
            stalled: progress.simd_le(LITTLE_PROGRESS),
            guess_at: choice.cell(),
        }
    }

    /// Tries a cell's lowest digit, and then all the others.
    #[inline(always)]
    fn split(board: &mut Board, lane: usize, cell: u16, untried: &mut impl Untried) {
        let cell = usize::from(cell);
        let digits = board.get(lane, cell);
        let others = Digits(digits.0 & digits.0.wrapping_sub(1));
        let part = untried.push();
        board.save(lane, part);
        part.set(Cell::at(cell), others);
        board.set(lane, cell, digits - others);
    }
}

/// The band and stack of each box, in reading order.
#[inline(always)]
fn positions() -> impl Iterator<Item = (usize, usize)> {
    (0..9).map(|nth| (nth / 3, nth % 3))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    Basic,
    /// Also applies [`reserve_full_triads`].
    FullTriads,
}

/// The grid with a summary of each box, by band and stack.
struct Boxes<'a, V> {
    cells: &'a mut [V; CELLS],
    triads: [[Triads<V>; 3]; 3],
    placed: [[V; 3]; 3],
}

impl<'a, V> Boxes<'a, V> {
    /// Clears each box of its givens and guesses first, or the triads would say nothing yet.
    #[inline(always)]
    fn new<S: Simd>(simd: S, cells: &'a mut [V; CELLS]) -> Self
    where
        V: Vector<S>,
    {
        let none = V::splat(simd, 0);
        let mut triads = [[Triads { rows: [none; 3], columns: [none; 3] }; 3]; 3];
        for (band, stack) in positions() {
            let place = Place::square(band, stack);
            let mut square = Nine::read(cells, place);
            square.place_naked_singles();
            square.write(cells, place);
            triads[band][stack] = square.triads();
        }
        Self { cells, triads, placed: [[none; 3]; 3] }
    }

    /// Narrows a box by its neighbours, then by its own singles. Returns it, and any clash in it.
    #[inline(always)]
    fn update<S: Simd>(&mut self, band: usize, stack: usize, rule: Rule) -> (Nine<S, V>, V)
    where
        V: Vector<S>,
    {
        let triads = &self.triads;
        let ([left, right], [above, below]) = (OTHERS[stack], OTHERS[band]);
        let mut rows = left_open_by(triads[band][left].rows, triads[band][right].rows);
        let mut columns = left_open_by(triads[above][stack].columns, triads[below][stack].columns);
        if rule == Rule::FullTriads {
            rows = reserve_full_triads(triads[band][stack].rows, rows);
            columns = reserve_full_triads(triads[band][stack].columns, columns);
        }

        let place = Place::square(band, stack);
        let mut square = Nine::read(self.cells, place);
        for nth in 0..9 {
            square.cells[nth] &= rows[nth / 3] & columns[nth % 3];
        }
        let placed = square.place_singles(self.placed[band][stack]);
        square.write(self.cells, place);
        self.placed[band][stack] = placed.digits;
        self.triads[band][stack] = square.triads();
        (square, placed.clash)
    }
}

/// The two of 0, 1 and 2 that are not the index.
const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// For each line through a box, the digits that its two neighbours can take in the other lines.
#[inline(always)]
fn left_open_by<S: Simd, V: Vector<S>>([a0, a1, a2]: [V; 3], [b0, b1, b2]: [V; 3]) -> [V; 3] {
    [(a1 & b2) | (a2 & b1), (a0 & b2) | (a2 & b0), (a0 & b1) | (a1 & b0)]
}

/// When three digits are confined to one triad of a box, its cells can hold no other. Four do not
/// fit, so then they hold none.
///
/// Ordinary puzzles hardly need this. Without it, some sparse grids take a million guesses.
#[inline(always)]
fn reserve_full_triads<S: Simd, V: Vector<S>>(own: [V; 3], mut open: [V; 3]) -> [V; 3] {
    let triads = [own[0] & open[0], own[1] & open[1], own[2] & open[2]];
    let in_one_triad = exactly_one(triads);
    for line in 0..3 {
        let confined = triads[line] & in_one_triad;
        let count = confined.count_ones();
        let kept = count.simd_eq(3).select(confined, V::splat(count.token(), 0));
        open[line] = count.simd_ge(3).select(kept, open[line]);
    }
    open
}
