//! The two ways in which the boxes of puzzles lie in vectors. The kernel in `triads` runs on both.
//!
//! For many puzzles, a vector holds one cell of each. A lone puzzle would leave those nearly empty,
//! so there a vector holds the same cell of three boxes. They are the boxes of a diagonal, which share
//! no band or stack, so a sweep gives the same result in three steps as in nine:
//!
//! ```text
//!    lane 0   [ step 0 ] [ step 1 ] [ step 2 ]
//!    lane 1   [ step 2 ] [ step 0 ] [ step 1 ]
//!    lane 2   [ step 1 ] [ step 2 ] [ step 0 ]
//! ```

use fearless_simd::{mask16x8, prelude::*, u8x16, u16x8};

use super::kernel::Scratch;
use super::nine::{Nine, Place, Summary};
use super::sites::SITES;
use super::vector::{Vector, total};
use crate::grid::{CELLS, Candidates, Cell, Digits};

/// The triads of a box, along its rows or along its columns.
pub(super) type Lines<V> = [V; 3];

pub(super) trait Boxes<S: Simd, V: Vector<S>> {
    /// The boxes of one puzzle that share a vector.
    const TOGETHER: usize;
    /// The steps of a sweep, each of which visits the boxes of one vector.
    const STEPS: usize = 9 / Self::TOGETHER;

    fn cells(&self, step: usize) -> Nine<S, V>;
    fn set_cells(&mut self, step: usize, cells: &Nine<S, V>);
    fn summary(&mut self, step: usize) -> &mut Summary<V>;

    /// The rows of the other two boxes in the band, and the columns of those in the stack.
    fn neighbours(&self, step: usize) -> [[Lines<V>; 2]; 2];

    /// The boxes of a band from the left, or from `first` = 3 on, those of a stack from the top.
    /// Where boxes share a vector, the next bands or stacks are in the next lanes.
    fn band(&self, first: usize) -> [Lines<V>; 3];

    /// What the `nth` of the boxes that share a vector has, in all the lanes of its puzzle.
    fn nth(values: V, nth: usize) -> V;

    /// This and the next three combine the boxes that share a vector.
    #[inline(always)]
    fn in_all(digits: V) -> V {
        Self::nth(digits, 0) & Self::nth(digits, 1) & Self::nth(digits, 2)
    }

    #[inline(always)]
    fn in_any(digits: V) -> V {
        Self::nth(digits, 0) | Self::nth(digits, 1) | Self::nth(digits, 2)
    }

    #[inline(always)]
    fn least(values: V) -> V {
        Self::nth(values, 0).min(Self::nth(values, 1)).min(Self::nth(values, 2))
    }

    #[inline(always)]
    fn total(values: V) -> V {
        total(&[Self::nth(values, 0), Self::nth(values, 1), Self::nth(values, 2)][..Self::TOGETHER])
    }
}

impl<S: Simd, V: Vector<S>> Boxes<S, V> for Scratch<V> {
    const TOGETHER: usize = 1;

    #[inline(always)]
    fn cells(&self, step: usize) -> Nine<S, V> {
        Nine::read(&self.cells, SITES[step].place())
    }

    #[inline(always)]
    fn set_cells(&mut self, step: usize, cells: &Nine<S, V>) {
        cells.write(&mut self.cells, SITES[step].place());
    }

    #[inline(always)]
    fn summary(&mut self, step: usize) -> &mut Summary<V> {
        &mut self.boxes[SITES[step].own.index()]
    }

    #[inline(always)]
    fn neighbours(&self, step: usize) -> [[Lines<V>; 2]; 2] {
        let (site, boxes) = (&SITES[step], &self.boxes);
        [
            [boxes[site.left.index()].triads.rows, boxes[site.right.index()].triads.rows],
            [boxes[site.above.index()].triads.columns, boxes[site.below.index()].triads.columns],
        ]
    }

    #[inline(always)]
    fn band(&self, first: usize) -> [Lines<V>; 3] {
        let (nth, of) = (first % 3, |square: usize| &self.boxes[square].triads);
        if first < 3 {
            [of(3 * nth).rows, of(3 * nth + 1).rows, of(3 * nth + 2).rows]
        } else {
            [of(nth).columns, of(nth + 3).columns, of(nth + 6).columns]
        }
    }

    #[inline(always)]
    fn nth(values: V, _: usize) -> V {
        values
    }
}

/// One puzzle's candidates, by diagonal and by cell of a box, with a lane for each band.
#[derive(Clone, Copy)]
pub(super) struct Diagonals<S: Simd>([u16x8<S>; 27]);

/// The vector that holds each cell.
static VECTORS: [u8; CELLS] = {
    let (mut vectors, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let (row, column) = (cell / 9, cell % 9);
        let diagonal = (column / 3 + 3 - row / 3) % 3;
        vectors[cell] = (9 * diagonal + 3 * (row % 3) + column % 3) as u8;
        cell += 1;
    }
    vectors
};

impl<S: Simd> Diagonals<S> {
    #[inline(always)]
    pub fn new(simd: S, puzzle: &Candidates) -> Self {
        let mut vectors = [u16x8::splat(simd, 0); 27];
        for (diagonal, vectors) in vectors.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (nth, vector) in vectors.iter_mut().enumerate() {
                let cell = |band| puzzle.0[Place::square(band, (band + diagonal) % 3).cell(nth)];
                *vector = u16x8::simd_from(simd, [cell(0), cell(1), cell(2), 0, 0, 0, 0, 0]);
            }
        }
        Self(vectors)
    }

    #[inline(always)]
    pub fn candidates(&self) -> Candidates {
        let mut puzzle = Candidates::NONE;
        for (diagonal, vectors) in self.0.as_chunks::<9>().0.iter().enumerate() {
            for band in 0..3 {
                for (nth, vector) in vectors.iter().enumerate() {
                    puzzle.0[Place::square(band, (band + diagonal) % 3).cell(nth)] = vector[band];
                }
            }
        }
        puzzle
    }

    /// Takes digits from some cells of one band.
    #[inline(always)]
    pub fn remove(&mut self, cells: &[Cell], digits: Digits) {
        let (none, band) = (u16x8::splat(self.0[0].simd, 0), cells[0].index() / 27);
        let lanes = u16x8::simd_from(none.simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let kept = !lanes.simd_eq(band as u16).select(none | digits.0, none);
        for cell in cells {
            self.0[usize::from(VECTORS[cell.index()])] &= kept;
        }
    }
}

/// A lone puzzle, and room for notes on each diagonal.
pub(super) struct Lone<S: Simd> {
    pub cells: Diagonals<S>,
    summaries: [Summary<u16x8<S>>; 3],
}

impl<S: Simd> Lone<S> {
    #[inline(always)]
    pub fn new(cells: Diagonals<S>) -> Self {
        Self { cells, summaries: [Summary::new(cells.0[0]); 3] }
    }
}

impl<S: Simd> Boxes<S, u16x8<S>> for Lone<S> {
    const TOGETHER: usize = 3;

    #[inline(always)]
    fn cells(&self, step: usize) -> Nine<S, u16x8<S>> {
        Nine::new(self.cells.0.as_chunks().0[step])
    }

    #[inline(always)]
    fn set_cells(&mut self, step: usize, cells: &Nine<S, u16x8<S>>) {
        self.cells.0.as_chunks_mut().0[step] = cells.cells;
    }

    #[inline(always)]
    fn summary(&mut self, step: usize) -> &mut Summary<u16x8<S>> {
        &mut self.summaries[step]
    }

    #[inline(always)]
    fn neighbours(&self, step: usize) -> [[Lines<u16x8<S>>; 2]; 2] {
        let next = &self.summaries[(step + 1) % 3].triads;
        let last = &self.summaries[(step + 2) % 3].triads;
        [[last.rows, next.rows], [moved(next.columns, [2, 0, 1]), moved(last.columns, [1, 2, 0])]]
    }

    #[inline(always)]
    fn band(&self, first: usize) -> [Lines<u16x8<S>>; 3] {
        let [a, b, c] = &self.summaries;
        if first < 3 {
            let (a, b, c) = (a.triads.rows, b.triads.rows, c.triads.rows);
            [by_lane([a, c, b]), by_lane([b, a, c]), by_lane([c, b, a])]
        } else {
            let a = a.triads.columns;
            let (b, c) = (moved(b.triads.columns, [2, 0, 1]), moved(c.triads.columns, [1, 2, 0]));
            [by_lane([a, b, c]), by_lane([c, a, b]), by_lane([b, c, a])]
        }
    }

    #[inline(always)]
    fn nth(values: u16x8<S>, nth: usize) -> u16x8<S> {
        u16x8::splat(values.simd, values[nth])
    }
}

/// Fills the first three lanes from the lanes that are named.
#[inline(always)]
fn moved<S: Simd>(mut lines: Lines<u16x8<S>>, from: [u8; 3]) -> Lines<u16x8<S>> {
    let [a, b, c] = [2 * from[0], 2 * from[1], 2 * from[2]];
    let bytes = [a, a + 1, b, b + 1, c, c + 1, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    for line in &mut lines {
        *line = line.swizzle_dyn_within_blocks(u8x16::simd_from(line.simd, bytes));
    }
    lines
}

/// Takes each of the first three lanes from another source.
#[inline(always)]
fn by_lane<S: Simd>([mut lines, second, third]: [Lines<u16x8<S>>; 3]) -> Lines<u16x8<S>> {
    let simd = lines[0].simd;
    let (lane_1, lane_2) = (mask16x8::from_bitmask(simd, 2), mask16x8::from_bitmask(simd, 4));
    for nth in 0..3 {
        lines[nth] = lane_2.select(third[nth], lane_1.select(second[nth], lines[nth]));
    }
    lines
}
