//! The cheapest kernel: does a grid repeat a digit, and is it full? It never searches.

use fearless_simd::prelude::*;

use super::backend::Portable;
use super::board::{Board, LANES};
use super::nine::{Nine, Place};
use super::vector::Processor;
use crate::grid::{CELLS, Digits, Grid};

/// What the givens show by themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Givens {
    /// A unit repeats a digit.
    Clash,
    /// No digit is repeated, and some cell is blank.
    Open,
    /// No digit is repeated, and no cell is blank.
    Complete,
}

/// The sum of the masks of any complete grid.
const COMPLETE: u16 = 9 * Digits::ALL.0;

pub(super) struct CheckRules<'a>(pub &'a [Grid]);

impl Portable for CheckRules<'_> {
    type Output = Vec<Givens>;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Vec<Givens> {
        const { assert!(S::Wide::LEN <= LANES) };
        let none = S::Wide::splat(simd, 0);
        let (mut board, mut cells) = (Board::EMPTY, [none; CELLS]);
        let mut results = Vec::with_capacity(self.0.len());
        for grids in self.0.chunks(S::Wide::LEN) {
            for (lane, grid) in grids.iter().enumerate() {
                board.load(simd, lane, grid, Digits::NONE);
            }
            board.read_cells(simd, 0, &mut cells);

            // A unit's union equals its sum unless it repeats a digit, and then it is smaller.
            let (mut sum, mut rows, mut columns, mut squares) = (none, none, none, none);
            for nth in 0..9 {
                let row = Nine::read(&cells, Place::row(nth));
                sum += row.sum();
                rows += row.union();
                columns += Nine::read(&cells, Place::column(nth)).union();
                squares += Nine::read(&cells, Place::square(nth / 3, nth % 3)).union();
            }
            let clash = (rows ^ sum) | (columns ^ sum) | (squares ^ sum);
            let lanes = clash.as_slice().iter().zip(sum.as_slice()).take(grids.len());
            results.extend(lanes.map(|lane| match lane {
                (0, &COMPLETE) => Givens::Complete,
                (0, _) => Givens::Open,
                _ => Givens::Clash,
            }));
        }
        results
    }
}
