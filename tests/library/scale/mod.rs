//! Ratings on the scale of Sudoku Explainer, by trial and error, and by guesses.

mod ratings;
mod steps;
mod trials;

use ninefold::{Candidates, Grid, Rater, Recipe, SeScore, Solver};

use crate::samples::Random;

fn rater() -> Rater<'static> {
    Rater::new(Solver::new())
}

/// The first puzzle of each rating from `generate --seed 12`, with what Sudoku Explainer gave it.
fn rated() -> (Vec<Grid>, Vec<SeScore>) {
    let rows = include_str!("rated.txt").lines().map(|line| line.split_once(' ').unwrap());
    rows.map(|(puzzle, score)| (puzzle.parse::<Grid>().unwrap(), score.parse::<SeScore>().unwrap()))
        .unzip()
}

fn generated(seed: u64, count: u64) -> Vec<Grid> {
    Solver::new().generate(&Recipe::new(seed), 0..count).iter().map(|made| made.puzzle).collect()
}

/// A solution with random marks added while it stays the only one. Many tries make it very hard.
fn pencil_marks(seed: u64, tries: usize) -> Candidates {
    let mut random = Random::new(seed);
    let mut puzzle = Candidates::from(Grid::from_cells(random.full_grid()).unwrap());
    for _ in 0..tries {
        let mut masks = *puzzle.masks();
        masks[random.below(81)] |= 1 << random.below(9);
        let wider = Candidates::from_masks(masks).unwrap();
        if Solver::new().of().count_batch(&[wider], 2) == [1] {
            puzzle = wider;
        }
    }
    puzzle
}
