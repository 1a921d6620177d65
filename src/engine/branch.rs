//! Where the uncapped search guesses: at a cell with the fewest candidates and, among those, in
//! the box with the most, where a guess has most to remove.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::nine::{Nine, Place};
use super::vector::Vector;

// The best cell is the one with the smallest key:
//
//   | candidates - 2 (4 bits) | 255 - the box's candidates (8) | row (2) | column (2) in the box |
//
// A filled cell wraps round to 15 in the first field, and so comes last.
const COUNT_SHIFT: u32 = 12;
const SCORE_SHIFT: u32 = 4;
const FILLED: u16 = u16::MAX << COUNT_SHIFT;

/// The best cell of each lane among the boxes considered so far.
pub(super) struct Choice<S, V> {
    key: V,
    /// The first cell of the box that `key` lies in.
    corner: V,
    /// The smallest mask of any cell.
    smallest: V,
    simd: PhantomData<S>,
}

impl<S: Simd, V: Vector<S>> Choice<S, V> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let worst = V::splat(simd, u16::MAX);
        Self { key: worst, corner: V::splat(simd, 0), smallest: worst, simd: PhantomData }
    }

    #[inline(always)]
    pub fn consider(&mut self, square: &Nine<S, V>, place: Place) {
        let simd = self.key.token();
        let (mut key, mut score) = (V::splat(simd, u16::MAX), V::splat(simd, 255));
        for (nth, cell) in (0..).zip(square.cells) {
            let count = cell.count_ones();
            let position: u16 = nth / 3 * 4 + nth % 3;
            key = key.min((count << COUNT_SHIFT) + position.wrapping_sub(2 << COUNT_SHIFT));
            score -= count;
            self.smallest = self.smallest.min(cell);
        }
        self.key = self.key.min(key | (score << SCORE_SHIFT));
        let is_best = self.key.simd_eq(key | (score << SCORE_SHIFT));
        self.corner = is_best.select(V::splat(simd, place.cell(0) as u16), self.corner);
    }

    #[inline(always)]
    pub fn saw_empty_cell(&self) -> V::Mask {
        self.smallest.simd_eq(0)
    }

    #[inline(always)]
    pub fn saw_no_open_cell(&self) -> V::Mask {
        self.key.simd_ge(FILLED)
    }

    /// The chosen cell's index in the grid.
    #[inline(always)]
    pub fn cell(&self) -> V {
        self.corner + ((self.key >> 2) & 3) * 9 + (self.key & 3)
    }
}
