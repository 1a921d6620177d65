//! The candidates of 32 puzzles, stored so that one puzzle and one cell are both cheap to reach.
//!
//! A kernel wants one vector per cell, with a puzzle in each lane. A guess wants one puzzle's
//! cells side by side, to save or restore them in a few moves. The board keeps the second form,
//! in tiles of eight cells, and a kernel transposes it on the way in and out:
//!
//! ```text
//!            block 0        block 1            block 3
//! tile 0   | lane 0: 0-7  | lane 8: 0-7  | .. | lane 24: 0-7 |       | cell 0 of lanes 0..32 |
//!          | lane 1: 0-7  | lane 9: 0-7  | .. | lane 25: 0-7 |  <=>  | cell 1 of lanes 0..32 |
//!          | ..           |              |    |              |       | ..                    |
//!          | lane 7: 0-7  | lane 15: 0-7 | .. | lane 31: 0-7 |       | cell 7 of lanes 0..32 |
//! tile 1     the same for cells 8 to 15, and so on. Cell 80 is left over, and kept by lane.
//! ```

use fearless_simd::{prelude::*, u8x16, u16x8};

use super::vector::{Vector, transpose};
use crate::grid::{CELLS, Candidates, Digits, Grid};

/// The puzzles in flight. Narrower back ends take them in groups, so the search is the same on all.
pub(super) const LANES: usize = 32;

const TILES: usize = 10;
const LAST_CELL: usize = CELLS - 1;

/// Where a cell other than the last lies on the board, from the first cell of its lane.
#[derive(Clone, Copy)]
pub(super) struct Spot(u16);

impl Spot {
    pub const fn of(cell: usize) -> Self {
        assert!(cell < LAST_CELL);
        Self((cell / 8 * 8 * LANES + cell % 8) as u16)
    }
}

#[repr(align(64))]
pub(super) struct Board {
    tiles: [[[u16; LANES]; 8]; TILES],
    last: [u16; LANES],
}

impl Board {
    pub const EMPTY: Self = Self { tiles: [[[0; LANES]; 8]; TILES], last: [0; LANES] };

    #[inline(always)]
    fn tile(&self, lane: usize, tile: usize) -> &[u16; 8] {
        &self.tiles[tile][lane % 8].as_chunks().0[lane % LANES / 8]
    }

    #[inline(always)]
    fn tile_mut(&mut self, lane: usize, tile: usize) -> &mut [u16; 8] {
        &mut self.tiles[tile][lane % 8].as_chunks_mut().0[lane % LANES / 8]
    }

    #[inline(always)]
    pub fn get(&self, lane: usize, cell: usize) -> Digits {
        Digits(if cell < LAST_CELL { self.tile(lane, cell / 8)[cell % 8] } else { self.last[lane] })
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, cell: usize, digits: Digits) {
        if cell < LAST_CELL {
            self.tile_mut(lane, cell / 8)[cell % 8] = digits.0;
        } else {
            self.last[lane] = digits.0;
        }
    }

    /// Takes digits from a cell of a lane.
    #[inline(always)]
    pub fn remove(&mut self, lane: usize, spot: Spot, digits: Digits) {
        let first = lane % 8 * LANES + lane % LANES / 8 * 8;
        let masks = &mut self.tiles.as_flattened_mut().as_flattened_mut()[first..];
        masks[..=const { Spot::of(LAST_CELL - 1).0 as usize }][usize::from(spot.0)] &= !digits.0;
    }

    #[inline(always)]
    pub fn save(&self, lane: usize, saved: &mut Candidates) {
        for tile in 0..TILES {
            saved.0.as_chunks_mut().0[tile] = *self.tile(lane, tile);
        }
        saved.0[LAST_CELL] = self.last[lane];
    }

    #[inline(always)]
    pub fn restore(&mut self, lane: usize, saved: &Candidates) {
        for tile in 0..TILES {
            *self.tile_mut(lane, tile) = saved.0.as_chunks().0[tile];
        }
        self.last[lane] = saved.0[LAST_CELL];
    }

    /// Puts a puzzle in a lane: each given as its one candidate, and `blank` in the other cells.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, lane: usize, grid: &Grid, blank: Digits) {
        let [low, high] = blank.0.to_le_bytes();
        let low = u8x16::simd_from(simd, [low, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
        let high = u8x16::simd_from(simd, [high, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
        for pair in 0..TILES / 2 {
            let digits = u8x16::from_slice(simd, &grid.0[16 * pair..][..16]);
            let (low, high) =
                (low.swizzle_dyn_within_blocks(digits), high.swizzle_dyn_within_blocks(digits));
            let (low, high) =
                if cfg!(target_endian = "little") { (low, high) } else { (high, low) };
            *self.tile_mut(lane, 2 * pair) = *low.zip_low(high).bitcast::<u16x8<S>>();
            *self.tile_mut(lane, 2 * pair + 1) = *low.zip_high(high).bitcast::<u16x8<S>>();
        }
        let last = grid.0[LAST_CELL];
        self.last[lane] = Digits::of(last).0 | (blank.0 * u16::from(last == 0));
    }

    /// Fills `grid` from a lane that has one candidate in every cell.
    #[inline(always)]
    pub fn solution<S: Simd>(&self, simd: S, lane: usize, grid: &mut Grid) {
        for pair in 0..TILES / 2 {
            // Digit d is bit d - 1, so d - 1 bits lie below it, and those fit in a byte.
            let first = u16x8::load_array_ref(simd, self.tile(lane, 2 * pair)) - 1;
            let second = u16x8::load_array_ref(simd, self.tile(lane, 2 * pair + 1)) - 1;
            let digits = first.relaxed_narrow(second).count_ones() + 1;
            digits.store_slice(&mut grid.0[16 * pair..][..16]);
        }
        grid.0[LAST_CELL] = self.last[lane].trailing_zeros() as u8 + 1;
    }

    /// Fills `cells` with one vector per cell, for the lanes from `first` on.
    #[inline(always)]
    pub fn read_cells<S: Simd, V: Vector<S>>(&self, simd: S, first: usize, cells: &mut [V; CELLS]) {
        let lanes = first..first + V::LEN;
        for (tile, cells) in self.tiles.iter().zip(cells.as_chunks_mut().0) {
            let mut rows = [V::splat(simd, 0); 8];
            for row in 0..8 {
                rows[row] = V::from_slice(simd, &tile[row][lanes.clone()]);
            }
            *cells = transpose(rows);
        }
        cells[LAST_CELL] = V::from_slice(simd, &self.last[lanes]);
    }

    /// The reverse of [`Board::read_cells`].
    #[inline(always)]
    pub fn write_cells<S: Simd, V: Vector<S>>(&mut self, first: usize, cells: &[V; CELLS]) {
        let lanes = first..first + V::LEN;
        for (tile, cells) in self.tiles.iter_mut().zip(cells.as_chunks().0) {
            let rows = transpose(*cells);
            for row in 0..8 {
                rows[row].store_slice(&mut tile[row][lanes.clone()]);
            }
        }
        cells[LAST_CELL].store_slice(&mut self.last[lanes]);
    }
}
