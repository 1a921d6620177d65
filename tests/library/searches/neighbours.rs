use std::collections::BTreeSet;

use ninefold::{Grid, Neighbourhood, Solver};

use super::{givens, minimal_puzzles, thinned, with};
use crate::reference;
use crate::samples::{Random, solvers};

/// Makes every grid that many clues away, and counts the solutions of each afresh.
fn brute_force(puzzle: &Grid, off: u8, on: u8) -> BTreeSet<Grid> {
    let remove = |grid: Grid| givens(&grid).into_iter().map(move |cell| with(&grid, cell, 0));
    let add = |grid: Grid| {
        (0..81).filter(move |&cell| grid.cells()[cell] == 0).flat_map(move |cell| {
            let digits = reference::options(grid.cells(), cell).into_iter();
            digits.map(move |digit| with(&grid, cell, digit))
        })
    };
    let mut grids = BTreeSet::from([*puzzle]);
    (0..off).for_each(|_| grids = grids.iter().copied().flat_map(remove).collect());
    (0..on).for_each(|_| grids = grids.iter().copied().flat_map(add).collect());
    let grids = Vec::from_iter(grids);
    let counts = Solver::new().count_batch(&grids, 2);
    grids.into_iter().zip(counts).filter(|&(_, count)| count == 1).map(|(grid, _)| grid).collect()
}

fn search(solver: Solver, nearby: Neighbourhood, puzzle: &Grid) -> Vec<Grid> {
    let found = nearby.jobs(puzzle).flat_map(|job| solver.neighbours(&job));
    found.map(|neighbour| neighbour.puzzle).collect()
}

#[track_caller]
fn assert_agrees(puzzle: &Grid, off: u8, on: u8) {
    let found = search(Solver::new(), Neighbourhood::new(off, on).unwrap(), puzzle);
    assert!(!found.is_empty());
    assert!(BTreeSet::from_iter(found) == brute_force(puzzle, off, on), "{puzzle} -{off}+{on}");
}

/// A full grid without some of its digits, which can then be exchanged.
fn without_digits(seed: u64, digits: u8) -> Grid {
    let cells = Random::new(seed).full_grid();
    Grid::from_cells(cells.map(|digit| if digit > digits { digit } else { 0 })).unwrap()
}

#[test]
fn one_clue_on_agrees_with_brute_force() {
    let puzzles = minimal_puzzles(36, 3);
    puzzles.iter().for_each(|puzzle| assert_agrees(puzzle, 1, 1));
    assert_agrees(&thinned(&puzzles[0], 1), 0, 1);
}

#[test]
fn two_clues_on_agree_with_brute_force() {
    minimal_puzzles(37, 2).iter().for_each(|puzzle| assert_agrees(&thinned(puzzle, 2), 0, 2));
    assert_agrees(&without_digits(37, 2), 1, 2);
}

#[test]
fn three_clues_on_agree_with_brute_force() {
    assert_agrees(&without_digits(38, 2), 0, 3);
}

#[test]
fn several_clues_off_agree_with_brute_force() {
    let puzzle = minimal_puzzles(39, 1)[0];
    let solution = Solver::new().solve(&puzzle).unwrap();
    let padded = (0..6).fold(puzzle, |grid, cell| with(&grid, cell, solution.cells()[cell]));
    (0..=3).for_each(|off| assert_agrees(&padded, off, 0));
}

#[test]
fn minimal_neighbours_are_those_that_need_every_clue() {
    let (puzzle, nearby) = (minimal_puzzles(40, 1)[0], Neighbourhood::new(1, 1).unwrap());
    let all = search(Solver::new(), nearby, &puzzle);
    let mut expected = all.clone();
    expected.retain(|grid| brute_force(grid, 1, 0).is_empty());
    assert!(!expected.is_empty() && expected.len() < all.len());
    assert!(solvers().all(|solver| search(solver, nearby.with_minimal(true), &puzzle) == expected));
}

#[test]
fn a_grid_that_repeats_a_digit_can_be_mended() {
    let puzzle = minimal_puzzles(41, 1)[0];
    let [first, second, ..] = givens(&puzzle)[..] else { unreachable!() };
    let broken = with(&puzzle, first, puzzle.cells()[second]);
    assert!(broken.duplicates().next().is_some());
    assert_agrees(&broken, 1, 1);
}

#[test]
fn a_search_that_can_find_nothing_has_no_jobs() {
    let full = Grid::from_cells(Random::new(42).full_grid()).unwrap();
    assert_eq!(Neighbourhood::new(6, 6).unwrap().jobs(&Grid::EMPTY).count(), 0);
    assert_eq!(Neighbourhood::new(5, 6).unwrap().jobs(&full).count(), 0);
    assert_eq!(Neighbourhood::new(1, 7), None);
}

#[test]
fn progress_rises_to_one() {
    let jobs = Neighbourhood::new(2, 2).unwrap().jobs(&minimal_puzzles(43, 1)[0]);
    let progress: Vec<_> = jobs.map(|job| job.progress()).collect();
    assert!(progress.is_sorted() && progress[0] < 0.01 && progress.last() == Some(&1.0));
}
