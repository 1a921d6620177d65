//! An exact map from grids, in about 60 bytes each.

use std::array;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use hashbrown::HashTable;

use crate::grid::{CELLS, Grid};
use crate::sized::AnyGrid;

/// Keyed anew in each process, so that no input can make its grids collide.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// A grid at two cells a byte.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Packed([u8; CELLS.div_ceil(2)]);

impl Packed {
    pub fn new(grid: &Grid) -> Self {
        let cells = grid.cells();
        Self(array::from_fn(|pair| cells[2 * pair] | cells.get(2 * pair + 1).unwrap_or(&0) << 4))
    }

    pub fn unpack(&self) -> Grid {
        Grid(array::from_fn(|cell| self.0[cell / 2] >> (cell % 2 * 4) & 0xf))
    }
}

/// A grid of any size. Its hash is worked out here, so that threads can share that work.
#[derive(Clone)]
pub struct Key {
    cells: Cells,
    pub hash: u32,
    /// Further bits of the hash, which choose among several maps.
    spread: u16,
}

#[derive(Clone, Hash)]
enum Cells {
    Packed(Packed),
    /// Of a grid that has more than 81.
    Large(Box<[u8]>),
}

impl Key {
    pub fn new<'a>(grid: impl Into<AnyGrid<'a>>) -> Self {
        let cells = match grid.into() {
            AnyGrid::Nine(grid) => Cells::Packed(Packed::new(grid)),
            small if small.shape().side() < 9 => Cells::Packed(Packed::new(&small.key())),
            large => Cells::Large(large.cells().into()),
        };
        let hash = HASHER.hash_one(&cells);
        Self { cells, hash: hash as u32, spread: (hash >> 48) as u16 }
    }

    /// Which of `count` maps it belongs in.
    pub fn shard(&self, count: usize) -> usize {
        (usize::from(self.spread) * count) >> 16
    }
}

/// The first value that was given for each grid.
pub struct GridMap<T> {
    /// These stand apart from the table, whose empty slots and growth would double their cost.
    grids: Vec<Packed>,
    values: Vec<T>,
    /// Each grid's hash and index. The hash only finds candidates: their cells decide.
    table: HashTable<(u32, u32)>,
    large: HashMap<Box<[u8]>, T>,
}

impl<T> Default for GridMap<T> {
    fn default() -> Self {
        let (grids, values, table, large) = Default::default();
        Self { grids, values, table, large }
    }
}

/// The error of a map that cannot grow.
#[derive(Debug, thiserror::Error)]
#[error("there is no room for more distinct puzzles")]
pub struct NoRoom;

/// The table takes bits from both ends of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<T> GridMap<T> {
    pub fn get(&self, key: &Key) -> Option<&T> {
        match &key.cells {
            Cells::Packed(packed) => {
                let is_same = |&(hash, index): &(u32, u32)| {
                    hash == key.hash && self.grids[index as usize] == *packed
                };
                self.table.find(widen(key.hash), is_same).map(|it| &self.values[it.1 as usize])
            }
            Cells::Large(cells) => self.large.get(cells),
        }
    }

    /// Keeps `value` if the grid is new. If not, it gives the one that the grid has.
    pub fn insert(&mut self, key: Key, value: T) -> Result<Option<&T>, NoRoom> {
        if self.get(&key).is_some() {
            return Ok(self.get(&key));
        }
        match key.cells {
            Cells::Packed(packed) => {
                let index = u32::try_from(self.grids.len()).or(Err(NoRoom))?;
                self.grids.try_reserve(1).and(self.values.try_reserve(1)).or(Err(NoRoom))?;
                self.table.try_reserve(1, |it| widen(it.0)).or(Err(NoRoom))?;
                self.table.insert_unique(widen(key.hash), (key.hash, index), |it| widen(it.0));
                self.grids.push(packed);
                self.values.push(value);
            }
            Cells::Large(cells) => {
                self.large.try_reserve(1).or(Err(NoRoom))?;
                self.large.insert(cells, value);
            }
        }
        Ok(None)
    }

    pub fn is_empty(&self) -> bool {
        self.grids.is_empty() && self.large.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_whose_hashes_collide_stay_distinct() {
        let only = |cell, digit| std::array::from_fn(|at| if at == cell { digit } else { 0 });
        let grids = (0..CELLS)
            .flat_map(|cell| [1, 9].map(|digit| Grid::from_cells(only(cell, digit)).unwrap()));
        let colliding = grids.map(|grid| Key { hash: 7, ..Key::new(&grid) }).zip(0..);
        let mut map = GridMap::default();
        assert!(colliding.clone().all(|(key, nth)| map.insert(key, nth).unwrap().is_none()));
        assert!(colliding.into_iter().all(|(key, nth)| map.insert(key, 0).unwrap() == Some(&nth)));
    }
}
