//! The searches that make corpora, and the calls on pencil marks, each against plain brute force.

mod expand;
mod marks;
mod minimize;
mod neighbours;
mod pattern;

use ninefold::{Grid, Recipe, Solver};

fn with(grid: &Grid, cell: usize, digit: u8) -> Grid {
    let mut cells = *grid.cells();
    cells[cell] = digit;
    Grid::from_cells(cells).unwrap()
}

fn givens(grid: &Grid) -> Vec<usize> {
    (0..81).filter(|&cell| grid.cells()[cell] != 0).collect()
}

fn minimal_puzzles(seed: u64, count: u64) -> Vec<Grid> {
    Solver::new().generate(&Recipe::new(seed), 0..count).iter().map(|made| made.puzzle).collect()
}

/// Without its first so many clues.
fn thinned(grid: &Grid, clues: usize) -> Grid {
    givens(grid).into_iter().take(clues).fold(*grid, |grid, cell| with(&grid, cell, 0))
}
