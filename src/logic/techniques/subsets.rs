//! Naked and hidden pairs, triples and quads, and the direct forms of the hidden ones.

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique::{self, *};
use super::scan::Scan;
use super::sets::{LockedSet, Matrix, SetSearch};
use super::sieve::may_remove;
use crate::grid::{Bits, Constraint, cells_of, has_one};
use crate::logic::board::Board;

/// By size, from two.
const NAKED: [(SeTechnique, u8); 3] = [(NakedPair, 30), (NakedTriple, 36), (NakedQuad, 50)];
const HIDDEN: [(SeTechnique, u8); 3] = [(HiddenPair, 34), (HiddenTriple, 40), (HiddenQuad, 54)];
const DIRECT: [(SeTechnique, u8); 2] = [(DirectHiddenPair, 20), (DirectHiddenTriple, 25)];

pub(in crate::logic) fn find_naked<const N: usize, T>(
    board: &Board,
    scan: &mut Scan,
    mut visit: impl FnMut(LockedSet) -> Option<T>,
) -> Option<T> {
    let order = scan.order;
    scan.units(|unit| {
        let cells = cells_of(unit);
        let matrix = Matrix::new(board, |nth| Constraint::of_cell(cells[nth]));
        matrix.find::<N, _>(order, 2 * N, NAKED[N - 2], |set| {
            visit(LockedSet { unit: Some(unit), ..set })
        })
    })
}

pub(in crate::logic) fn find_hidden<const N: usize, T>(
    board: &Board,
    scan: &mut Scan,
    mut visit: impl FnMut(LockedSet) -> Option<T>,
) -> Option<T> {
    let order = scan.order;
    scan.units(|unit| {
        let matrix = Matrix::new(board, |digit| Constraint::of_digit(unit, digit));
        matrix.find::<N, _>(order, 2 * N + 1, HIDDEN[N - 2], &mut visit)
    })
}

pub(in crate::logic) fn naked<const N: usize>(board: &Board, scan: &mut Scan) -> Option<Deduction> {
    find_naked::<N, _>(board, scan, |set| set.deduction(board))
}

pub(in crate::logic) fn hidden<const N: usize>(
    board: &Board,
    scan: &mut Scan,
) -> Option<Deduction> {
    find_hidden::<N, _>(board, scan, |set| set.deduction(board))
}

/// A hidden set that leaves another digit one place in its unit. Only the placement is kept.
pub(in crate::logic) fn direct_hidden<const N: usize>(
    board: &Board,
    scan: &mut Scan,
) -> Option<Deduction> {
    let (technique, score) = DIRECT[N - 2];
    let order = scan.order;
    scan.units(|unit| {
        let places = Some(board.places_in(unit)).filter(|places| may_remove::<N>(places))?;
        SetSearch { sets: places, members: N, order }.find(0x1ff, N, 0, |digits, taken| {
            let digit = places.iter().position(|&places| has_one(places & !taken))?;
            let pattern = Pattern::of_constraints(
                board,
                digits.bits().map(|digit| Constraint::of_digit(unit, digit)),
            );
            let mark = Constraint::of_digit(unit, digit).first(places[digit] & !taken);
            Some(Deduction::placing(technique, score, pattern, mark))
        })
    })
}
