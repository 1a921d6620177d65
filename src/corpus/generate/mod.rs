//! Making puzzles: a random full grid, then its clues removed in a random order.

mod fill;
mod symmetry;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};

use self::fill::random_full_grid;
pub(crate) use self::symmetry::Symmetry;
use super::carve::{Carving, carve};
use super::depth::depths;
use super::{PUZZLES_AT_ONCE, Random};
use crate::engine::Solver;
use crate::grid::{CELLS, Cell, Grid};

/// What to generate. Every puzzle has exactly one solution.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    /// Stop removing clues at a random number in this range, rather than when none can go.
    pub clues: Option<RangeInclusive<u8>>,
    pub symmetry: Symmetry,
    /// Keep only the puzzles whose depth is in this range.
    pub depth: Option<RangeInclusive<u32>>,
    /// Remove nothing, so that each puzzle is its own solution. Only the seed applies then.
    pub full_grids: bool,
}

/// An attempt that met its recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Generated {
    pub index: u64,
    pub puzzle: Grid,
    pub solution: Grid,
}

impl Recipe {
    /// Makes one attempt for each index, and gives those that meet the recipe, in order.
    ///
    /// An attempt depends on the recipe and its index alone.
    pub fn attempts(&self, solver: &Solver, indices: Range<u64>) -> Vec<Generated> {
        let starts = indices.clone().step_by(PUZZLES_AT_ONCE);
        let chunks = starts.map(|start| start..start.saturating_add(PUZZLES_AT_ONCE as u64));
        chunks
            .flat_map(|chunk| {
                self.attempt_together(solver, chunk.start..chunk.end.min(indices.end))
            })
            .collect()
    }

    fn attempt_together(&self, solver: &Solver, indices: Range<u64>) -> Vec<Generated> {
        let groups = self.symmetry.groups();
        let (mut attempts, mut carvings) = (Vec::new(), Vec::new());
        for index in indices {
            let mut random = Random::new(self.seed, index);
            let solution = random_full_grid(&mut random);
            attempts.push(Generated { index, puzzle: solution, solution });
            if !self.full_grids {
                carvings.push(self.plan_carving(solution, &groups, &mut random));
            }
        }
        if !self.full_grids {
            carve(solver, &mut carvings);
            for (attempt, carving) in attempts.iter_mut().zip(carvings) {
                attempt.puzzle = carving.puzzle();
            }
            self.drop_misses(solver, &mut attempts);
        }
        attempts
    }

    fn plan_carving<'a>(
        &self,
        solution: Grid,
        groups: &'a [Vec<Cell>],
        random: &mut Random,
    ) -> Carving<'a> {
        let mut order: Vec<_> = groups.iter().map(Vec::as_slice).collect();
        random.shuffle(&mut order);
        let carving = Carving::new(solution, order);
        let Some(clues) = &self.clues else { return carving };
        let (fewest, most) = (usize::from(*clues.start()), usize::from(*clues.end()).min(CELLS));
        carving.stopping_at(fewest + random.below(most.saturating_sub(fewest) + 1), fewest)
    }

    fn drop_misses(&self, solver: &Solver, attempts: &mut Vec<Generated>) {
        if let Some(clues) = &self.clues {
            attempts.retain(|attempt| clues.contains(&(attempt.puzzle.clues() as u8)));
        }
        if let Some(wanted) = &self.depth {
            let (puzzles, solutions): (Vec<_>, Vec<_>) =
                attempts.iter().map(|attempt| (attempt.puzzle, attempt.solution)).unzip();
            let mut depths = depths(solver, &puzzles, &solutions).into_iter();
            attempts.retain(|_| depths.next().is_some_and(|depth| wanted.contains(&depth)));
        }
    }
}
