//! Pointing and claiming: a digit's places in one unit all lie in a second.

use std::array::from_fn;

use super::sets::Confinement;
use crate::logic::board::{BOXES, Bits, Board, COLUMNS, Changes, House, ROWS, has_one};
use crate::logic::scale::deduction::{Basis, Deduction};
use crate::logic::scale::technique::SeTechnique;

/// Three positions of a unit: a run, or a column of a box.
const RUNS: [u16; 3] = [0o007, 0o070, 0o700];
const STRIDES: [u16; 3] = [0o111, 0o222, 0o444];

/// The digits of each *triad*, where a line meets a box, for the columns or for the rows.
struct Triads {
    digits: [[u16; 3]; 9],
    are_columns: bool,
}

/// Where a digit is locked: its house in a box and in a line, and the positions that they share.
struct Lock {
    square: (House, u16),
    line: (House, u16),
}

impl Triads {
    fn both(board: &Board) -> [Self; 2] {
        let triad = |first: usize, step: usize| {
            board.digits(first) | board.digits(first + step) | board.digits(first + 2 * step)
        };
        let columns = from_fn(|line| from_fn(|third| triad(line + 27 * third, 9)));
        let rows = from_fn(|line| from_fn(|third| triad(9 * line + 3 * third, 1)));
        [Self { digits: columns, are_columns: true }, Self { digits: rows, are_columns: false }]
    }

    /// Visits the digits that a box confines to a triad while the line does not, or the reverse.
    /// They come by the confining unit, then by triad, then by digit.
    #[inline(always)]
    fn find<T>(&self, is_pointing: bool, mut visit: impl FnMut(Lock) -> Option<T>) -> Option<T> {
        let mut locked = [0_u32; 9];
        for (line, triads) in self.digits.iter().enumerate() {
            let beside = [1, 2].map(|step| &self.digits[line / 3 * 3 + (line + step) % 3]);
            for third in 0..3 {
                let in_line = triads[(third + 1) % 3] | triads[(third + 2) % 3];
                let in_square = beside[0][third] | beside[1][third];
                let (digits, unit, triad) = if is_pointing {
                    (in_line & !in_square, self.square(line, third), line % 3)
                } else {
                    (in_square & !in_line, line, third)
                };
                locked[unit] |= u32::from(triads[third] & digits) << (9 * triad);
            }
        }
        locked.into_iter().enumerate().find_map(|(unit, locked)| {
            locked.bits().find_map(|nth| {
                let (triad, digit) = (nth / 9, nth % 9);
                let (line, third) = match (is_pointing, self.are_columns) {
                    (false, _) => (unit, triad),
                    (true, false) => (unit / 3 * 3 + triad, unit % 3),
                    (true, true) => (unit % 3 * 3 + triad, unit / 3),
                };
                visit(self.lock(line, third, digit))
            })
        })
    }

    fn square(&self, line: usize, third: usize) -> usize {
        if self.are_columns { 3 * third + line / 3 } else { line / 3 * 3 + third }
    }

    fn lock(&self, line: usize, third: usize, digit: usize) -> Lock {
        let (lines, in_square) = if self.are_columns { (COLUMNS, STRIDES) } else { (ROWS, RUNS) };
        let square = House::of_digit(BOXES.start + self.square(line, third), digit);
        Lock {
            square: (square, in_square[line % 3]),
            line: (House::of_digit(lines.start + line, digit), RUNS[third]),
        }
    }
}

/// Visits all pointing and then all claiming, each in columns before rows.
pub(in crate::logic::scale) fn find<T>(
    board: &Board,
    mut visit: impl FnMut(Confinement) -> Option<T>,
) -> Option<T> {
    let both = Triads::both(board);
    let mut visit = |technique, score, (house, positions), (other, shared): (House, u16)| {
        let removed = other.marks(board.left(other) & !shared).collect();
        visit(Confinement { technique, score, unit: None, houses: vec![house], positions, removed })
    };
    let pointing = both.iter().find_map(|triads| {
        triads.find(true, |lock| visit(SeTechnique::Pointing, 26, lock.square, lock.line))
    });
    pointing.or_else(|| {
        both.iter().find_map(|triads| {
            triads.find(false, |lock| visit(SeTechnique::Claiming, 28, lock.line, lock.square))
        })
    })
}

pub(in crate::logic::scale) fn first(board: &Board, _: &mut Changes) -> Option<Deduction> {
    find(board, |lock| lock.deduction(board))
}

/// Pointing that leaves the digit one place in another box. Only the placement is kept.
pub(in crate::logic::scale) fn direct_pointing(
    board: &Board,
    _: &mut Changes,
) -> Option<Deduction> {
    let place = |Lock { square: (square, on_line), line: (line, shared) }| {
        line.marks(board.left(line) & !shared).find_map(|mark| {
            let (other, _) = mark.houses()[1];
            let rest = board.left(other) & !on_line;
            has_one(rest).then(|| {
                let basis = Basis::of_houses(board, [square]);
                Deduction::placing(SeTechnique::DirectPointing, 17, basis, other.first(rest))
            })
        })
    };
    Triads::both(board).iter().find_map(|triads| triads.find(true, place))
}
