//! An order of the columns and a naming of the digits, decided only as far as the rows so far need.
//!
//! Blanks are lowest, so columns that have been blank so far stand first in their stack, and stacks
//! that have been blank so far stand first in the grid. Those are *loose*: any order of them reads
//! the same, and the next row is free to sort them.
//!
//! ```text
//!   . . . | . . . | . . 1      The first stack is loose, and so are all its columns.
//!   . . . | . . 2 | . 3 .      The second has two loose columns, and the third has one.
//! ```

use std::hint::select_unpredictable;

use super::tidy::{Tidy, Ties};
use crate::grid::Grid;

/// The cells of a row or a column, padded so that four bits index it without a bounds check.
pub(super) type Line = [u8; 16];

/// Stands for a digit that has no name yet. It will get the next one, larger than all before it.
const NEW: u8 = 10;

/// A row of the form, four bits to a cell, so that rows compare as numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reading(pub u64);

impl Reading {
    pub const BLANK: Self = Self(0);
    pub const UNKNOWN: Self = Self(u64::MAX);

    #[inline(always)]
    fn of(stacks: [u16; 3]) -> Self {
        let [left, middle, right] = stacks.map(u64::from);
        Self((left << 24) | (middle << 12) | right)
    }

    /// The grid with these rows, its new digits named in order of appearance.
    pub fn spell_out(rows: &[Self; 9]) -> Grid {
        let (mut grid, mut named) = (Grid::EMPTY, 0);
        for (cells, row) in grid.0.as_chunks_mut::<9>().0.iter_mut().zip(rows) {
            for (column, cell) in cells.iter_mut().enumerate() {
                let name = (row.0 >> (4 * (8 - column))) as u8 & 0xf;
                named += u8::from(name == NEW);
                *cell = select_unpredictable(name == NEW, named, name);
            }
        }
        grid
    }
}

/// Three columns in their order, of which the first `loose` may still be reordered.
#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    loose: u8,
}

impl Stack {
    const fn loose_from(first: u8) -> Self {
        Self { columns: [first, first + 1, first + 2], loose: 3 }
    }

    #[inline(always)]
    fn reordered(self, order: &[u8; 3]) -> Self {
        let columns = u32::from_le_bytes([self.columns[0], self.columns[1], self.columns[2], 0]);
        Self { columns: order.map(|nth| (columns >> (8 * nth)) as u8), ..self }
    }
}

/// Sorts the first `loose` of three keys. Clues fall at random, so a branch would be mispredicted.
#[inline(always)]
fn sort_loose([a, b, c]: [u16; 3], loose: u8) -> [u16; 3] {
    let order_if = |may_swap: bool, low: u16, high: u16| {
        let swap = may_swap & (low > high);
        (select_unpredictable(swap, high, low), select_unpredictable(swap, low, high))
    };
    if loose < 2 {
        return [a, b, c];
    }
    let (a, b) = (a.min(b), a.max(b));
    let (b, c) = order_if(loose == 3, b, c);
    [a.min(b), a.max(b), c]
}

#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// The stacks in their order, of which the first `loose` may still be reordered.
    stacks: [Stack; 3],
    loose: u8,
    named: u8,
    /// The name of each digit in the form. A blank is named 0.
    names: [u8; 16],
}

impl Arrangement {
    /// Nothing is decided.
    pub const OPEN: Self = {
        let mut names = [NEW; 16];
        names[0] = 0;
        let stacks = [Stack::loose_from(0), Stack::loose_from(3), Stack::loose_from(6)];
        Self { stacks, loose: 3, named: 0, names }
    };

    /// The columns fixed in `order`, with `top` as the first row.
    pub fn fixed(order: [[u8; 3]; 3], top: &Line) -> Self {
        let stacks = order.map(|columns| Stack { columns, loose: 0 });
        let mut fixed = Self { stacks, loose: 0, ..Self::OPEN };
        fixed.name_digits(top);
        fixed
    }

    /// Whether no row can decide anything more.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        let [a, b, c] = self.stacks;
        (self.named == 9) & ((self.loose | a.loose | b.loose | c.loose) <= 1)
    }

    /// What [`Arrangement::read`] gives when nothing is decided, and only the blanks matter.
    #[inline(always)]
    pub fn read_first(line: &Line) -> Reading {
        /// By the clues of each stack, two bits to each.
        static READINGS: [Reading; 64] = {
            let (mut readings, mut index) = ([Reading::BLANK; 64], 0);
            while index < readings.len() {
                let (a, b, c) = (index & 3, (index >> 2) & 3, index >> 4);
                // A stack with more clues stands further right, and so do the clues within it.
                let mut nth = 0;
                while nth < 9 {
                    let (stack, column) = (nth / 3, nth % 3);
                    let longer =
                        (a > column) as usize + (b > column) as usize + (c > column) as usize;
                    readings[index].0 |= ((stack < longer) as u64 * NEW as u64) << (4 * nth);
                    nth += 1;
                }
                index += 1;
            }
            readings
        };
        let clues = |first: usize| {
            let cells = u32::from_le_bytes([line[first], line[first + 1], line[first + 2], 0]);
            // Adding 15 carries into bit 4 of each clue, and the product adds those up in one byte.
            (((cells + 0x0f_0f0f) & 0x10_1010).wrapping_mul(0x01_0101) >> 20) as usize & 3
        };
        READINGS[clues(0) | (clues(3) << 2) | (clues(6) << 4)]
    }

    /// The smallest that `line` can read as the next row.
    #[inline(always)]
    pub fn read(&self, line: &Line) -> Reading {
        let keys = [self.tidy(line, 0).key, self.tidy(line, 1).key, self.tidy(line, 2).key];
        Reading::of(sort_loose(keys, self.loose))
    }

    /// Visits every way to decide just enough that `line` reads smallest.
    ///
    /// New digits in loose columns read the same in any order, but each order names them
    /// differently, and only a later row can tell which is best.
    #[inline(always)]
    pub fn for_each_refinement(&self, line: &Line, mut visit: impl FnMut(&Self)) {
        // Written out, since a loop here is not unrolled and goes through memory.
        let tidy = [self.tidy(line, 0), self.tidy(line, 1), self.tidy(line, 2)];
        let tagged = sort_loose(
            [tidy[0].key << 2, (tidy[1].key << 2) | 1, (tidy[2].key << 2) | 2],
            self.loose,
        );
        let ties = Ties::among(tagged.map(|tagged| tagged >> 2), self.loose);
        let sorted_stack = |nth: usize| {
            let from = usize::from(tagged[nth] & 3);
            let tidy = tidy[from];
            (
                Stack { loose: tidy.ties.loose(), ..self.stacks[from].reordered(tidy.order()) },
                tidy.ties,
            )
        };
        let ((a, a_ties), (b, b_ties), (c, c_ties)) =
            (sorted_stack(0), sorted_stack(1), sorted_stack(2));
        let mut visit_with = |stacks| {
            let mut next = Self { stacks, loose: ties.loose(), ..*self };
            next.name_digits(line);
            visit(&next);
        };

        // Usually nothing ties.
        if !(ties.any() | a_ties.any() | b_ties.any() | c_ties.any()) {
            return visit_with([a, b, c]);
        }
        for first in a_ties.swaps() {
            for second in b_ties.swaps() {
                for third in c_ties.swaps() {
                    let stacks = [a.reordered(first), b.reordered(second), c.reordered(third)];
                    for swap in ties.swaps() {
                        visit_with(swap.map(|nth| stacks[usize::from(nth)]));
                    }
                }
            }
        }
    }

    /// The names of `line` in the `nth` stack, sorted as far as they may be.
    #[inline(always)]
    fn tidy(&self, line: &Line, nth: usize) -> Tidy {
        let Stack { columns: [a, b, c], loose } = self.stacks[nth];
        let name = |column| usize::from(self.names[digit_at(line, column)]);
        Tidy::of((name(a) << 8) | (name(b) << 4) | name(c), loose)
    }

    /// Names the new digits of `line` from left to right.
    #[inline(always)]
    fn name_digits(&mut self, line: &Line) {
        let before = self.names;
        for stack in self.stacks {
            for column in stack.columns {
                let digit = digit_at(line, column);
                let is_new = before[digit] == NEW;
                self.named += u8::from(is_new);
                self.names[digit] = select_unpredictable(is_new, self.named, before[digit]);
            }
        }
    }
}

#[inline(always)]
fn digit_at(line: &Line, column: u8) -> usize {
    usize::from(line[usize::from(column % 16)] % 16)
}
