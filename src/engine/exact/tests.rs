//! The sum by itself, whatever its cost, against the search.

use super::Survey;
use crate::corpus::{Isomorphism, Random};
use crate::engine::count::search;
use crate::engine::search::Goal;
use crate::engine::{Backend, Solver};
use crate::grid::{Candidates, Cell, Digits, Grid, Puzzles};

fn sum_on(backend: Backend, puzzle: &Candidates) -> u128 {
    let census = Survey::new(backend, puzzle).census();
    census.count(0..census.parts(), u128::MAX, &|| Ok(())).unwrap()
}

fn sum(puzzle: &Candidates) -> u128 {
    sum_on(Backend::best(), puzzle)
}

fn searched(puzzle: Candidates) -> u128 {
    let findings = search(Backend::best(), Puzzles::Candidates(&[puzzle]), Goal::Count(u64::MAX));
    findings[0].solutions.into()
}

/// A full grid, and its cells in a random order.
fn start(random: &mut Random) -> (Grid, Vec<Cell>) {
    let full = Solver::new().solve(&Grid::EMPTY).unwrap();
    let mut cells: Vec<_> = Cell::all().collect();
    random.shuffle(&mut cells);
    (Isomorphism::seeded(1, random.below(1000) as u64).transform(&full), cells)
}

fn with_clues(clues: usize, random: &mut Random) -> Grid {
    let (full, cells) = start(random);
    cells[clues..].iter().fold(full, |grid, &cell| grid.with(cell, 0))
}

#[test]
fn the_sum_agrees_with_the_search_on_grids_and_on_every_back_end() {
    let mut counts = Vec::new();
    for index in 0..120 {
        let random = &mut Random::new(1, index);
        let mut grid = with_clues(22 + random.below(14), random);
        if index % 3 == 0 {
            grid = grid.with(Cell::at(random.below(81)), 1 + random.below(9) as u8);
        }
        let puzzle = grid.candidates();
        let expected = searched(grid.into());
        for backend in Backend::supported() {
            assert_eq!(sum_on(backend, &puzzle), expected, "{grid} on {backend}");
        }
        counts.push(expected);
    }
    assert!(counts.contains(&0) && counts.iter().any(|&count| count > 10_000), "{counts:?}");
}

#[test]
fn the_sum_agrees_with_the_search_on_pencil_marks() {
    for index in 0..60 {
        let random = &mut Random::new(2, index);
        let (full, cells) = start(random);
        let mut marks = Candidates::from(full);
        for &cell in &cells[8..] {
            let others = (0..4).fold(Digits::NONE, |set, _| set | Digits(1 << random.below(9)));
            marks.set(cell, marks.get(cell) | others);
        }
        assert_eq!(sum(&marks), searched(marks), "{marks}");
    }
}

#[test]
fn lines_that_can_be_swapped_are_counted_in_every_order() {
    let (full, _) = start(&mut Random::new(3, 0));
    for (rows, columns) in [(0..2, 0..0), (3..6, 0..0), (0..0, 6..9), (1..3, 3..5), (0..3, 4..6)] {
        let is_blank = |cell: &Cell| {
            rows.contains(&(cell.index() / 9)) || columns.contains(&(cell.index() % 9))
        };
        let grid = Cell::all().filter(is_blank).fold(full, |grid, cell| grid.with(cell, 0));
        assert_eq!(sum(&grid.into()), searched(grid.into()), "{grid}");
    }
}

#[test]
fn isomorphs_have_the_same_count() {
    for index in 0..6 {
        let grid = with_clues(15, &mut Random::new(4, index));
        let count = sum(&grid.candidates());
        for seed in 0..3 {
            assert_eq!(sum(&Isomorphism::seeded(seed, index).transform(&grid).candidates()), count);
        }
    }
}

#[test]
fn a_count_is_the_sum_over_the_digits_of_a_cell() {
    // With four digits in no clue, these counts are large enough for twins to be looked for.
    let few_digits =
        "1....2......3....4..5.......2....1......5....4......3....1....5.3...........4.2..";
    let sparse = (0..3).map(|index| with_clues(15, &mut Random::new(5, index)));
    for grid in sparse.chain([few_digits.replacen('1', ".", 3).parse().unwrap()]) {
        let marks = grid.candidates();
        let cell = Cell::all().find(|&cell| marks.get(cell).len() > 5).unwrap();
        let parts = marks.digits(cell).map(|digit| sum(&grid.with(cell, digit).candidates()));
        assert_eq!(parts.sum::<u128>(), sum(&marks), "{grid}");
    }
}

#[test]
fn a_cell_with_no_candidate_leaves_nothing() {
    let mut marks = with_clues(20, &mut Random::new(6, 0)).candidates();
    marks.set(Cell::at(40), Digits::NONE);
    assert_eq!([sum(&marks), sum(&Candidates::NONE)], [0, 0]);
}

/// Breeds the grid whose sum is predicted to take longest, and prints it. That takes some minutes:
/// `cargo test --release --lib -- --ignored --nocapture no_grid`.
#[test]
#[ignore = "a search, to be run after a change to the sum"]
fn no_grid_is_predicted_to_take_ten_minutes() {
    const TEN_MINUTES: f64 = 600.0 * 3e9;
    let cost = |grid: &Grid| Survey::new(Backend::best(), &grid.candidates()).census().cost();
    for index in 0..24 {
        let random = &mut Random::new(7, index);
        let mut grid = with_clues(3 + random.below(9), random);
        let mut highest = cost(&grid);
        for _ in 0..1000 {
            let dropped = grid.givens().nth(random.below(grid.clues() + 3));
            let mut child = dropped.map_or(grid, |cell| grid.with(cell, 0));
            for _ in 0..[0, 1, 1, 1, 2][random.below(5)] {
                child = child.with(Cell::at(random.below(81)), 1 + random.below(9) as u8);
            }
            let cost = if child.duplicates().next().is_none() { cost(&child) } else { 0.0 };
            if cost >= highest {
                (grid, highest) = (child, cost);
            }
        }
        println!("{grid} {highest:.2e} cycles");
        assert!(highest < TEN_MINUTES);
    }
}
