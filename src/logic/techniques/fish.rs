//! X-wings, swordfish and jellyfish: n lines confine a digit to n lines that cross them.

use super::deduction::Deduction;
use super::name::SeTechnique::{self, Jellyfish, Swordfish, XWing};
use super::scan::Scan;
use super::sets::{LockedSet, Matrix};
use crate::grid::{COLUMNS, Constraint, ROWS, change_of_digit};
use crate::logic::board::Board;

/// By size, from two.
const FISH: [(SeTechnique, u8); 3] = [(XWing, 32), (Swordfish, 38), (Jellyfish, 52)];

/// Every fish of the digits that have changed: in columns before rows, then by lines, then by digit.
pub(in crate::logic) fn all<const N: usize>(board: &Board, scan: &mut Scan) -> Vec<LockedSet> {
    let (mut found, mut with_fish) = (Vec::new(), 0);
    for lines in [COLUMNS, ROWS] {
        let first = found.len();
        for digit in (0..9).filter(|&digit| scan.unseen & change_of_digit(digit) != 0) {
            let matrix = Matrix::new(board, |nth| Constraint::of_digit(lines.start + nth, digit));
            matrix.find::<N, _>(scan.order, 2 * N, FISH[N - 2], |fish| {
                with_fish |= change_of_digit(digit);
                found.push(fish);
                None::<()>
            });
        }
        found[first..].sort_by_key(|fish| {
            fish.constraints
                .iter()
                .filter_map(|constraint| constraint.unit())
                .map(|line| 1 << line)
                .sum::<u32>()
        });
    }
    scan.unseen = with_fish;
    found
}

pub(in crate::logic) fn first<const N: usize>(board: &Board, scan: &mut Scan) -> Option<Deduction> {
    all::<N>(board, scan).into_iter().next()?.deduction(board)
}
