//! The nine cells of a unit, across all lanes, and the singles that they force.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::vector::Vector;
use crate::grid::CELLS;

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
        Self::square_from(27 * band + 3 * stack)
    }

    #[inline(always)]
    pub const fn square_from(corner: usize) -> Self {
        Self { first: corner, step: 1, stride: 9 }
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

/// What is known of a box without looking at its cells.
#[derive(Clone, Copy)]
pub(super) struct Summary<V> {
    pub triads: Triads<V>,
    /// The digits that are alone in a cell.
    pub placed: V,
    /// The digits that had several cells when hidden singles were last placed.
    pub spread: V,
}

impl<V: Copy> Summary<V> {
    /// Room for a summary, with anything in it.
    #[inline(always)]
    pub fn new(filler: V) -> Self {
        let triads = Triads { rows: [filler; 3], columns: [filler; 3] };
        Self { triads, placed: filler, spread: filler }
    }

    /// Notes the triads and the placed digits.
    ///
    /// A placed digit leaves every triad but its own two, so narrowing the cells by the triads
    /// takes it from the other cells. If it is placed twice, it leaves all rows or all columns.
    #[inline(always)]
    pub fn summarize<S: Simd>(&mut self, square: &Nine<S, V>)
    where
        V: Vector<S>,
    {
        let singles = square.naked_singles();
        let (all, own) = (square.triads(), singles.triads());
        self.triads.rows = without_others(all.rows, own.rows);
        self.triads.columns = without_others(all.columns, own.columns);
        self.placed = singles.union();
    }
}

/// Each of three triads, without the singles of the other two.
#[inline(always)]
fn without_others<S: Simd, V: Vector<S>>([t0, t1, t2]: [V; 3], [s0, s1, s2]: [V; 3]) -> [V; 3] {
    [t0 & !(s1 | s2), t1 & !(s0 | s2), t2 & !(s0 | s1)]
}

impl<S: Simd, V: Vector<S>> Nine<S, V> {
    #[inline(always)]
    pub fn new(cells: [V; 9]) -> Self {
        Self { cells, simd: PhantomData }
    }

    #[inline(always)]
    pub fn read(grid: &[V; CELLS], place: Place) -> Self {
        let mut cells = [grid[place.first]; 9];
        for nth in 1..9 {
            cells[nth] = grid[place.cell(nth)];
        }
        Self::new(cells)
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

    #[inline(always)]
    pub fn sum(&self) -> V {
        let [a, b, c, d, e, f, g, h, i] = self.cells;
        (a + b + c) + (d + e + f) + (g + h + i)
    }

    /// The smallest mask, which is 0 if a cell is empty.
    #[inline(always)]
    pub fn smallest(&self) -> V {
        let [a, b, c, d, e, f, g, h, i] = self.cells;
        a.min(b).min(c).min(d.min(e).min(f)).min(g.min(h).min(i))
    }

    /// The cells that are down to one candidate, and nothing in the others.
    #[inline(always)]
    pub fn naked_singles(&self) -> Self {
        let mut singles = *self;
        for cell in &mut singles.cells {
            // The bits up to the lowest digit outweigh `below` only if there is no higher digit.
            let below = *cell - 1;
            *cell = (*cell ^ below).saturating_sub(below);
        }
        singles
    }

    /// Clears the only cell of a digit of all digits that have several. Returns those.
    #[inline(always)]
    pub fn place_hidden_singles(&mut self) -> V {
        let Triads { rows, columns } = self.triads();
        let spread = at_least_two(rows) | at_least_two(columns);
        for cell in &mut self.cells {
            let hidden = *cell & !spread;
            *cell = hidden.simd_eq(0).select(*cell, hidden);
        }
        spread
    }
}

/// The digits that are in two or all of three sets.
#[inline(always)]
pub(super) fn at_least_two<S: Simd, V: Vector<S>>([a, b, c]: [V; 3]) -> V {
    (a & b) | (c & (a | b))
}

#[inline(always)]
pub(super) fn without_lowest<S: Simd, V: Vector<S>>(digits: V) -> V {
    digits & (digits - 1)
}
