//! What the givens show without any search, a lane for each grid.

use fearless_simd::prelude::*;

use super::backend::Portable;
use super::board::Board;
use super::complete::are_complete;
use super::nine::{Nine, Place};
use super::vector::{Processor, Vector, total};
use crate::grid::{CELLS, Cell, Digits, Grid, Reason, Unit, Verdict};

/// The sum of the masks of any complete grid.
const COMPLETE: u16 = 9 * Digits::ALL.0;

/// The cheapest kernel: does a grid repeat a digit, and is it full? One that does neither is left
/// as valid, and the result is how many those are.
pub(super) struct CheckRules<'a> {
    pub grids: &'a [Grid],
    pub verdicts: &'a mut [Verdict],
}

impl Portable for CheckRules<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> usize {
        let (mut board, mut cells) = (Board::EMPTY, [S::Wide::splat(simd, 0); CELLS]);
        let mut open = 0;
        let size = 2 * S::Wide::LEN;
        for (grids, verdicts) in self.grids.chunks(size).zip(self.verdicts.chunks_mut(size)) {
            if grids.len() == size && grids[0].is_full() && are_complete(simd, grids, &mut cells) {
                verdicts.fill(Verdict::Solved);
                continue;
            }
            for (grids, verdicts) in grids.chunks(size / 2).zip(verdicts.chunks_mut(size / 2)) {
                load(simd, &mut board, grids.iter(), &mut cells);
                let (clash, sum) = clash_and_sum(&cells, &unions(&cells));
                for (lane, (grid, verdict)) in grids.iter().zip(verdicts).enumerate() {
                    *verdict = match (clash[lane], sum[lane]) {
                        (0, COMPLETE) => Verdict::Solved,
                        (0, _) => Verdict::Valid,
                        _ => {
                            Verdict::Invalid(grid.duplicates().next().unwrap_or(Reason::NoSolution))
                        }
                    };
                    open += usize::from(*verdict == Verdict::Valid);
                }
            }
        }
        open
    }
}

/// The most direct reason why each of some grids, known to have no solution, has none.
pub(super) struct WhyUnsolvable<'a>(pub &'a [&'a Grid]);

impl Portable for WhyUnsolvable<'_> {
    type Output = Vec<Reason>;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Vec<Reason> {
        let none = S::Wide::splat(simd, 0);
        let (mut board, mut cells) = (Board::EMPTY, [none; CELLS]);
        let mut reasons = Vec::with_capacity(self.0.len());
        for grids in self.0.chunks(S::Wide::LEN) {
            load(simd, &mut board, grids.iter().copied(), &mut cells);
            let given = unions(&cells);
            let (clash, _) = clash_and_sum(&cells, &given);

            // Both loops run backwards, so that the first find is the one that stays.
            let mut empty_cell = S::Wide::splat(simd, u16::MAX);
            for (index, cell) in cells.iter_mut().enumerate().rev() {
                let [row, column, square] = Cell::at(index).units();
                let taken = given[row.index()] | given[column.index()] | given[square.index()];
                *cell = cell.simd_eq(none).select(taken ^ Digits::ALL.0, *cell);
                empty_cell =
                    cell.simd_eq(none).select(S::Wide::splat(simd, index as u16), empty_cell);
            }
            let (mut lacking_unit, mut lacking) = (none, none);
            for (index, &possible) in unions(&cells).iter().enumerate().rev() {
                let is_sound = possible.simd_eq(Digits::ALL.0);
                lacking_unit = is_sound.select(lacking_unit, S::Wide::splat(simd, index as u16));
                lacking = is_sound.select(lacking, possible ^ Digits::ALL.0);
            }

            for (lane, grid) in grids.iter().enumerate() {
                let (cell, unit) =
                    (usize::from(empty_cell[lane]), Unit::at(lacking_unit[lane].into()));
                let reason = match Digits(lacking[lane]).lowest() {
                    _ if clash[lane] != 0 => grid.duplicates().next(),
                    _ if cell < CELLS => Some(Reason::NoDigit { cell: Cell::at(cell) }),
                    digit => digit.map(|digit| Reason::NoPlace { unit, digit }),
                };
                reasons.push(reason.unwrap_or(Reason::NoSolution));
            }
        }
        reasons
    }
}

/// Fills `cells` with each given's mask, and with nothing for a blank.
#[inline(always)]
fn load<'a, S: Simd, V: Vector<S>>(
    simd: S,
    board: &mut Board,
    grids: impl Iterator<Item = &'a Grid>,
    cells: &mut [V; CELLS],
) {
    for (lane, grid) in grids.enumerate() {
        board.load(simd, lane, grid, Digits::NONE);
    }
    board.read_cells(simd, 0, cells);
}

/// The union of each unit, in the order of [`Unit::all`].
#[inline(always)]
fn unions<S: Simd, V: Vector<S>>(cells: &[V; CELLS]) -> [V; Unit::COUNT] {
    let mut unions = [cells[0]; Unit::COUNT];
    for nth in 0..9 {
        unions[nth] = Nine::read(cells, Place::row(nth)).union();
        unions[9 + nth] = Nine::read(cells, Place::column(nth)).union();
        unions[18 + nth] = Nine::read(cells, Place::square(nth / 3, nth % 3)).union();
    }
    unions
}

/// Not zero where a unit repeats a digit; and the sum of all masks.
#[inline(always)]
fn clash_and_sum<S: Simd, V: Vector<S>>(cells: &[V; CELLS], unions: &[V; Unit::COUNT]) -> (V, V) {
    // A unit's union equals its sum unless it repeats a digit, and then it is smaller.
    let sum = total(cells);
    let (rows, columns, squares) =
        (total(&unions[..9]), total(&unions[9..18]), total(&unions[18..]));
    ((rows ^ sum) | (columns ^ sum) | (squares ^ sum), sum)
}
