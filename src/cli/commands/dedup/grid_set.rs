//! An exact set of grids, in about 60 bytes each.

use crate::Grid;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

const CELLS: usize = 81;

/// A grid at two cells a byte. Its hash is worked out here, so that threads can share that work.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    cells: [u8; CELLS.div_ceil(2)],
    hash: u32,
    /// Further bits of the hash, which choose among several sets.
    spread: u16,
}

impl Packed {
    /// Every member of a set must come from the same `hasher`.
    pub fn new(grid: &Grid, hasher: &impl std::hash::BuildHasher) -> Self {
        let cells = std::array::from_fn(|pair| {
            grid.cells()[2 * pair] | grid.cells().get(2 * pair + 1).unwrap_or(&0) << 4
        });
        let hash = hasher.hash_one(cells);
        Self { cells, hash: hash as u32, spread: (hash >> 48) as u16 }
    }

    /// Which of `count` sets it belongs in.
    pub fn shard(&self, count: usize) -> usize {
        (usize::from(self.spread) * count) >> 16
    }
}

#[derive(Default)]
pub(super) struct GridSet {
    /// The grids stand apart from the table, whose empty slots and growth would double their cost.
    grids: Vec<[u8; CELLS.div_ceil(2)]>,
    /// Each grid's hash and index.
    table: HashTable<(u32, u32)>,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no room for more distinct puzzles")]
pub(super) struct Full;

impl GridSet {
    /// Whether the grid is new. The hash only finds candidates: their cells decide.
    pub fn insert(&mut self, packed: &Packed) -> Result<bool, Full> {
        // The table takes bits from both ends of a 64-bit hash.
        let widen = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = u32::try_from(self.grids.len()).map_err(|_| Full)?;
        self.grids.try_reserve(1).map_err(|_| Full)?;
        self.table.try_reserve(1, |&(hash, _)| widen(hash)).map_err(|_| Full)?;
        let is_same = |&(hash, index): &(u32, u32)| {
            hash == packed.hash && self.grids[index as usize] == packed.cells
        };
        let Entry::Vacant(slot) =
            self.table.entry(widen(packed.hash), is_same, |&(hash, _)| widen(hash))
        else {
            return Ok(false);
        };
        slot.insert((packed.hash, index));
        self.grids.push(packed.cells);
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::RandomState;

    use super::*;

    #[test]
    fn grids_whose_hashes_collide_stay_distinct() {
        let only = |cell, digit| std::array::from_fn(|at| if at == cell { digit } else { 0 });
        let grids = (0..CELLS)
            .flat_map(|cell| [1, 9].map(|digit| Grid::from_cells(only(cell, digit)).unwrap()));
        let colliding =
            grids.map(|grid| Packed { hash: 7, ..Packed::new(&grid, &RandomState::new()) });
        let mut set = GridSet::default();
        assert!(colliding.clone().all(|packed| set.insert(&packed).unwrap()));
        assert!(colliding.into_iter().all(|packed| !set.insert(&packed).unwrap()));
    }
}
