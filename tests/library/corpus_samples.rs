//! Seeded puzzles with one solution, and isomorphs made without the library.

use std::array;
use std::sync::LazyLock;

use ninefold::{Grid, Solver};

use crate::samples::Random;

/// Minimal puzzles, from those that naked singles solve to those that need guesses.
pub static PUZZLES: LazyLock<Vec<Grid>> = LazyLock::new(|| {
    let mut random = Random::new(21);
    let solutions: Vec<_> =
        (0..50).map(|_| Grid::from_cells(random.full_grid()).unwrap()).collect();
    let thinned = solutions.iter().cycle().take(1500).map(|solution| {
        let isomorph = random.isomorph(solution);
        (0..45).fold(isomorph, |grid, _| with(&grid, random.below(81), 0))
    });
    Solver::new().minimize_batch(&thinned.collect::<Vec<_>>()).into_iter().flatten().collect()
});

pub fn with(grid: &Grid, cell: usize, digit: u8) -> Grid {
    let mut cells = *grid.cells();
    cells[cell] = digit;
    Grid::from_cells(cells).unwrap()
}

pub fn givens(grid: &Grid) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| grid.cells()[cell] != 0)
}

impl Random {
    fn permutation<const N: usize>(&mut self) -> [usize; N] {
        let mut items = array::from_fn(|nth| nth);
        (1..N).for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }

    fn line_order(&mut self) -> [usize; 9] {
        let bands =
            self.permutation::<3>().map(|band| self.permutation::<3>().map(|n| 3 * band + n));
        array::from_fn(|line| bands[line / 3][line % 3])
    }

    pub fn isomorph(&mut self, grid: &Grid) -> Grid {
        let (rows, columns, digits) =
            (self.line_order(), self.line_order(), self.permutation::<9>());
        let (row_step, column_step) = [(9, 1), (1, 9)][self.below(2)];
        let cells = array::from_fn(|cell| {
            match grid.cells()[rows[cell / 9] * row_step + columns[cell % 9] * column_step] {
                0 => 0,
                digit => digits[usize::from(digit) - 1] as u8 + 1,
            }
        });
        Grid::from_cells(cells).unwrap()
    }
}
