//! Counting solutions without visiting them.
//!
//! A box *splits* the nine digits among its three columns, and likewise among its rows. A *way* of a
//! stack is a split for each of its boxes, such that no column gets a digit twice:
//!
//! ```text
//!                first stack     second stack    third stack
//!    band 0    | 147 258 369 |  |      y      |  |      z      |  ->  fillings[0][y][z]
//!    band 1    | 258 369 147 |  |             |  |             |  ->  fillings[1][ ][ ]
//!    band 2    | 369 147 258 |  |             |  |             |  ->  fillings[2][ ][ ]
//! ```
//!
//! Once each stack has a way, every column is complete whatever the bands do. So the bands are
//! independent, and the count is a sum, over all triples of ways, of the product of the three
//! bands' numbers of fillings. `ways` lists the ways, `plan` chooses the cheapest order for that
//! sum, `fits` says which splits can fill a box, and `sum` adds up.

mod fits;
mod plan;
mod splits;
mod sum;
#[cfg(test)]
mod tests;
mod twins;
mod ways;

use std::array::from_fn;
use std::ops::Range;

use self::fits::Fits;
use self::plan::Plan;
use self::splits::{Chute, Splits};
use self::sum::Sum;
use self::ways::Ways;
use super::backend::{Backend, Portable};
use super::vector::Processor;
use crate::cancel::{Cancelled, Poll};
use crate::grid::Candidates;

/// The first step towards a [`Census`], which takes microseconds and tells what the rest will take.
pub(crate) struct Survey {
    backend: Backend,
    puzzle: Candidates,
    splits: [[Splits; 3]; Chute::COUNT],
}

impl Survey {
    /// Any puzzle will do, but the fewer candidates it has left, the less work it is.
    pub fn new(backend: Backend, puzzle: &Candidates) -> Self {
        struct List<'a>(&'a Candidates);

        impl Portable for List<'_> {
            type Output = [[Splits; 3]; Chute::COUNT];

            #[inline(always)]
            fn run<S: Processor>(self, _: S) -> Self::Output {
                let mut all = Self::Output::default();
                for (chute, splits) in Chute::all().zip(&mut all) {
                    for (nth, splits) in splits.iter_mut().enumerate() {
                        *splits = Splits::within(chute.triads(self.0, nth));
                    }
                }
                all
            }
        }

        Self { backend, puzzle: *puzzle, splits: backend.run(List(puzzle)) }
    }

    /// The cycles that [`Survey::census`] will take, roughly.
    pub fn cost(&self) -> f64 {
        let pairs = |nth: usize| {
            self.splits[nth / 3][nth % 3].len() * self.splits[3 + nth % 3][nth / 3].len()
        };
        60_000.0 + 0.75 * (0..9).map(pairs).sum::<usize>() as f64
    }

    pub fn census(&self) -> Census {
        self.backend.run(self)
    }
}

impl Portable for &Survey {
    type Output = Census;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Census {
        let mut ways: [Ways; Chute::COUNT] = Default::default();
        for ((chute, splits), ways) in Chute::all().zip(&self.splits).zip(&mut ways) {
            *ways = Ways::of(simd, splits, chute.equal_lines(&self.puzzle));
        }
        let plan = Plan::cheapest(&self.puzzle, &ways);
        let mut fits: [[Fits; 3]; 3] = Default::default();
        for (band, fits) in plan.bands.into_iter().zip(&mut fits) {
            for (stack, fits) in plan.stacks.into_iter().zip(fits) {
                let rows = &ways[band.index()].splits[stack.nth()];
                let columns = &ways[stack.index()].splits[band.nth()];
                *fits = Fits::new(simd, band.square(&self.puzzle, stack.nth()), rows, columns);
            }
        }
        Census { backend: self.backend, ways, plan, fits }
    }
}

/// All that is needed to count a puzzle, in parts that any thread can add up.
pub(crate) struct Census {
    backend: Backend,
    ways: [Ways; Chute::COUNT],
    plan: Plan,
    /// By band and by stack, in the plan's order.
    fits: [[Fits; 3]; 3],
}

impl Census {
    pub fn parts(&self) -> usize {
        self.plan.firsts.len()
    }

    /// The cycles that all the parts will take, roughly.
    pub fn cost(&self) -> f64 {
        self.plan.cost
    }

    /// What the count would be if the boxes were independent. For a sparse grid that is close.
    pub fn estimate(&self) -> f64 {
        let ways = self.ways.iter().map(|ways| ways.list.len() as f64 * f64::from(ways.weight));
        ways.chain(self.fits.as_flattened().iter().map(Fits::share)).product()
    }

    /// The solutions in some of the parts. It may stop once it has found `limit`.
    pub fn count(
        &self,
        parts: Range<usize>,
        limit: u128,
        poll: Poll<'_>,
    ) -> Result<u128, Cancelled> {
        self.backend.run(Sum {
            bands: from_fn(|nth| &self.ways[self.plan.bands[nth].index()]),
            stacks: from_fn(|nth| &self.ways[self.plan.stacks[nth].index()]),
            places: self.plan.stacks.map(Chute::nth),
            fits: &self.fits,
            firsts: &self.plan.firsts[parts],
            limit,
            poll,
        })
    }
}
