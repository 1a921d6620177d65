//! XY-wings and XYZ-wings: whichever digit a pivot takes, it or one of two pincers holds z.

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique;
use super::scan::Scan;
use crate::grid::{Bits, PEERS, UNIT_SETS, common_peers, has_one, size, units_of};
use crate::logic::board::Board;

pub(in crate::logic) fn xy(board: &Board, _: &mut Scan) -> Option<Deduction> {
    wing(board, 2, SeTechnique::XyWing, 42)
}

pub(in crate::logic) fn xyz(board: &Board, _: &mut Scan) -> Option<Deduction> {
    wing(board, 3, SeTechnique::XyzWing, 44)
}

fn wing(board: &Board, pivot_size: usize, technique: SeTechnique, score: u8) -> Option<Deduction> {
    let pairs = board.cells_with(|digits| digits == 2);
    board.cells_with(|digits| digits == pivot_size).bits().find_map(|pivot| {
        let own = board.digits(pivot);
        let (mut pincers, mut count) = ([0; 20], 0);
        for cell in (PEERS[pivot] & pairs).bits() {
            pincers[count] = cell;
            count += usize::from(size(own | board.digits(cell)) == 3);
        }
        // Most pivots have no digit that could be z.
        let digits = pincers[..count].iter().map(|&cell| board.digits(cell));
        let (_, shared) =
            digits.fold((0, 0), |(once, twice), digits| (once | digits, twice | once & digits));
        if shared & if pivot_size == 2 { !own } else { own } == 0 {
            return None;
        }
        let first_shared_unit = |&cell: &usize| {
            units_of(pivot).iter().position(|&unit| UNIT_SETS[unit] & 1 << cell != 0)
        };
        pincers[..count].sort_by_key(first_shared_unit);
        (0..count).find_map(|nth| {
            pincers[nth + 1..count].iter().find_map(|&second| {
                let first = pincers[nth];
                let (a, b) = (board.digits(first), board.digits(second));
                let z = a & b;
                if !has_one(z) || own | z != a | b || (pivot_size == 2) != (own & z == 0) {
                    return None;
                }
                let holders = 1 << first | 1 << second | u128::from(own & z != 0) << pivot;
                let removed = board.marks_among(common_peers(holders), z);
                Deduction::removing(technique, score, Pattern::of_cells(holders, z), removed)
            })
        })
    })
}
