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

use crate::grid::Grid;

/// The cells of a row or a column.
pub(super) type Line = [u8; 9];

/// Stands for a digit that has no name yet. It will get the next one, larger than all before it.
const NEW: u8 = 10;

/// A row of the form, four bits to a cell, so that rows compare as numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reading(pub u64);

impl Reading {
    pub const BLANK: Self = Self(0);
    pub const UNKNOWN: Self = Self(u64::MAX);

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

/// The order of three columns or three stacks, of which the first `loose` may still be reordered.
#[derive(Clone, Copy)]
struct Trio {
    members: [u8; 3],
    loose: u8,
}

/// Every way to reorder the members of a trio that tie.
type Swaps = &'static [[u8; 3]];

impl Trio {
    const fn loose_from(first: u8) -> Self {
        Self { members: [first, first + 1, first + 2], loose: 3 }
    }

    /// Sorts the keys of the loose members. Clues fall at random, so a branch would be mispredicted.
    #[inline(always)]
    fn sort(self, [a, b, c]: [u32; 3]) -> [u32; 3] {
        let order_if = |may_swap: bool, low: u32, high: u32| {
            let swap = may_swap & (low > high);
            (select_unpredictable(swap, high, low), select_unpredictable(swap, low, high))
        };
        let (a, b) = order_if(self.loose >= 2, a, b);
        let (b, c) = order_if(self.loose == 3, b, c);
        let (a, b) = order_if(self.loose == 3, a, b);
        [a, b, c]
    }

    /// Sorts the loose members by their keys, and fixes all but the blank ones. Also gives the
    /// sorted keys, and the swaps that leave them as they are.
    #[inline(always)]
    fn refine(self, keys: [u32; 3]) -> (Self, [u32; 3], Swaps) {
        const SWAPS: [Swaps; 4] = [
            &[[0, 1, 2]],
            &[[0, 1, 2], [1, 0, 2]],
            &[[0, 1, 2], [0, 2, 1]],
            &[[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]],
        ];
        let tagged =
            self.sort([0, 1, 2].map(|nth| (keys[nth] << 8) | u32::from(self.members[nth])));
        let [a, b, c] = tagged.map(|tagged| tagged >> 8);
        let first_two_tie = (self.loose >= 2) & (a == b) & (b != 0);
        let last_two_tie = (self.loose == 3) & (b == c) & (b != 0);
        let leading_blanks = u8::from(a == 0) + u8::from(a | b == 0) + u8::from(a | b | c == 0);
        let refined = Self {
            members: tagged.map(|tagged| tagged as u8),
            loose: self.loose.min(leading_blanks),
        };
        (refined, [a, b, c], SWAPS[usize::from(first_two_tie) + 2 * usize::from(last_two_tie)])
    }

    #[inline(always)]
    fn swapped(self, swap: &[u8; 3]) -> Self {
        Self { members: swap.map(|nth| self.members[usize::from(nth)]), ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    stacks: Trio,
    /// The columns of each stack, by the stack's place in the original grid.
    columns: [Trio; 3],
    /// The name of each digit in the form. A blank is named 0.
    names: [u8; 10],
    named: u8,
}

impl Arrangement {
    /// Nothing is decided.
    pub const OPEN: Self = Self {
        stacks: Trio::loose_from(0),
        columns: [Trio::loose_from(0), Trio::loose_from(3), Trio::loose_from(6)],
        names: [0, NEW, NEW, NEW, NEW, NEW, NEW, NEW, NEW, NEW],
        named: 0,
    };

    /// The columns fixed in `order`, with `top` as the first row.
    pub fn fixed(order: [[u8; 3]; 3], top: &Line) -> Self {
        let mut fixed = Self::OPEN;
        fixed.stacks = Trio { members: order.map(|columns| columns[0] / 3), loose: 0 };
        for members in order {
            fixed.columns[usize::from(members[0] / 3)] = Trio { members, loose: 0 };
        }
        fixed.name_digits(top);
        fixed
    }

    /// The smallest that `line` can read as the next row.
    #[inline(always)]
    pub fn read(&self, line: &Line) -> Reading {
        let mut keys = [0; 3];
        for (key, columns) in keys.iter_mut().zip(self.columns) {
            *key = stack_key(columns.sort(self.names_in(line, columns)));
        }
        let [left, middle, right] = self.stacks.sort(self.in_stack_order(keys)).map(u64::from);
        Reading((left << 24) | (middle << 12) | right)
    }

    /// Visits every way to decide just enough that `line` reads smallest.
    ///
    /// New digits in loose columns read the same in any order, but each order names them
    /// differently, and only a later row can tell which is best.
    #[inline(always)]
    pub fn for_each_refinement(&self, line: &Line, mut visit: impl FnMut(&Self)) {
        // Written out, since a loop here is not unrolled and goes through memory.
        let [a, b, c] = self.columns;
        let a = a.refine(self.names_in(line, a));
        let b = b.refine(self.names_in(line, b));
        let c = c.refine(self.names_in(line, c));
        let mut sorted = Self { columns: [a.0, b.0, c.0], ..*self };
        let (keys, column_swaps) = ([a.1, b.1, c.1].map(stack_key), [a.2, b.2, c.2]);
        let (stacks, _, stack_swaps) = self.stacks.refine(self.in_stack_order(keys));

        // Usually nothing ties.
        if column_swaps.iter().fold(stack_swaps.len(), |ways, swaps| ways * swaps.len()) == 1 {
            sorted.stacks = stacks;
            sorted.name_digits(line);
            return visit(&sorted);
        }
        for stack_swap in stack_swaps {
            for first in column_swaps[0] {
                for second in column_swaps[1] {
                    for third in column_swaps[2] {
                        let [a, b, c] = sorted.columns;
                        let columns = [a.swapped(first), b.swapped(second), c.swapped(third)];
                        let mut next =
                            Self { stacks: stacks.swapped(stack_swap), columns, ..*self };
                        next.name_digits(line);
                        visit(&next);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn names_in(&self, line: &Line, columns: Trio) -> [u32; 3] {
        columns.members.map(|column| self.names[usize::from(line[usize::from(column)])].into())
    }

    #[inline(always)]
    fn in_stack_order<T: Copy>(&self, by_stack: [T; 3]) -> [T; 3] {
        self.stacks.members.map(|stack| by_stack[usize::from(stack)])
    }

    /// Names the new digits of `line` from left to right.
    #[inline(always)]
    fn name_digits(&mut self, line: &Line) {
        let before = self.names;
        for columns in self.in_stack_order(self.columns) {
            for column in columns.members {
                let digit = usize::from(line[usize::from(column)]);
                let is_new = before[digit] == NEW;
                self.named += u8::from(is_new);
                self.names[digit] = select_unpredictable(is_new, self.named, before[digit]);
            }
        }
    }
}

#[inline(always)]
fn stack_key([left, middle, right]: [u32; 3]) -> u32 {
    (left << 8) | (middle << 4) | right
}
