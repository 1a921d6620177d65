//! The changes that turn a puzzle into the same puzzle in disguise.

use std::{array, slice};

use super::random::Random;
use crate::grid::{CELLS, Candidates, Grid, Puzzle, Puzzles};

/// One of the 2 x 6^8 x 9! ways to move a grid's cells and rename its digits within the rules.
#[derive(Clone, Copy, Debug)]
pub struct Isomorphism {
    /// The cell that each cell is taken from.
    sources: [u8; CELLS],
    /// What each digit becomes. A blank stays blank.
    digits: [u8; 10],
}

impl Isomorphism {
    /// Draws uniformly from all of them. The same `seed` and `index` give the same one, on any
    /// machine and in any release.
    pub fn seeded(seed: u64, index: u64) -> Self {
        Self::random(&mut Random::new(seed, index))
    }

    pub(crate) fn random(random: &mut Random) -> Self {
        let (rows, columns) = (line_order(random), line_order(random));
        let (row_step, column_step) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let mut digits = array::from_fn(|digit| digit as u8);
        random.shuffle(&mut digits[1..]);
        let sources =
            array::from_fn(|cell| rows[cell / 9] * row_step + columns[cell % 9] * column_step);
        Self { sources, digits }
    }

    /// The puzzle in this disguise. A puzzle and its solution stay a pair under the same one.
    pub fn transform<P: Puzzle>(&self, puzzle: &P) -> P {
        match P::all(slice::from_ref(puzzle)) {
            Puzzles::Givens(grids) => self.transform_grid(&grids[0]).into(),
            Puzzles::Candidates(marks) => P::from_marks(self.transform_marks(&marks[0])),
        }
    }

    fn transform_grid(&self, grid: &Grid) -> Grid {
        Grid(self.sources.map(|source| self.digits[usize::from(grid.0[usize::from(source)])]))
    }

    fn transform_marks(&self, marks: &Candidates) -> Candidates {
        let rename = |mask: u16| {
            (1..=9).map(|digit| (mask >> (digit - 1) & 1) << (self.digits[digit] - 1)).sum()
        };
        Candidates(self.sources.map(|source| rename(marks.0[usize::from(source)])))
    }
}

/// A random order of nine rows or columns that keeps each band or stack together.
fn line_order(random: &mut Random) -> [u8; 9] {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| random.shuffle(band));
    array::from_fn(|line| bands[line / 3][line % 3])
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Solver;

    fn isomorphisms(count: u64) -> impl Iterator<Item = Isomorphism> {
        (0..count).map(|index| Isomorphism::random(&mut Random::new(5, index)))
    }

    #[test]
    fn a_puzzle_keeps_its_class_and_its_solution() {
        let line =
            "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
        let puzzle: Grid = line.parse().unwrap();
        let solution = Solver::new().solve(&puzzle).unwrap();
        for isomorphism in isomorphisms(50) {
            let isomorph = isomorphism.transform(&puzzle);
            assert_ne!(isomorph, puzzle);
            assert_eq!(isomorph.canonical(), puzzle.canonical());
            assert_eq!(Solver::new().solve(&isomorph), Ok(isomorphism.transform(&solution)));
        }
    }

    #[test]
    fn two_clues_reach_every_place_and_name_about_as_often() {
        let pair: Grid = format!("12{}", ".".repeat(79)).parse().unwrap();
        let (mut places, mut names) = (HashMap::new(), HashMap::new());
        for isomorphism in isomorphisms(64_800) {
            let moved = isomorphism.transform(&pair);
            let cells: Vec<_> = moved.givens().collect();
            *names.entry([moved[cells[0]], moved[cells[1]]]).or_insert(0) += 1;
            *places.entry(cells).or_insert(0) += 1;
        }
        // Each of the 54 triads, across or down, holds three pairs of cells.
        assert_eq!((places.len(), names.len()), (54 * 3, 9 * 8));
        assert!(places.values().all(|times| (320..480).contains(times)));
        assert!(names.values().all(|times| (780..1020).contains(times)));
    }
}
