//! X-wings, swordfish and jellyfish: n lines confine a digit to n lines that cross them.

use super::sets::{Confinement, Sheet};
use crate::logic::board::{Board, COLUMNS, Changes, House, ROWS, change_of_digit};
use crate::logic::scale::deduction::Deduction;
use crate::logic::scale::technique::SeTechnique::{self, Jellyfish, Swordfish, XWing};

/// By size, from two.
const FISH: [(SeTechnique, u8); 3] = [(XWing, 32), (Swordfish, 38), (Jellyfish, 52)];

/// Every fish of the digits that have changed: in columns before rows, then by lines, then by digit.
pub(in crate::logic::scale) fn all<const N: usize>(
    board: &Board,
    unseen: &mut Changes,
) -> Vec<Confinement> {
    let (mut school, mut fruitful) = (Vec::new(), 0);
    for lines in [COLUMNS, ROWS] {
        let first = school.len();
        for digit in (0..9).filter(|&digit| *unseen & change_of_digit(digit) != 0) {
            let sheet = Sheet::new(board, |nth| House::of_digit(lines.start + nth, digit));
            sheet.find::<N, _>(2 * N, FISH[N - 2], |fish| {
                fruitful |= change_of_digit(digit);
                school.push(fish);
                None::<()>
            });
        }
        school[first..].sort_by_key(|fish| {
            fish.houses.iter().filter_map(|house| house.unit()).map(|line| 1 << line).sum::<u32>()
        });
    }
    *unseen = fruitful;
    school
}

pub(in crate::logic::scale) fn first<const N: usize>(
    board: &Board,
    unseen: &mut Changes,
) -> Option<Deduction> {
    all::<N>(board, unseen).into_iter().next()?.deduction(board)
}
