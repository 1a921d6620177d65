//! The nine cells of a unit, across all lanes, and the singles that they force.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::vector::Vector;
use crate::grid::{CELLS, Digits};

/// Where a unit lies: its first cell, and the steps to the next cell and the next three.
#[derive(Clone, Copy)]
pub(super) struct Place {
    first: usize,
    step: usize,
    stride: usize,
}

impl Place {
    #[inline(always)]
    pub const fn row(row: usize) -> Self {
        Self { first: 9 * row, step: 1, stride: 3 }
    }

    #[inline(always)]
    pub const fn column(column: usize) -> Self {
        Self { first: column, step: 9, stride: 27 }
    }

    #[inline(always)]
    pub const fn square(band: usize, stack: usize) -> Self {
        Self { first: 27 * band + 3 * stack, step: 1, stride: 9 }
    }

    /// The grid's index of the unit's `nth` cell.
    #[inline(always)]
    pub const fn cell(self, nth: usize) -> usize {
        self.first + nth / 3 * self.stride + nth % 3 * self.step
    }
}

/// The candidates of a unit's cells, seen as three rows of three.
#[derive(Clone, Copy)]
pub(super) struct Nine<S, V> {
    pub cells: [V; 9],
    simd: PhantomData<S>,
}

/// The union of each three-cell row and column of a [`Nine`].
#[derive(Clone, Copy)]
pub(super) struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// What [`Nine::place_singles`] found.
#[derive(Clone, Copy)]
pub(super) struct Placed<V> {
    /// The digits that have a cell.
    pub digits: V,
    /// Not zero where two cells are down to the same digit.
    pub clash: V,
}

impl<S: Simd, V: Vector<S>> Nine<S, V> {
    #[inline(always)]
    pub fn read(grid: &[V; CELLS], place: Place) -> Self {
        let mut cells = [grid[place.first]; 9];
        for nth in 1..9 {
            cells[nth] = grid[place.cell(nth)];
        }
        Self { cells, simd: PhantomData }
    }

    #[inline(always)]
    pub fn write(&self, grid: &mut [V; CELLS], place: Place) {
        for nth in 0..9 {
            grid[place.cell(nth)] = self.cells[nth];
        }
    }

    #[inline(always)]
    pub fn triads(&self) -> Triads<V> {
        let [a, b, c, d, e, f, g, h, i] = self.cells;
        Triads {
            rows: [a | b | c, d | e | f, g | h | i],
            columns: [a | d | g, b | e | h, c | f | i],
        }
    }

    #[inline(always)]
    pub fn union(&self) -> V {
        let [top, middle, bottom] = self.triads().rows;
        top | middle | bottom
    }

    /// The digits that have no cell left.
    #[inline(always)]
    pub fn missing(&self) -> V {
        self.union() ^ Digits::ALL.0
    }

    #[inline(always)]
    pub fn sum(&self) -> V {
        let [a, b, c, d, e, f, g, h, i] = self.cells;
        (a + b + c) + (d + e + f) + (g + h + i)
    }

    /// The cells that are down to one candidate, and nothing in the others.
    #[inline(always)]
    fn naked_singles(&self) -> Self {
        let mut singles = *self;
        for cell in &mut singles.cells {
            let none = V::splat(cell.token(), 0);
            *cell = (*cell & (*cell - 1)).simd_eq(none).select(*cell, none);
        }
        singles
    }

    /// Takes each naked single's digit from the other cells.
    #[inline(always)]
    pub fn place_naked_singles(&mut self) {
        let singles = self.naked_singles();
        let naked = singles.union();
        for nth in 0..9 {
            self.cells[nth] = (self.cells[nth] & !naked) | singles.cells[nth];
        }
    }

    /// Takes each naked single's digit from the other cells, and leaves each hidden single alone
    /// in its cell.
    ///
    /// `earlier` are the digits that the last call placed. They are not hidden singles again, so
    /// a cell that was the only place for two of them is emptied now, as a contradiction should be.
    #[inline(always)]
    pub fn place_singles(&mut self, earlier: V) -> Placed<V> {
        let singles = self.naked_singles();
        let naked = singles.union();
        let Triads { rows, columns } = self.triads();
        let hidden = exactly_one(rows) & exactly_one(columns) & !earlier;
        let open = !(naked | earlier);
        for nth in 0..9 {
            let keep = (self.cells[nth] & hidden).simd_eq(0).select(open, hidden);
            self.cells[nth] = (self.cells[nth] & keep) | singles.cells[nth];
        }
        Placed { digits: hidden | !open, clash: singles.sum() ^ naked }
    }
}

/// The digits that are in one of three sets and no other.
#[inline(always)]
pub(super) fn exactly_one<S: Simd, V: Vector<S>>([a, b, c]: [V; 3]) -> V {
    (a ^ b ^ c) & !(a & b & c)
}
