//! The quickest test of all: is each of a group of grids a solution?
//!
//! A byte has room for the digits 1 to 8, so a vector takes twice the usual grids. If every unit
//! has those eight, the ninth cell of each row is at most 9, and the grid's sum shows if it is 9.

use fearless_simd::{prelude::*, u8x16};

use super::nine::{Nine, Place};
use super::vector::{Vector, transpose};
use crate::grid::{CELLS, Grid};

const BIT_OF_DIGIT: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
/// Nine rows of 45, as a byte. A grid with 1 to 8 in every row falls short by 81 at most.
const SUM: u8 = (9 * 45 % 256) as u8;

/// Takes exactly `2 * V::LEN` grids. `cells` is only room to work in.
#[inline(always)]
pub(super) fn are_complete<S: Simd, V: Vector<S>>(
    simd: S,
    grids: &[Grid],
    cells: &mut [V; CELLS],
) -> bool {
    let grids = &grids[..2 * V::LEN];
    let bits = V::from_blocks(
        #[inline(always)]
        |_| u8x16::simd_from(simd, BIT_OF_DIGIT),
    );

    let mut last = V::splat(simd, 0).to_bytes();
    for (nth, grid) in grids.iter().enumerate() {
        last.as_mut_slice()[nth] = grid.0[CELLS - 1];
    }
    let mut sum = last;
    cells[CELLS - 1] = bits.swizzle_dyn_within_blocks(last);
    for (part, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let (mut low, mut high) = ([bits; 8], [bits; 8]);
        for pair in 0..8 {
            let even = sixteen_cells::<S, V>(simd, grids, 2 * pair, part);
            let odd = sixteen_cells(simd, grids, 2 * pair + 1, part);
            (low[pair], high[pair]) = even.interleave_bytes(odd);
        }
        for (half, cells) in [low, high].into_iter().zip(cells.as_chunks_mut::<8>().0) {
            for (digits, cell) in transpose(half).into_iter().zip(cells) {
                sum += digits.to_bytes();
                *cell = bits.swizzle_dyn_within_blocks(digits.to_bytes());
            }
        }
    }

    let mut everywhere = V::splat(simd, u16::MAX);
    let mut columns = [V::splat(simd, 0); 9];
    for band in 0..3 {
        let mut rows = [V::splat(simd, 0); 3];
        for stack in 0..3 {
            let square = Nine::read(cells, Place::square(band, stack));
            let triads = square.triads();
            everywhere &= square.union();
            for line in 0..3 {
                rows[line] |= triads.rows[line];
                columns[3 * stack + line] |= triads.columns[line];
            }
        }
        everywhere &= rows[0] & rows[1] & rows[2];
    }
    for column in columns {
        everywhere &= column;
    }
    (everywhere.simd_eq(u16::MAX) & V::from_bytes(sum).simd_eq(u16::from_ne_bytes([SUM; 2])))
        .all_true()
}

/// One part of the `nth` grid of every sixteen, a block for each.
#[inline(always)]
fn sixteen_cells<S: Simd, V: Vector<S>>(simd: S, grids: &[Grid], nth: usize, part: usize) -> V {
    V::from_blocks(
        #[inline(always)]
        |block| u8x16::from_slice(simd, &grids[16 * block + nth].0[16 * part..][..16]),
    )
}
