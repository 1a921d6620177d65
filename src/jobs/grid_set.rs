//! An exact set of grids, in about 60 bytes each.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::grid::{CELLS, Grid};

/// Keyed anew in each process, so that no input can make its grids collide.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// A grid at two cells a byte. Its hash is worked out here, so that threads can share that work.
#[derive(Clone, Copy)]
pub struct Packed {
    cells: [u8; CELLS.div_ceil(2)],
    hash: u32,
    /// Further bits of the hash, which choose among several sets.
    spread: u16,
}

impl Packed {
    /// Packs and hashes a grid.
    pub fn new(grid: &Grid) -> Self {
        let cells = std::array::from_fn(|pair| {
            grid.cells()[2 * pair] | grid.cells().get(2 * pair + 1).unwrap_or(&0) << 4
        });
        let hash = HASHER.hash_one(cells);
        Self { cells, hash: hash as u32, spread: (hash >> 48) as u16 }
    }

    /// Which of `count` sets it belongs in.
    pub fn shard(&self, count: usize) -> usize {
        (usize::from(self.spread) * count) >> 16
    }
}

/// Grids in the order of their arrival, without repeats.
#[derive(Default)]
pub struct GridSet {
    /// The grids stand apart from the table, whose empty slots and growth would double their cost.
    grids: Vec<[u8; CELLS.div_ceil(2)]>,
    /// Each grid's hash and index. The hash only finds candidates: their cells decide.
    table: HashTable<(u32, u32)>,
}

/// The error of a set that cannot grow.
#[derive(Debug, thiserror::Error)]
#[error("there is no room for more distinct puzzles")]
pub struct NoRoom;

/// The table takes bits from both ends of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl GridSet {
    /// Says whether the grid is new.
    pub fn insert(&mut self, packed: &Packed) -> Result<bool, NoRoom> {
        let index = u32::try_from(self.grids.len()).map_err(|_| NoRoom)?;
        self.grids.try_reserve(1).map_err(|_| NoRoom)?;
        self.table.try_reserve(1, |&(hash, _)| widen(hash)).map_err(|_| NoRoom)?;
        let is_same = matcher(&self.grids, packed);
        let Entry::Vacant(slot) =
            self.table.entry(widen(packed.hash), is_same, |&(hash, _)| widen(hash))
        else {
            return Ok(false);
        };
        slot.insert((packed.hash, index));
        self.grids.push(packed.cells);
        Ok(true)
    }

    /// How many grids came before this one, if it is in the set.
    pub fn position(&self, packed: &Packed) -> Option<usize> {
        let found = self.table.find(widen(packed.hash), matcher(&self.grids, packed));
        found.map(|&(_, index)| index as usize)
    }
}

fn matcher(grids: &[[u8; CELLS.div_ceil(2)]], packed: &Packed) -> impl Fn(&(u32, u32)) -> bool {
    |&(hash, index)| hash == packed.hash && grids[index as usize] == packed.cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_whose_hashes_collide_stay_distinct() {
        let only = |cell, digit| std::array::from_fn(|at| if at == cell { digit } else { 0 });
        let grids = (0..CELLS)
            .flat_map(|cell| [1, 9].map(|digit| Grid::from_cells(only(cell, digit)).unwrap()));
        let colliding = grids.map(|grid| Packed { hash: 7, ..Packed::new(&grid) });
        let mut set = GridSet::default();
        assert!(colliding.clone().all(|packed| set.insert(&packed).unwrap()));
        assert!(colliding.into_iter().all(|packed| !set.insert(&packed).unwrap()));
    }
}
