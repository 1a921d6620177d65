use ninefold::{Grid, Recipe, Solver};

use super::minimal_puzzles;
use crate::reference;
use crate::samples::solvers;

fn pattern_of(grid: &Grid) -> [bool; 81] {
    grid.cells().map(|digit| digit != 0)
}

#[test]
fn a_puzzle_has_exactly_the_pattern_and_one_solution() {
    for model in minimal_puzzles(35, 3) {
        let pattern = pattern_of(&model);
        let made = Solver::new().generate(&Recipe::new(1).with_pattern(Some(pattern)), 0..3);
        assert!(!made.is_empty());
        for made in made {
            assert_eq!(pattern_of(&made.puzzle), pattern);
            assert_eq!(reference::solutions(*made.puzzle.cells(), 2), [*made.solution.cells()]);
        }
    }
}

#[test]
fn an_attempt_depends_on_its_index_alone() {
    let pattern = std::array::from_fn(|cell| cell % 7 < 2 || cell % 20 == 3);
    let recipe = Recipe::new(2).with_pattern(Some(pattern));
    let alone: Vec<_> =
        (0..4).flat_map(|index| Solver::new().generate(&recipe, index..index + 1)).collect();
    assert!(alone.len() > 1);
    assert!(solvers().all(|solver| solver.generate(&recipe, 0..4) == alone));
}

#[test]
fn every_attempt_misses_a_pattern_that_has_no_puzzle() {
    for pattern in [[false; 81], std::array::from_fn(|cell| cell >= 18)] {
        assert_eq!(Solver::new().generate(&Recipe::new(0).with_pattern(Some(pattern)), 0..1), []);
    }
}
