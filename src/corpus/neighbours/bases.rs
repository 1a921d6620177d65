//! The grids that a search adds its last clues to.

use std::iter::once;

use crate::grid::{Cell, Grid};

/// A grid that lacks some clues.
#[derive(Clone, Copy, Debug)]
pub(super) struct Base {
    pub grid: Grid,
    /// Clues are added in reading order, so that each set comes up once: none before this cell.
    first_free: usize,
}

impl Base {
    /// The cells that may take a clue.
    pub fn free_cells(self) -> impl Iterator<Item = Cell> {
        Cell::all().skip(self.first_free).filter(move |&cell| self.grid[cell] == 0)
    }

    /// With every choice of so many more clues that clash with none.
    pub fn extended(self, clues: u8) -> Box<dyn Iterator<Item = Self> + Send> {
        let Some(later_clues) = clues.checked_sub(1) else { return Box::new(once(self)) };
        let candidates = self.grid.candidates();
        Box::new(self.free_cells().flat_map(move |cell| {
            candidates.digits(cell).flat_map(move |digit| {
                let grid = self.grid.with(cell, digit);
                Self { grid, first_free: cell.index() + 1 }.extended(later_clues)
            })
        }))
    }
}

/// A puzzle without each choice of so many clues, and the share of the choices made so far.
pub(super) struct Removals {
    puzzle: Grid,
    givens: Vec<Cell>,
    /// Ascending indices of givens. `None` after the last choice.
    next: Option<Vec<usize>>,
    made: f64,
    choices: f64,
}

impl Removals {
    pub fn new(puzzle: Grid, clues: usize) -> Self {
        let givens: Vec<_> = puzzle.givens().collect();
        let choices = (0..clues).fold(1.0, |choices, nth| {
            choices * givens.len().saturating_sub(nth) as f64 / (nth + 1) as f64
        });
        let next = (clues <= givens.len()).then(|| (0..clues).collect());
        Self { puzzle, givens, next, made: 0.0, choices }
    }
}

impl Iterator for Removals {
    type Item = (Base, f64);

    fn next(&mut self) -> Option<Self::Item> {
        let chosen = self.next.as_mut()?;
        let grid = chosen.iter().fold(self.puzzle, |grid, &nth| grid.with(self.givens[nth], 0));
        let kept = self.givens.len() - chosen.len();
        match (0..chosen.len()).rfind(|&place| chosen[place] < kept + place) {
            Some(place) => {
                let following = chosen[place] + 1..;
                chosen[place..].iter_mut().zip(following).for_each(|(slot, nth)| *slot = nth);
            }
            None => self.next = None,
        }
        self.made += 1.0;
        Some((Base { grid, first_free: 0 }, self.made / self.choices))
    }
}
