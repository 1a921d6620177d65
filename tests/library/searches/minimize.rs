use std::collections::HashSet;

use ninefold::{Grid, Reason, Solver};
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::{givens, with};
use crate::samples::{Random, solvers};

/// The order that a seed and an index stand for.
pub fn shuffled<T>(mut items: Vec<T>, seed: u64, index: u64) -> Vec<T> {
    let run = SplitMix64::seed_from_u64(seed).next_u64();
    let mut stream = Xoshiro256PlusPlus::seed_from_u64(run ^ index);
    for last in (1..items.len()).rev() {
        items.swap(last, ((u128::from(stream.next_u64()) * (last as u128 + 1)) >> 64) as usize);
    }
    items
}

#[test]
fn clues_go_one_by_one_in_the_order_of_the_seed() {
    let (grids, indices): (_, Vec<u64>) = (Random::new(33).grids(40), (500..540).collect());
    let strict = Solver::new().with_unique(true);
    let minimize = |(grid, &index): (&Grid, &u64)| -> Result<Grid, Reason> {
        strict.solve(grid)?;
        let try_without = |grid: Grid, cell| {
            Some(with(&grid, cell, 0)).filter(|fewer| strict.solve(fewer).is_ok()).unwrap_or(grid)
        };
        Ok(shuffled(givens(grid), 9, index).into_iter().fold(*grid, try_without))
    };
    let expected: Vec<_> = grids.iter().zip(&indices).map(minimize).collect();
    assert!(expected.iter().any(Result::is_ok) && expected.iter().any(Result::is_err));
    for solver in solvers() {
        assert_eq!(solver.minimize_seeded(&grids, 9, &indices), expected);
    }
}

#[test]
fn copies_differ_and_spread_their_clues_evenly() {
    let full = Grid::from_cells(Random::new(34).full_grid()).unwrap();
    let indices: Vec<u64> = (0..1030).collect();
    let copies = Solver::new().minimize_seeded(&[full; 1030], 0, &indices);
    let distinct: HashSet<Grid> = copies.into_iter().flatten().collect();
    assert_eq!(distinct.len(), 1030);
    let in_band =
        |band| distinct.iter().flat_map(givens).filter(|cell| cell / 27 == band).count() as f64;
    assert!((0.9..1.1).contains(&(in_band(0) / in_band(2))));
}
