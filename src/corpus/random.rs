//! Seeded random numbers that are the same on any machine and in any release.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The random numbers for one item of a seeded run, so that items can be made in any order.
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64, index: u64) -> Self {
        // Scrambled first, or neighbouring seeds would give the same items at other indices.
        let run = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(run ^ index))
    }

    /// A uniform number below `bound`, which must not be 0, by Lemire's method.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let scaled = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = scaled as u64;
            // The first test nearly always passes, and spares the division.
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (scaled >> 64) as usize;
            }
        }
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    #[test]
    fn the_numbers_never_change() {
        let mut random = Random::new(1, 2);
        assert_eq!([10, 1000, 1_000_000].map(|bound| random.below(bound)), [9, 196, 810_222]);
        let mut items = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut items);
        assert_eq!(items, [7, 4, 2, 8, 9, 6, 1, 3, 5]);
    }

    #[test]
    fn neighbouring_seeds_and_indices_share_no_stream() {
        let pairs = (0..40).flat_map(|seed| (0..40).map(move |index| (seed, index)));
        let firsts: HashSet<_> =
            pairs.map(|(seed, index)| Random::new(seed, index).0.next_u64()).collect();
        assert_eq!(firsts.len(), 40 * 40);
    }

    #[test]
    fn every_order_is_about_as_likely() {
        let mut times = HashMap::new();
        for index in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            Random::new(0, index).shuffle(&mut items);
            *times.entry(items).or_insert(0) += 1;
        }
        assert_eq!(times.len(), 24);
        assert!(times.values().all(|times| (870..1130).contains(times)), "{times:?}");
    }
}
