//! Digits that the puzzle does not tell apart, such as those that appear in no clue.

use super::ways::{Way, Ways};
use crate::grid::{Bits, Candidates, Digits};

/// The sets of two or more digits that are candidates in the same cells.
pub(super) struct Twins(Vec<u16>);

impl Twins {
    pub const NONE: Self = Self(Vec::new());

    pub fn of(puzzle: &Candidates) -> Self {
        let alike = |digit: usize| {
            let same = |&cell: &u16| if cell >> digit & 1 != 0 { cell } else { !cell };
            puzzle.0.iter().map(same).fold(Digits::ALL.0, |alike, same| alike & same)
        };
        let is_first =
            |digit: usize, set: u16| set.count_ones() > 1 && set.trailing_zeros() as usize == digit;
        Self(
            (0..9)
                .filter_map(|digit| Some(alike(digit)).filter(|&it| is_first(digit, it)))
                .collect(),
        )
    }

    /// One of each class of ways that differ only by exchanging twins, and the size of the class.
    /// All the ways of a class have equally many solutions.
    pub fn classes(&self, ways: &Ways) -> Vec<(Way, u32)> {
        if self.0.is_empty() {
            return ways.list.iter().map(|&way| (way, 1)).collect();
        }
        let mut keyed: Vec<_> = ways.list.iter().map(|&way| (self.key(ways, way), way)).collect();
        keyed.sort_unstable();
        keyed.chunk_by(|a, b| a.0 == b.0).map(|class| (class[0].1, class.len() as u32)).collect()
    }

    /// The lines of each digit in the first two boxes, with those of twins in ascending order.
    fn key(&self, ways: &Ways, way: Way) -> [u8; 9] {
        let line = |nth: usize, digit| {
            ways.splits[nth][usize::from(way[nth])].lines_of(digit).trailing_zeros() as u8 / 9
        };
        let mut key = std::array::from_fn(|digit| 3 * line(0, digit) + line(1, digit));
        for twins in &self.0 {
            let mut sorted = [u8::MAX; 9];
            sorted.iter_mut().zip(twins.bits()).for_each(|(slot, digit)| *slot = key[digit]);
            sorted.sort_unstable();
            twins.bits().zip(sorted).for_each(|(digit, lines)| key[digit] = lines);
        }
        key
    }
}
