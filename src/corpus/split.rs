//! Dealing classes of puzzles out among the parts of a data set, with no memory of them.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::grid::Grid;

/// Gives each class a part, by a hash that is the same on any machine and in any release.
///
/// ```
/// use ninefold::{ClassBy, Isomorphism, Recipe, Solver, Split};
///
/// let (solver, split) = (Solver::new(), Split::new(&[0.8, 0.2], 7).unwrap());
/// let part_of = |puzzle| split.part_of(&solver.classes(&[puzzle], ClassBy::Puzzle)[0].unwrap());
///
/// let mut sizes = [0; 2];
/// for made in solver.generate(&Recipe::new(0), 0..200) {
///     // A puzzle in disguise lands where the puzzle does.
///     let disguised = Isomorphism::seeded(1, made.index).transform(&made.puzzle);
///     assert_eq!(part_of(disguised), part_of(made.puzzle));
///     sizes[part_of(made.puzzle)] += 1;
/// }
/// assert!((25..55).contains(&sizes[1]), "about a fifth of 200, not {}", sizes[1]);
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
