//! Seeded random grids, made without the engine.

use ninefold::{Backend, Grid, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::reference::{self, Cells};

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Writes a digit that clashes with nothing into a random cell, if there is one.
    fn add_clue(&mut self, cells: &mut Cells) {
        let cell = self.below(81);
        let options = reference::options(cells, cell);
        if !options.is_empty() {
            cells[cell] = options[self.below(options.len())];
        }
    }

    pub fn full_grid(&mut self) -> Cells {
        let mut cells = [0; 81];
        (0..6).for_each(|_| self.add_clue(&mut cells));
        reference::solutions(cells, 1).pop().unwrap_or_else(|| self.full_grid())
    }

    /// A grid with no, one or many solutions; now and then it is full, or repeats a digit.
    pub fn grid(&mut self) -> Grid {
        let mut cells = self.full_grid();
        let blanks = [0, 30, 55, 65, 75, 85][self.below(6)];
        (0..blanks).for_each(|_| cells[self.below(81)] = 0);
        match self.below(6) {
            0 => cells[self.below(81)] = 1 + self.below(9) as u8,
            1 | 2 => (0..3).for_each(|_| self.add_clue(&mut cells)),
            _ => {}
        }
        Grid::from_cells(cells).unwrap()
    }

    pub fn grids(&mut self, count: usize) -> Vec<Grid> {
        (0..count).map(|_| self.grid()).collect()
    }
}

/// A solver for each back end that runs here, named in the test's output.
pub fn solvers() -> impl Iterator<Item = Solver> {
    Backend::supported().map(|backend| {
        println!("back end: {backend}");
        Solver::new().with_backend(backend).unwrap()
    })
}
