//! Aligned exclusion: trying every way to fill two or three cells.
//!
//! A way is impossible if it repeats a digit in a unit, or takes every candidate of an *excluder*,
//! a small cell that sees them all. A candidate that is in no possible way goes.

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique;
use super::scan::Scan;
use crate::grid::{Bits, CellSet, Constraint, Mark, PEERS, has_several, peers_in_order};
use crate::logic::board::Board;

pub(in crate::logic) fn pair(board: &Board, scan: &mut Scan) -> Option<Deduction> {
    scan.cells(|changed| pair_near(board, changed))
}

pub(in crate::logic) fn triple(board: &Board, scan: &mut Scan) -> Option<Deduction> {
    scan.cells(|changed| triple_near(board, changed))
}

/// What is new lies in a `changed` cell, or has one among its excluders.
fn pair_near(board: &Board, changed: CellSet) -> Option<Deduction> {
    let small = board.cells_with(|digits| digits == 2);
    find_in_pairs(board, small, |first, second, excluders| {
        if (excluders | 1 << first | 1 << second) & changed == 0 {
            return None;
        }
        let (a, b) = (board.digits(first), board.digits(second));
        let excluders = Excluders::new(board, excluders, a | b)?;
        let mut possible = [0; 2];
        for digit in a.bits().map(|digit| 1 << digit) {
            let seconds = b & !excluders.forbidden_after(digit) & !(digit & if_sees(first, second));
            possible = [possible[0] | if seconds == 0 { 0 } else { digit }, possible[1] | seconds];
        }
        exclusion(board, [first, second], possible, SeTechnique::AlignedPair, 62)
    })
}

fn triple_near(board: &Board, changed: CellSet) -> Option<Deduction> {
    let small = board.cells_with(|digits| matches!(digits, 2 | 3));
    find_in_pairs(board, small, |first, second, excluders| {
        let (mut once, mut twice) = (0, 0);
        for excluder in excluders.bits() {
            (once, twice) = (once | PEERS[excluder], twice | once & PEERS[excluder]);
        }
        let mut thirds = twice & small & !(1 << first | 1 << second);
        if (excluders | 1 << first | 1 << second) & changed == 0 {
            thirds &= changed;
        }
        // With a small `second` that sees it, an earlier third has been tried with `first` before.
        if small & 1 << second != 0 {
            let seeing = if if_sees(first, second) == 0 { PEERS[second] } else { !0 };
            thirds &= !(seeing & ((1 << second) - 1));
        }
        let mut thirds =
            peers_in_order(first, thirds).chain(peers_in_order(second, thirds & !PEERS[first]));
        thirds.find_map(|third| {
            exclude_in_triple(board, [first, second, third], excluders & PEERS[third])
        })
    })
}

fn exclude_in_triple(board: &Board, cells: [usize; 3], excluders: CellSet) -> Option<Deduction> {
    let [a, b, c] = cells.map(|cell| board.digits(cell));
    let excluders = Excluders::new(board, excluders, a | b | c)?;
    let [ab, ac, bc] =
        [(0, 1), (0, 2), (1, 2)].map(|(one, other)| if_sees(cells[one], cells[other]));
    let mut possible = [0; 3];
    for x in a.bits().map(|digit| 1 << digit) {
        for y in (b & !(x & ab)).bits().map(|digit| 1 << digit) {
            let thirds = c & !(x & ac | y & bc | excluders.forbidden_after(x | y));
            let any = if thirds == 0 { 0 } else { !0 };
            possible = [possible[0] | x & any, possible[1] | y & any, possible[2] | thirds];
        }
    }
    exclusion(board, cells, possible, SeTechnique::AlignedTriple, 75)
}

/// Visits each pair of open cells with the `small` cells that see both, if those are several.
fn find_in_pairs<T>(
    board: &Board,
    small: CellSet,
    mut visit: impl FnMut(usize, usize, CellSet) -> Option<T>,
) -> Option<T> {
    let open = board.cells_with(|digits| digits > 0);
    open.bits().find_map(|second| {
        let (mut once, mut twice) = (0, 0);
        for excluder in (PEERS[second] & small).bits() {
            (once, twice) = (once | PEERS[excluder], twice | once & PEERS[excluder]);
        }
        let mut firsts = (twice & open & ((1 << second) - 1)).bits();
        firsts.find_map(|first| visit(first, second, PEERS[first] & PEERS[second] & small))
    })
}

/// The candidates of the excluders that could be emptied.
struct Excluders {
    digits: [u16; 16],
    count: usize,
}

impl Excluders {
    /// `None` if none has only `available` digits.
    #[inline(always)]
    fn new(board: &Board, cells: CellSet, available: u16) -> Option<Self> {
        let (mut digits, mut count) = ([0; 16], 0);
        for cell in cells.bits() {
            digits[count] = board.digits(cell);
            count += usize::from(board.digits(cell) & !available == 0);
        }
        (count > 0).then_some(Self { digits, count })
    }

    /// The digits that one more cell cannot take once some are `taken`.
    #[inline(always)]
    fn forbidden_after(&self, taken: u16) -> u16 {
        self.digits[..self.count].iter().fold(0, |forbidden, digits| {
            let rest = digits & !taken;
            let last = if has_several(rest) { 0 } else { rest };
            forbidden | last | if rest == 0 { !0 } else { 0 }
        })
    }
}

/// Every digit if two cells see each other, and else none.
fn if_sees(cell: usize, other: usize) -> u16 {
    ((PEERS[cell] >> other & 1) as u16).wrapping_neg()
}

#[inline(always)]
fn exclusion<const N: usize>(
    board: &Board,
    cells: [usize; N],
    possible: [u16; N],
    technique: SeTechnique,
    score: u8,
) -> Option<Deduction> {
    if cells.map(|cell| board.digits(cell)) == possible {
        return None;
    }
    let impossible = |nth: usize| {
        Constraint::of_cell(cells[nth]).marks(board.digits(cells[nth]) & !possible[nth])
    };
    let removed: Vec<Mark> = (0..N).flat_map(impossible).collect();
    Deduction::removing(
        technique,
        score,
        Pattern::of_constraints(board, cells.map(Constraint::of_cell)),
        removed,
    )
}
