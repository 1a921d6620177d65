//! Statements about marks, and which marks a true one rules out.

use std::ops::Not;

use crate::logic::board::{Board, HOUSES, House, MARKS, Mark, size};

pub(super) const LITERALS: usize = 2 * MARKS;

/// The statement that a mark is true, or that it is false.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Literal(pub u16);

impl Literal {
    pub fn new(mark: Mark, holds: bool) -> Self {
        Self(mark.0 << 1 | u16::from(holds))
    }

    pub fn mark(self) -> Mark {
        Mark(self.0 >> 1)
    }

    pub fn holds(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// For each mark of a board, its *rivals*: the others in its cell, box, row and column, in that order.
#[derive(Default)]
pub(super) struct Links {
    spans: Vec<(u16, u16)>,
    rivals: Vec<Mark>,
}

impl Links {
    /// Lists the rivals in a mark's houses from the `first` on. With `paired_only`, it leaves out
    /// each that is in no house of two, since in a static chain nothing follows from its being false.
    pub fn build(&mut self, board: &Board, first: usize, paired_only: bool) {
        let mut wanted = [0; HOUSES];
        if paired_only {
            for house in House::all().filter(|&house| size(board.left(house)) == 2) {
                for (house, bit) in board.marks_in(house).flat_map(Mark::houses) {
                    wanted[house.index()] |= bit;
                }
            }
        } else {
            House::all().for_each(|house| wanted[house.index()] = board.left(house));
        }
        self.spans.resize(MARKS, (0, 0));
        self.rivals.clear();
        for mark in board.marks() {
            let start = self.rivals.len() as u16;
            for (nth, &(house, bit)) in mark.houses().iter().enumerate().skip(first) {
                // A line shares three places with the box, which has listed them.
                let listed = if nth < 2 { bit } else { 7 << (bit.trailing_zeros() / 3 * 3) };
                self.rivals.extend(house.marks(wanted[house.index()] & !listed));
            }
            self.spans[mark.index()] = (start, self.rivals.len() as u16);
        }
    }

    #[inline(always)]
    pub fn rivals(&self, mark: Mark) -> &[Mark] {
        let (start, end) = self.spans[mark.index()];
        &self.rivals[start.into()..end.into()]
    }
}
