//! Scores, classes and splits.

use ninefold::{ClassBy, Grid, Isomorphism, Recipe, Score, Solver, Split};

use crate::samples::Random;

#[test]
fn conflicts_are_the_duplicates() {
    let mut random = Random::new(1);
    for _ in 0..100 {
        let grid = Grid::from_cells([(); 81].map(|()| random.below(10) as u8)).unwrap();
        let conflicts = Score::new(&Grid::EMPTY, &grid, None).conflicts;
        assert_eq!(usize::from(conflicts), grid.duplicates().count());
    }
}

#[test]
fn puzzles_of_one_solution_share_a_class_only_by_solution() {
    let solver = Solver::new();
    let made = solver.generate(&Recipe::new(1), 0..1)[0];
    let kin = [made.puzzle, Isomorphism::seeded(1, 2).transform(&made.solution), Grid::EMPTY];
    let [puzzles, solutions] =
        [ClassBy::Puzzle, ClassBy::Solution].map(|by| solver.classes(&kin, by));
    assert_ne!(puzzles[0], puzzles[1]);
    assert_eq!(solutions, [puzzles[1], puzzles[1], Ok(Grid::EMPTY)]);
}

#[test]
fn parts_have_their_fractions_and_never_change() {
    let grid = |n: u32| format!("{n:081}").parse::<Grid>().unwrap();
    let (split, mut sizes) = (Split::new(&[0.7, 0.2, 0.1], 5).unwrap(), [0_i32; 3]);
    (0..10_000).for_each(|n| sizes[split.part_of(&grid(n))] += 1);
    assert!(sizes.iter().zip([7000, 2000, 1000]).all(|(size, due)| (size - due).abs() < 150));
    assert_eq!(sizes, [6981, 2010, 1009]);
    for fractions in [&[][..], &[0.5, 0.6], &[1.5, -0.5], &[1.0, 0.0], &[f64::NAN]] {
        assert_eq!(Split::new(fractions, 0), None);
    }
}
