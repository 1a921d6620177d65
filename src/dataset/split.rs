//! Dealing classes of puzzles out among the parts of a data set, with no memory of them.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::grid::Grid;

/// Gives each class a part, by a hash that is the same on any machine and in any release.
///
/// ```
/// use ninefold::{By, Recipe, Solver, Split};
///
/// let (solver, split) = (Solver::new(), Split::new(&[0.9, 0.1], 7).unwrap());
/// let puzzle = solver.generate(&Recipe::new(0), 0..1)[0].puzzle;
/// let class = solver.classes(&[puzzle], By::Solution)[0].unwrap_or(puzzle);
/// assert!(split.part_of(&class) < 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    seed: u64,
    /// The hash at which each part but the last ends.
    ends: Vec<u64>,
}

impl Split {
    /// `None` unless the fractions are above 0 and add up to 1, within a hundredth.
    pub fn new(fractions: &[f64], seed: u64) -> Option<Self> {
        let total: f64 = fractions.iter().sum();
        if !fractions.iter().all(|&fraction| fraction > 0.0) || !(0.989..1.011).contains(&total) {
            return None;
        }
        let ends = fractions[..fractions.len() - 1].iter().scan(0.0, |sum, fraction| {
            *sum += fraction;
            Some((*sum / total * u64::MAX as f64) as u64)
        });
        Some(Self { seed, ends: ends.collect() })
    }

    /// The part, from 0, of one of [`Solver::classes`](crate::Solver::classes).
    pub fn part_of(&self, class: &Grid) -> usize {
        let mix = |state: u64| SplitMix64::seed_from_u64(state).next_u64();
        let row = |cells: &[u8]| cells.iter().fold(0, |row, &cell| row << 4 | u64::from(cell));
        let hash =
            class.cells().chunks(9).fold(mix(self.seed), |hash, cells| mix(hash ^ row(cells)));
        self.ends.partition_point(|&end| end <= hash)
    }
}
