//! A second way to guess, for the rare grid that the first cannot refute.
//!
//! Guessing in the emptiest box suits nearly every puzzle. But a sparse grid can hide its
//! contradiction among a few crowded digits, and is then searched in vain everywhere else.
//! Guessing where the rarest digit goes finds such a contradiction in a few dozen steps.

use super::board::Board;
use crate::grid::{CELLS, Digits, Unit};

/// A cell and a digit to try there: of a digit with the fewest places in some unit and, among
/// those, with the fewest in the whole grid. `None` if no digit has two places anywhere.
#[cold]
pub(super) fn rarest_digit(board: &Board, lane: usize) -> Option<(usize, Digits)> {
    // Bit n of a set of places stands for cell n.
    let mut places = [0_u128; 10];
    for cell in 0..CELLS {
        for digit in board.get(lane, cell).iter() {
            places[usize::from(digit)] |= 1 << cell;
        }
    }
    let units =
        Unit::all().map(|unit| unit.cells().iter().map(|cell| 1 << cell.index()).sum::<u128>());
    let choices =
        units.flat_map(|unit| (1..=9).map(move |digit| (places[usize::from(digit)] & unit, digit)));
    let is_open = |&(within, _): &(u128, u8)| {
        within.count_ones() > 1 && board.get(lane, within.trailing_zeros() as usize).len() > 1
    };
    let rarity = |&(within, digit): &(u128, u8)| {
        (within.count_ones(), places[usize::from(digit)].count_ones())
    };
    let (within, digit) = choices.filter(is_open).min_by_key(rarity)?;
    Some((within.trailing_zeros() as usize, Digits::of(digit)))
}
