//! Last open cells, and hidden and naked singles.

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique;
use super::scan::Scan;
use crate::grid::{BOXES, Constraint, has_one};
use crate::logic::board::Board;

pub(in crate::logic) fn last_cell(board: &Board, scan: &mut Scan) -> Option<Deduction> {
    scan.units(|unit| {
        (board.open_in(unit) == 1).then(|| single_in(board, unit, SeTechnique::LastCell, 10))?
    })
}

pub(in crate::logic) fn hidden(board: &Board, scan: &mut Scan) -> Option<Deduction> {
    scan.units(|unit| {
        let score = if BOXES.contains(&unit) { 12 } else { 15 };
        single_in(board, unit, SeTechnique::HiddenSingle, score)
    })
}

fn single_in(board: &Board, unit: usize, technique: SeTechnique, score: u8) -> Option<Deduction> {
    let digit = board.places_in(unit).iter().position(|&places| has_one(places))?;
    Some(only_mark(board, Constraint::of_digit(unit, digit), technique, score))
}

pub(in crate::logic) fn naked(board: &Board, _: &mut Scan) -> Option<Deduction> {
    Some(only_mark(board, board.first_naked_single()?, SeTechnique::NakedSingle, 23))
}

fn only_mark(
    board: &Board,
    constraint: Constraint,
    technique: SeTechnique,
    score: u8,
) -> Deduction {
    Deduction::placing(
        technique,
        score,
        Pattern::of_constraints(board, [constraint]),
        constraint.first(board.left(constraint)),
    )
}
