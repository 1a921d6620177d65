//! The start of the search for a full grid.
//!
//! Any line reads `123456789` under any of the 1296 column orders, so the first row prunes nothing.
//! Instead the second row chooses the order, a cell at a time: a digit there is named after the
//! position of the column that holds it in the first row, so that column goes as far left as it can.

use super::arrangement::{Arrangement, Reading};
use super::{LINES, Search, band_of, lines_of, parallel_to};

/// The first two rows of the form.
struct Opening {
    top: usize,
    /// For each column, the column of the first row that holds the second row's digit.
    home: [usize; 9],
}

/// A column order in the making. Stacks, and the columns of each, are placed from the left.
#[derive(Clone, Copy, Default)]
struct Order {
    column_at: [Option<u8>; 9],
    position_of: [Option<u8>; 9],
    /// For each stack that has a place, the position that its next column takes.
    next_in_stack: [Option<u8>; 3],
    placed_stacks: u8,
}

impl Order {
    /// Where `column` stands, or else the leftmost position that is open to it.
    fn earliest(&self, column: usize) -> u8 {
        let in_its_stack = self.next_in_stack[column / 3].unwrap_or(3 * self.placed_stacks);
        self.position_of[column].unwrap_or(in_its_stack)
    }

    fn place(&mut self, column: usize) {
        if self.position_of[column].is_none() {
            let position = self.earliest(column);
            self.placed_stacks += u8::from(position.is_multiple_of(3));
            self.next_in_stack[column / 3] = Some(position + 1);
            self.position_of[column] = Some(position);
            self.column_at[usize::from(position)] = Some(column as u8);
        }
    }

    /// The columns that can stand at `position`, when all before it are taken.
    fn options(&self, position: usize) -> impl Iterator<Item = usize> {
        let columns = match (self.column_at[position], position % 3) {
            (Some(column), _) => column..column + 1,
            (None, 0) => 0..9,
            (None, _) => self.column_at[position - 1].map_or(0..0, |left| {
                let first = left / 3 * 3;
                first..first + 3
            }),
        };
        columns.map(usize::from).filter(move |&column| {
            let stack_is_full = self.position_of[column].is_none()
                && self.next_in_stack[column / 3].is_some_and(|next| next.is_multiple_of(3));
            !stack_is_full && usize::from(self.earliest(column)) == position
        })
    }
}

impl Search {
    pub(super) fn start_full_grid(&mut self) {
        self.record(0, Arrangement::OPEN.read(&self.lines[0]));
        for top in 0..LINES {
            let mut column_of = [0; 10];
            for (column, digit) in self.lines[top].into_iter().enumerate() {
                column_of[usize::from(digit)] = column;
            }
            for second in lines_of(band_of(top) & parallel_to(top)) {
                let home = self.lines[second].map(|digit| column_of[usize::from(digit)]);
                self.order_columns(&Opening { top, home }, &Order::default(), 0, 0);
            }
        }
    }

    /// Fills the positions from `position` on, given how the second row reads `so_far`.
    fn order_columns(&mut self, opening: &Opening, order: &Order, position: usize, so_far: u64) {
        if position == 9 {
            let stacks = [0, 3, 6]
                .map(|first| [0, 1, 2].map(|nth| order.column_at[first + nth].unwrap_or_default()));
            let arrangement = Arrangement::fixed(stacks, &self.lines[opening.top]);
            return self.extend(&arrangement, parallel_to(opening.top), 1);
        }
        for column in order.options(position) {
            let (mut order, home) = (*order, opening.home[column]);
            order.place(column);
            let name = order.earliest(home) + 1;
            let so_far = so_far | (u64::from(name) << (4 * (8 - position)));
            if Reading(so_far) <= self.best[1] {
                order.place(home);
                self.order_columns(opening, &order, position + 1, so_far);
            }
        }
    }
}
