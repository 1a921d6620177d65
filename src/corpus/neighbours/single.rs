//! The single clues that leave a grid with one solution.
//!
//! A trial that fails has found two solutions, and those rule out every other clue that they share.

use super::bases::Base;
use super::open::{Agreement, Clue, Open};
use crate::corpus::waves::Waves;
use crate::engine::{Sample, Solver};
use crate::grid::{Candidates, Digits, Grid};

/// The trials of a wave. More would fill the lanes better, but learn less from one another.
const WAVE: usize = 64;

/// What one more clue does to a base.
pub(super) struct Sifted {
    /// In the free cells, exactly the digits of its solutions.
    pub possible: Candidates,
    /// The clues that leave one solution.
    decisive: Vec<Clue>,
}

/// Each base with each clue that leaves it one solution, in order.
pub(super) fn completions(solver: &Solver, bases: &[Base]) -> Vec<Grid> {
    let mut puzzles = Vec::new();
    for (base, Sifted { mut decisive, .. }) in bases.iter().zip(sift(solver, bases)) {
        decisive.sort_unstable();
        puzzles.extend(decisive.into_iter().map(|(cell, digit)| base.grid.with(cell, digit)));
    }
    puzzles
}

pub(super) fn sift(solver: &Solver, bases: &[Base]) -> Vec<Sifted> {
    let mut narrowed: Vec<_> = bases.iter().map(|base| base.grid.into()).collect();
    solver.narrow(&mut narrowed);
    let mut open: Vec<_> =
        bases.iter().zip(&narrowed).map(|(base, own)| Open::new(own, base.free_cells())).collect();
    let mut sifted: Vec<_> =
        narrowed.into_iter().map(|possible| Sifted { possible, decisive: Vec::new() }).collect();

    let mut waves = Waves::new(bases.len());
    while waves.next(|nth, wave| {
        for (cell, digit) in std::iter::from_fn(|| open[nth].take()).take(wave.share_of(WAVE)) {
            wave.ask((cell, digit), &sifted[nth].possible).set(cell, Digits::of(digit));
        }
    }) {
        for (nth, (cell, digit), sample) in waves.answers(solver.sample(&waves.trials)) {
            match sample {
                Sample::NoSolution => sifted[nth].possible.remove(cell, Digits::of(digit)),
                Sample::Only(_) => sifted[nth].decisive.push((cell, digit)),
                Sample::Two(union) => open[nth].close(&Agreement::new(union)),
            }
        }
    }
    sifted
}
