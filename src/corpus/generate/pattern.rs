//! Puzzles with clues in given cells, by changing one clue at a time towards fewer solutions.
//!
//! Cutting the pattern out of random grids would do for 30 cells, but hardly ever for 24. Every
//! step here depends on counts alone, so a seed outlives any change to the engine's search.

use super::fill::random_full_grid;
use crate::corpus::random::Random;
use crate::engine::Solver;
use crate::grid::{CELLS, Cell, Digits, Grid};

// These figures are part of what a seed means, so none may change.

/// An attempt starts with at least this many clues, which leave few enough solutions to count.
const FIRST_CLUES: usize = 26;
/// A prop goes once there are no more solutions than this.
const FEW_SOLUTIONS: u64 = 8;
/// The solutions that an attempt may count before it is a miss.
const BUDGET: u64 = 400_000;
/// No count goes further.
const MOST_SOLUTIONS: u64 = 4096;
/// What a trial costs before its first solution, in solutions.
const TRIAL_COST: u64 = 16;

/// One attempt: a grid that always has a solution, on its way to having only one.
pub(super) struct Seeker {
    random: Random,
    grid: Grid,
    cells: Vec<Cell>,
    /// Clues outside the pattern. They keep the counts small, and go one by one.
    props: Vec<Cell>,
    /// `None` until the grid has been counted.
    solutions: Option<u64>,
    budget: u64,
}

impl Seeker {
    pub fn new(pattern: &[bool; CELLS], mut random: Random) -> Self {
        let mut grid = random_full_grid(&mut random);
        let (cells, mut props): (Vec<_>, Vec<_>) =
            Cell::all().partition(|cell| pattern[cell.index()]);
        random.shuffle(&mut props);
        for cell in props.split_off(FIRST_CLUES.saturating_sub(cells.len())) {
            grid = grid.with(cell, 0);
        }
        let budget = if cells.is_empty() { 0 } else { BUDGET };
        Self { random, grid, cells, props, solutions: None, budget }
    }

    /// The puzzle, if it has been found.
    pub fn puzzle(&self) -> Option<Grid> {
        (self.solutions == Some(1) && self.props.is_empty()).then_some(self.grid)
    }

    fn is_seeking(&self) -> bool {
        self.budget > 0 && self.puzzle().is_none()
    }

    /// Adds the grids that the next step may go to, and gives the count that one must stay under.
    fn propose(&mut self, trials: &mut Vec<Grid>) -> u64 {
        if self.solutions.is_some_and(|solutions| solutions <= FEW_SOLUTIONS)
            && let Some(prop) = self.props.pop()
        {
            (self.grid, self.solutions) = (self.grid.with(prop, 0), None);
        }
        let Some(solutions) = self.solutions else {
            trials.push(self.grid);
            return MOST_SOLUTIONS;
        };
        let cell = self.cells[self.random.below(self.cells.len())];
        let taken = cell.units().map(|unit| unit.union(|peer| Digits::of(self.grid[peer])));
        let others = Digits::ALL - (taken[0] | taken[1] | taken[2]);
        trials.extend(others.iter().map(|digit| self.grid.with(cell, digit)));
        // A step to k times the solutions is allowed once in k cubed, which leads out of hollows.
        const SCALE: usize = 1024;
        let draw = (0..3).fold(0, |highest, _| self.random.below(SCALE).max(highest));
        (solutions * SCALE as u64 / (draw as u64 + 1) + 1).min(MOST_SOLUTIONS)
    }

    /// Goes to the first of the trials with the fewest solutions, if it is under the limit.
    fn step(&mut self, trials: &[Grid], counts: &[u64], limit: u64) {
        let cost = TRIAL_COST * (trials.len() as u64).max(1) + counts.iter().sum::<u64>();
        self.budget = self.budget.saturating_sub(cost);
        let solvable = counts.iter().zip(trials).filter(|&(&count, _)| count > 0);
        // Among grids with too many solutions to count, any step is as good as another.
        let is_lost = self.solutions.is_none_or(|solutions| solutions == MOST_SOLUTIONS);
        if let Some((&count, &grid)) = solvable.min_by_key(|&(&count, _)| count)
            && (count < limit || is_lost)
        {
            (self.grid, self.solutions) = (grid, Some(count));
        }
    }
}

/// Takes each seeker to its puzzle, or to the end of its budget: a step of each in every wave.
pub(super) fn seek(solver: &Solver, seekers: &mut [Seeker]) {
    let mut open: Vec<_> = seekers.iter_mut().collect();
    let (mut trials, mut limits, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        open.retain(|seeker| seeker.is_seeking());
        if open.is_empty() {
            return;
        }
        for seeker in &mut open {
            let (first, limit) = (trials.len(), seeker.propose(&mut trials));
            limits.resize(trials.len(), limit);
            steps.push((first..trials.len(), limit));
        }
        let counts = solver.count_each(&trials, &limits);
        for (seeker, (own, limit)) in open.iter_mut().zip(steps.drain(..)) {
            seeker.step(&trials[own.clone()], &counts[own], limit);
        }
        trials.clear();
        limits.clear();
    }
}
