//! The start of the search for a full grid.
//!
//! Any line reads `123456789` under any of the 1296 column orders, so the first row prunes nothing.
//! Instead the second row chooses the order, a cell at a time: a digit there is named after the
//! position of the column that holds it in the first row, so that column goes as far left as it can.

use super::arrangement::{Arrangement, Reading};
use super::{LINES, LineSet, Search, band_of, parallel_to};
use crate::grid::Bits;

/// The first two rows of the form.
struct Opening {
    top: usize,
    /// For each column, the column of the first row that holds the second row's digit.
    home: [usize; 9],
}

/// A column order in the making. Stacks, and the columns of each, are placed from the left.
#[derive(Clone, Copy, Default)]
struct Order {
    /// Four bits to each position, and to each column that is placed.
    column_at: u64,
    position_of: u64,
    /// Four bits to each stack: the position that its next column takes, or 0 if it has no place.
    next_in_stack: u64,
    /// A bit for each column that is placed, each position that is taken, and each column of a
    /// stack that has a place.
    placed: LineSet,
    taken: LineSet,
    in_placed_stacks: LineSet,
    /// The position of the next stack.
    next_stack: usize,
}

fn nibble(nibbles: u64, nth: usize) -> usize {
    (nibbles >> (4 * nth)) as usize & 0xf
}

impl Order {
    /// Where `column` stands, after giving it the leftmost position that is open to it.
    #[inline(always)]
    fn place(&mut self, column: usize) -> usize {
        if self.placed & (1 << column) != 0 {
            return nibble(self.position_of, column);
        }
        let (stack, mut position) = (column / 3, nibble(self.next_in_stack, column / 3));
        if position == 0 {
            position = self.next_stack;
            self.next_stack += 3;
            self.in_placed_stacks |= band_of(column);
            self.next_in_stack += (position as u64) << (4 * stack);
        }
        self.next_in_stack += 1 << (4 * stack);
        self.column_at |= (column as u64) << (4 * position);
        self.position_of |= (position as u64) << (4 * column);
        self.placed |= 1 << column;
        self.taken |= 1 << position;
        position
    }

    /// The columns that can stand at `position`, when all before it are taken.
    fn options(&self, position: usize) -> LineSet {
        if self.taken & (1 << position) != 0 {
            1 << nibble(self.column_at, position)
        } else if position == self.next_stack {
            0x1ff & !self.in_placed_stacks
        } else {
            band_of(nibble(self.column_at, position - 1)) & !self.placed
        }
    }
}

impl Search {
    pub(super) fn start_full_grid(&mut self) {
        self.record(0, Arrangement::OPEN.read(&self.lines[0]));
        for top in 0..LINES {
            let mut column_of = [0; 10];
            for (column, digit) in self.lines[top].into_iter().take(9).enumerate() {
                column_of[usize::from(digit)] = column;
            }
            for second in (band_of(top) & parallel_to(top)).bits() {
                let home =
                    std::array::from_fn(|nth| column_of[usize::from(self.lines[second][nth])]);
                self.order_columns(&Opening { top, home }, &Order::default(), 0, 0);
            }
        }
    }

    /// Fills the positions from `position` on, given how the second row reads `so_far`.
    fn order_columns(&mut self, opening: &Opening, order: &Order, position: usize, so_far: u64) {
        if position == 9 {
            let stacks = [0, 3, 6]
                .map(|first| [0, 1, 2].map(|nth| nibble(order.column_at, first + nth) as u8));
            let arrangement = Arrangement::fixed(stacks, &self.lines[opening.top]);
            return self.extend(&arrangement, parallel_to(opening.top), 1);
        }
        for column in order.options(position).bits() {
            let (mut order, home) = (*order, opening.home[column]);
            order.place(column);
            let name = order.place(home) + 1;
            let so_far = so_far | ((name as u64) << (4 * (8 - position)));
            if Reading(so_far) <= self.best[1] {
                self.order_columns(opening, &order, position + 1, so_far);
            }
        }
    }
}
