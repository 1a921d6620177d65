//! Naked and hidden pairs, triples and quads, and the direct forms of the hidden ones.

use super::sets::{Confinement, SetSearch, Sheet, in_changed_units};
use super::sieve::may_remove;
use crate::logic::board::{Bits, Board, Changes, House, cells_of, has_one};
use crate::logic::scale::deduction::{Basis, Deduction};
use crate::logic::scale::technique::SeTechnique::{self, *};

/// By size, from two.
const NAKED: [(SeTechnique, u8); 3] = [(NakedPair, 30), (NakedTriple, 36), (NakedQuad, 50)];
const HIDDEN: [(SeTechnique, u8); 3] = [(HiddenPair, 34), (HiddenTriple, 40), (HiddenQuad, 54)];
const DIRECT: [(SeTechnique, u8); 2] = [(DirectHiddenPair, 20), (DirectHiddenTriple, 25)];

pub(in crate::logic::scale) fn find_naked<const N: usize, T>(
    board: &Board,
    unseen: &mut Changes,
    mut visit: impl FnMut(Confinement) -> Option<T>,
) -> Option<T> {
    in_changed_units(unseen, |unit| {
        let cells = cells_of(unit);
        let sheet = Sheet::new(board, |nth| House::of_cell(cells[nth]));
        sheet
            .find::<N, _>(2 * N, NAKED[N - 2], |set| visit(Confinement { unit: Some(unit), ..set }))
    })
}

pub(in crate::logic::scale) fn find_hidden<const N: usize, T>(
    board: &Board,
    unseen: &mut Changes,
    mut visit: impl FnMut(Confinement) -> Option<T>,
) -> Option<T> {
    in_changed_units(unseen, |unit| {
        let sheet = Sheet::new(board, |digit| House::of_digit(unit, digit));
        sheet.find::<N, _>(2 * N + 1, HIDDEN[N - 2], &mut visit)
    })
}

pub(in crate::logic::scale) fn naked<const N: usize>(
    board: &Board,
    unseen: &mut Changes,
) -> Option<Deduction> {
    find_naked::<N, _>(board, unseen, |set| set.deduction(board))
}

pub(in crate::logic::scale) fn hidden<const N: usize>(
    board: &Board,
    unseen: &mut Changes,
) -> Option<Deduction> {
    find_hidden::<N, _>(board, unseen, |set| set.deduction(board))
}

/// A hidden set that leaves another digit one place in its unit. Only the placement is kept.
pub(in crate::logic::scale) fn direct_hidden<const N: usize>(
    board: &Board,
    unseen: &mut Changes,
) -> Option<Deduction> {
    let (technique, score) = DIRECT[N - 2];
    in_changed_units(unseen, |unit| {
        let places = Some(board.places_in(unit)).filter(|places| may_remove::<N>(places))?;
        SetSearch { sets: places, members: N }.find(0x1ff, N, 0, |digits, taken| {
            let digit = places.iter().position(|&places| has_one(places & !taken))?;
            let basis =
                Basis::of_houses(board, digits.bits().map(|digit| House::of_digit(unit, digit)));
            let mark = House::of_digit(unit, digit).first(places[digit] & !taken);
            Some(Deduction::placing(technique, score, basis, mark))
        })
    })
}
