//! Pointing and claiming: a digit's places in one unit all lie in a second.

use std::array::from_fn;

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique;
use super::scan::{Order, Scan};
use super::sets::LockedSet;
use crate::grid::{BOXES, Bits, COLUMNS, Constraint, Mark, ROWS, has_one};
use crate::logic::board::Board;

/// Three positions of a unit: a run, or a column of a box.
const RUNS: [u16; 3] = [0o007, 0o070, 0o700];
const STRIDES: [u16; 3] = [0o111, 0o222, 0o444];

/// The digits of each *triad*, where a line meets a box, for the columns or for the rows.
struct Triads {
    digits: [[u16; 3]; 9],
    are_columns: bool,
}

/// Where a digit is locked: its constraint in a box and in a line, and the positions that they
/// share.
struct Lock {
    square: (Constraint, u16),
    line: (Constraint, u16),
    /// Whether the box confines the digit. Otherwise the line does, which is claiming.
    is_pointing: bool,
}

impl Lock {
    fn removed(&self, board: &Board) -> impl Iterator<Item = Mark> + use<> {
        let (other, shared) = if self.is_pointing { self.line } else { self.square };
        other.marks(board.left(other) & !shared)
    }

    fn into_set(self, board: &Board) -> LockedSet {
        let (technique, score, (constraint, positions)) = if self.is_pointing {
            (SeTechnique::Pointing, 26, self.square)
        } else {
            (SeTechnique::Claiming, 28, self.line)
        };
        let (constraints, removed) = (vec![constraint], self.removed(board).collect());
        LockedSet { technique, score, unit: None, constraints, positions, removed }
    }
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

    /// The digits that its box confines to a triad while its line does not, and then the reverse.
    #[inline(always)]
    fn confined(&self, line: usize, third: usize) -> [u16; 2] {
        let triad = |down: usize, along: usize| {
            self.digits[line / 3 * 3 + (line + down) % 3][(third + along) % 3]
        };
        let (in_line, in_square) = (triad(0, 1) | triad(0, 2), triad(1, 0) | triad(2, 0));
        [triad(0, 0) & in_line & !in_square, triad(0, 0) & in_square & !in_line]
    }

    /// Visits pointing and claiming together: by line, then by triad, then by digit.
    #[inline(always)]
    fn find_by_line<T>(&self, mut visit: impl FnMut(Lock) -> Option<T>) -> Option<T> {
        (0..9).find_map(|line| {
            let confined = [0, 1, 2].map(|third| self.confined(line, third));
            let either = |set: u32, [pointing, claiming]: &[u16; 2]| {
                set << 9 | u32::from(pointing | claiming)
            };
            confined.iter().rfold(0, either).bits().find_map(|nth| {
                let (third, digit) = (nth / 9, nth % 9);
                visit(self.lock(line, third, digit, confined[third][0] & 1 << digit != 0))
            })
        })
    }

    /// Visits either pointing or claiming: by the confining unit, then by triad, then by digit.
    #[inline(always)]
    fn find<T>(&self, is_pointing: bool, mut visit: impl FnMut(Lock) -> Option<T>) -> Option<T> {
        let mut locked = [0_u32; 9];
        for line in 0..9 {
            for third in 0..3 {
                let [pointing, claiming] = self.confined(line, third);
                let (digits, unit, triad) = if is_pointing {
                    (pointing, self.square(line, third), line % 3)
                } else {
                    (claiming, line, third)
                };
                locked[unit] |= u32::from(digits) << (9 * triad);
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
                visit(self.lock(line, third, digit, is_pointing))
            })
        })
    }

    fn square(&self, line: usize, third: usize) -> usize {
        if self.are_columns { 3 * third + line / 3 } else { line / 3 * 3 + third }
    }

    fn lock(&self, line: usize, third: usize, digit: usize, is_pointing: bool) -> Lock {
        let (lines, in_square) = if self.are_columns { (COLUMNS, STRIDES) } else { (ROWS, RUNS) };
        let square = Constraint::of_digit(BOXES.start + self.square(line, third), digit);
        Lock {
            square: (square, in_square[line % 3]),
            line: (Constraint::of_digit(lines.start + line, digit), RUNS[third]),
            is_pointing,
        }
    }
}

/// The basic order has rows before columns. SE's has all pointing and then all claiming, each in
/// columns before rows.
pub(super) fn find<T>(
    board: &Board,
    order: Order,
    mut visit: impl FnMut(LockedSet) -> Option<T>,
) -> Option<T> {
    let both = Triads::both(board);
    let mut visit = |lock: Lock| visit(lock.into_set(board));
    match order {
        Order::Basic => both.iter().rev().find_map(|triads| triads.find_by_line(&mut visit)),
        Order::Se => (both.iter().find_map(|triads| triads.find(true, &mut visit)))
            .or_else(|| both.iter().find_map(|triads| triads.find(false, &mut visit))),
    }
}

pub(in crate::logic) fn first(board: &Board, scan: &mut Scan) -> Option<Deduction> {
    find(board, scan.order, |set| set.deduction(board))
}

/// Applies all that stand now, without making steps of them. False if there are none.
pub(in crate::logic) fn apply_all(board: &mut Board) -> bool {
    let mut is_any = false;
    for triads in &Triads::both(board) {
        triads.find_by_line(|lock| {
            lock.removed(board).for_each(|mark| board.remove(mark));
            is_any = true;
            None::<()>
        });
    }
    is_any
}

/// Pointing that leaves the digit one place in another box. Only the placement is kept.
pub(in crate::logic) fn direct_pointing(board: &Board, _: &mut Scan) -> Option<Deduction> {
    let place = |lock: Lock| {
        let (square, on_line) = lock.square;
        lock.removed(board).find_map(|mark| {
            let (other, _) = mark.constraints()[1];
            let rest = board.left(other) & !on_line;
            has_one(rest).then(|| {
                let pattern = Pattern::of_constraints(board, [square]);
                Deduction::placing(SeTechnique::DirectPointing, 17, pattern, other.first(rest))
            })
        })
    };
    Triads::both(board).iter().find_map(|triads| triads.find(true, place))
}
