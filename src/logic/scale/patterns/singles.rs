//! Last open cells, and hidden and naked singles.

use super::sets::in_changed_units;
use crate::grid::CELLS;
use crate::logic::board::{BOXES, Board, Changes, House, has_one};
use crate::logic::scale::deduction::{Basis, Deduction};
use crate::logic::scale::technique::SeTechnique;

pub(in crate::logic::scale) fn hidden(board: &Board, unseen: &mut Changes) -> Option<Deduction> {
    // A last open cell is a hidden single too, so the units that are crossed off have none.
    let last_cell = in_changed_units(&mut unseen.clone(), |unit| {
        (board.open_in(unit) == 1).then(|| single_in(board, unit, SeTechnique::LastCell, 10))?
    });
    last_cell.or_else(|| {
        in_changed_units(unseen, |unit| {
            let score = if BOXES.contains(&unit) { 12 } else { 15 };
            single_in(board, unit, SeTechnique::HiddenSingle, score)
        })
    })
}

fn single_in(board: &Board, unit: usize, technique: SeTechnique, score: u8) -> Option<Deduction> {
    let digit = board.places_in(unit).iter().position(|&places| has_one(places))?;
    Some(only_mark(board, House::of_digit(unit, digit), technique, score))
}

pub(in crate::logic::scale) fn naked(board: &Board, _: &mut Changes) -> Option<Deduction> {
    let cell = (0..CELLS).find(|&cell| has_one(board.digits(cell)))?;
    Some(only_mark(board, House::of_cell(cell), SeTechnique::NakedSingle, 23))
}

fn only_mark(board: &Board, house: House, technique: SeTechnique, score: u8) -> Deduction {
    Deduction::placing(
        technique,
        score,
        Basis::of_houses(board, [house]),
        house.first(board.left(house)),
    )
}
