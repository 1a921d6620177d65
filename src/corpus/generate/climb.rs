//! Puzzles of a wanted rating, by going from neighbour to neighbour towards it.
//!
//! A rating takes milliseconds, and a puzzle's resistance to trials microseconds. So a climb goes on
//! from the most resistant puzzle that has neighbours left, and rates only those that it goes on from.
//! Every step follows from rules and counts, so a seed outlives any change to the engine's search.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, HashSet};

use super::fill::random_full_grid;
use super::{Generated, Recipe, shuffled};
use crate::corpus::random::Random;
use crate::corpus::rating::{Band, Rater, Stopped};
use crate::engine::Solver;
use crate::grid::{Candidates, Cell, Grid};
use crate::logic::trial::resistance;

// These figures are part of what a seed means, so none may change.

/// The random puzzles that a climb starts from.
const STARTS: usize = 32;
/// The most sets of digits that a step tries in one group of cells.
const MOST_FILLINGS: usize = 32;

/// The steps in which a climb must beat its record of resistance, or be a miss. A low record is soon
/// reached again from a fresh start.
fn patience_at(record: i32) -> i32 {
    100 + record * record / 600
}

/// A puzzle on the way.
struct Waypoint {
    made: Generated,
    /// How many of its groups of clues have been moved. `None` until it has been rated.
    moved: Option<usize>,
}

struct Climb<'a> {
    solver: &'a Solver,
    recipe: &'a Recipe,
    groups: &'a [Vec<Cell>],
    random: Random,
    /// Where singles take each waypoint. Two puzzles that agree in that are as hard as each other.
    seen: HashSet<Candidates>,
    waypoints: Vec<Waypoint>,
    /// The promise and the index of each waypoint that has neighbours left. The oldest wins a tie.
    open: BinaryHeap<(i32, Reverse<usize>)>,
}

impl Recipe {
    /// The puzzle in the band that one attempt reaches, unless it misses.
    pub(crate) fn climb(
        &self,
        solver: &Solver,
        rater: Rater<'_>,
        band: &Band,
        index: u64,
    ) -> Result<Option<Generated>, Stopped> {
        let (groups, random) = (&self.symmetry.groups(), Random::new(self.seed, index));
        let (seen, waypoints, open) = Default::default();
        let mut climb = Climb { solver, recipe: self, groups, random, seen, waypoints, open };
        climb.start(index);
        let (mut record, mut patience) = (0, patience_at(0));
        while patience > 0
            && let Some((promise, Reverse(nth))) = climb.open.pop()
        {
            (record, patience) = if promise > record {
                (promise, patience_at(promise))
            } else {
                (record, patience - 1)
            };
            let Waypoint { made, moved } = &mut climb.waypoints[nth];
            if moved.is_some() {
                if climb.step(nth) {
                    climb.open.push((promise, Reverse(nth)));
                }
                continue;
            }
            let side = band.compare(rater, &[made.puzzle])?[0];
            let mut hits = Vec::from_iter((side == Some(Ordering::Equal)).then_some(*made));
            self.drop_other_depths(solver, &mut hits);
            if !hits.is_empty() {
                return Ok(hits.pop());
            }
            // From above the band, the way leads down, and the least resistant puzzle is the best.
            let promise = if side == Some(Ordering::Greater) { -1 - promise } else { promise };
            *moved = Some(0);
            climb.open.push((promise, Reverse(nth)));
        }
        Ok(None)
    }
}

impl Climb<'_> {
    /// Carves random grids, and leaves clues that lie apart for last, so that most of those stay.
    fn start(&mut self, index: u64) {
        let (mut found, mut carvings) = (Vec::new(), Vec::new());
        for _ in 0..STARTS {
            let (solution, mut kept) = (random_full_grid(&mut self.random), Grid::EMPTY);
            let mut order = shuffled(&solution, self.groups, &mut self.random);
            for &group in &order {
                if lies_apart(group, &kept) {
                    group.iter().for_each(|&cell| kept = kept.with(cell, solution[cell]));
                }
            }
            order.sort_by_key(|group| kept[group[0]] != 0);
            carvings.push(self.recipe.plan_carving(solution, &solution, order, &mut self.random));
            found.push(Generated { index, puzzle: solution, solution });
        }
        self.recipe.carve(self.solver, &mut found, carvings);
        self.add(found);
    }

    /// Tries a waypoint's next group of clues in other places and with other digits, and keeps what has
    /// one solution. False if it has no group left.
    fn step(&mut self, nth: usize) -> bool {
        let Waypoint { made, moved } = &mut self.waypoints[nth];
        let moved = moved.get_or_insert(0);
        let mut given = self.groups.iter().filter(|group| made.puzzle[group[0]] != 0);
        let Some(own) = given.nth(*moved) else { return false };
        *moved += 1;
        let base = own.iter().fold(made.puzzle, |grid, &cell| grid.with(cell, 0));
        let mut possible = [Candidates::from(base)];
        self.solver.apply_singles(&mut possible);
        let mut trials = Vec::new();
        for group in self.groups.iter().filter(|&group| group == own || lies_apart(group, &base)) {
            fill(base, group, &possible[0], &mut self.random, &mut trials);
        }

        let (mut found, mut carvings) = (Vec::new(), Vec::new());
        for (&puzzle, outcome) in trials.iter().zip(self.solver.only_solutions(&trials)) {
            if let Some(solution) = outcome.ok().filter(|_| puzzle != made.puzzle) {
                let order = shuffled(&puzzle, self.groups, &mut self.random);
                carvings.push(self.recipe.plan_carving(puzzle, &solution, order, &mut self.random));
                found.push(Generated { puzzle, solution, ..*made });
            }
        }
        self.recipe.carve(self.solver, &mut found, carvings);
        self.add(found);
        true
    }

    fn add(&mut self, found: Vec<Generated>) {
        let mut fixpoints: Vec<_> = found.iter().map(|made| made.puzzle.into()).collect();
        self.solver.apply_singles(&mut fixpoints);
        for (made, fixpoint) in found.into_iter().zip(&fixpoints) {
            if !self.seen.insert(*fixpoint) {
                continue;
            }
            let resistance = resistance(self.solver.backend(), fixpoint, &made.solution);
            self.open.push((resistance.into(), Reverse(self.waypoints.len())));
            self.waypoints.push(Waypoint { made, moved: None });
        }
    }
}

/// Whether no cell of a group shares both a box and a line with a clue. Clues that do start easy
/// steps, and keeping them apart makes a climb over ten times as fast.
fn lies_apart(group: &[Cell], clues: &Grid) -> bool {
    group.iter().all(|cell| {
        let (in_row, in_column) = (cell.index() / 3 * 3, cell.index() / 27 * 27 + cell.index() % 9);
        (0..3).all(|nth| clues.0[in_row + nth] == 0 && clues.0[in_column + 9 * nth] == 0)
    })
}

/// Adds `base` with each set of possible digits in a group's cells, or with some if there are many.
fn fill(
    base: Grid,
    group: &[Cell],
    possible: &Candidates,
    random: &mut Random,
    trials: &mut Vec<Grid>,
) {
    let fillings: usize = group.iter().map(|&cell| possible.get(cell).len()).product();
    for nth in 0..fillings.min(MOST_FILLINGS) {
        // Each cell's digit is a figure of this number.
        let mut number = if fillings > MOST_FILLINGS { random.below(fillings) } else { nth };
        let mut trial = base;
        for &cell in group {
            let digits = possible.get(cell);
            trial = trial.with(cell, digits.iter().nth(number % digits.len()).unwrap_or(0));
            number /= digits.len();
        }
        trials.push(trial);
    }
}
