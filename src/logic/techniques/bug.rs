//! The bivalue universal grave, or BUG.
//!
//! A grid in which every open constraint has exactly two marks has no solution or several. So if
//! removing some *extras* would leave such a grid, one of them is true.

use super::deduction::{Deduction, Pattern};
use super::name::SeTechnique;
use super::scan::{Order, Scan};
use super::sets::SetSearch;
use crate::grid::{
    Bits, CellSet, Constraint, Mark, UNIT_SETS, Unit, cells_of, common_peers, has_one, size,
    units_of,
};
use crate::logic::board::Board;

pub(in crate::logic) fn first(board: &Board, _: &mut Scan) -> Option<Deduction> {
    let grave = without_extras(board)?;
    let extras = board.marks().filter(|&mark| !grave.has(mark));
    let pattern = extras.fold(Pattern::default(), Pattern::with);
    let Pattern { cells, digits, .. } = pattern;
    let step = |score, removed| Deduction::removing(SeTechnique::Bug, score, pattern, removed);
    let first = cells.bits().next()?;
    if cells.is_power_of_two() {
        return step(56, board.marks_among(cells, !digits));
    }
    let seen = common_peers(cells);
    let same_extra = || step(57, board.marks_among(seen, digits)).filter(|_| has_one(digits));
    let mut units = units_of(first).into_iter().filter(|&unit| cells & !UNIT_SETS[unit] == 0);
    let share_a_unit = units.clone().next().is_some();
    let shared_digit = || {
        let shared = cells.bits().fold(!digits, |shared, cell| shared & grave.digits(cell));
        let applies = share_a_unit && cells.count_ones() == 2 && has_one(shared);
        let others = |cell| Constraint::of_cell(cell).marks(grave.digits(cell) & !shared);
        step(57, cells.bits().flat_map(others).collect()).filter(|_| applies)
    };
    same_extra().or_else(shared_digit).or_else(|| {
        units.find_map(|unit| {
            (2..=6).filter(|_| !has_one(digits)).find_map(|count| {
                step(56 + count as u8, naked_set(board, unit, cells, digits, count)?)
            })
        })
    })
}

/// The grave, if the board is one but for extras. An extra shows as the only mark in a crowded
/// constraint that lies in a crowded cell.
fn without_extras(board: &Board) -> Option<Board> {
    let mut grave = board.clone();
    for constraint in (0..9 * Unit::COUNT).map(|nth| Constraint::of_digit(nth / 9, nth % 9)) {
        if size(board.left(constraint)) > 2 {
            let mut suspects =
                board.marks_in(constraint).filter(|mark| size(board.digits(mark.cell())) > 2);
            if let (extra, None) = (suspects.next()?, suspects.next()) {
                grave.remove(extra);
            }
        }
    }
    let is_two = |constraint| {
        size(grave.left(constraint)) == if board.left(constraint) == 0 { 0 } else { 2 }
    };
    Constraint::all().all(is_two).then_some(grave)
}

/// What a naked set of `count` digits removes, in which the extras count as one cell.
fn naked_set(
    board: &Board,
    unit: usize,
    pooled: CellSet,
    extras: u16,
    count: usize,
) -> Option<Vec<Mark>> {
    let cells = cells_of(unit);
    let sets = cells.map(|cell| if pooled & 1 << cell == 0 { board.digits(cell) } else { 0 });
    SetSearch { sets: &sets, members: count, order: Order::Se }.find(
        0x1ff,
        count - 1,
        0,
        |chosen, digits| {
            let others = (0x1ff & !chosen).bits();
            let removed: Vec<_> = others
                .flat_map(|nth| Constraint::of_cell(cells[nth]).marks(sets[nth] & digits))
                .collect();
            (extras & !digits == 0 && !removed.is_empty()).then_some(removed)
        },
    )
}
