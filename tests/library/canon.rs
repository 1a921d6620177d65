//! Canonical forms against published ones, a brute force, and disguise.

use std::array;

use ninefold::Grid;

use crate::corpus_samples::{PUZZLES, with};
use crate::known_values::grid;
use crate::reference::{self, Cells};
use crate::samples::Random;

const PUBLISHED: [(&str, &str); 3] = [
    (
        "45.....6......17..8...............92....7.1..5...36..........58..1..7............",
        "................12..1..3..4.....1.3..5....6...7..4.8......7.......59...7..3......",
    ),
    (
        "1..456...4......2...912...6.1...5.....5..729.8..6....43.....9.2....6......82...75",
        "........1..2..3.4..5.16.2.....7...84..96.17..7..4.9.....8.9..3..3.....9..94..76..",
    ),
    (
        "369218475215749863487635912754861239631924758928357641173482596542196387896573124",
        "123456789457189236698273541261947853745831692839625417384792165512368974976514328",
    ),
];

/// Grids with many symmetries of their own, where ties last to the end of the search.
const SYMMETRIC: [&str; 5] = [
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645",
    "1...........2...........3...4...........5...........6...7...........8...........9",
    "1...........1...........1...1...........1...........1...1...........1...........1",
    "123......456......789.........123......456......789.........123......456......789",
    "123456789........................................................................",
];

/// All 1296 orders of nine lines that keep the bands together.
fn line_orders() -> Vec<[usize; 9]> {
    const THREE: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| {
        let [bands, within @ ..] = [1, 6, 36, 216].map(|place| THREE[code / place % 6]);
        array::from_fn(|line| 3 * bands[line / 3] + within[line / 3][line % 3])
    };
    (0..1296).map(order).collect()
}

/// The smallest of all 2 x 6^8 rearrangements, each with its digits named in order of appearance.
fn brute_force(cells: &Cells) -> Cells {
    let orders = line_orders();
    let mut best = [u8::MAX; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders.iter().flat_map(|a| orders.iter().map(move |b| (a, b))) {
            let (mut names, mut named) = ([0; 10], 0);
            let mut smaller = false;
            for (cell, best) in best.iter_mut().enumerate() {
                let source = rows[cell / 9] * row_step + columns[cell % 9] * column_step;
                let digit = usize::from(cells[source]);
                if digit != 0 && names[digit] == 0 {
                    named += 1;
                    names[digit] = named;
                }
                smaller |= names[digit] < *best;
                if smaller {
                    *best = names[digit];
                } else if names[digit] > *best {
                    break;
                }
            }
        }
    }
    best
}

/// A full grid with all but about `clues` cells blanked.
fn thinned(random: &mut Random, full: &Cells, clues: usize) -> Grid {
    Grid::from_cells(full.map(|digit| if random.below(81) < clues { digit } else { 0 })).unwrap()
}

#[test]
fn published_forms_match() {
    for (text, form) in PUBLISHED {
        assert_eq!(grid(text).canonical(), Ok(grid(form)));
    }
}

#[test]
fn the_form_is_the_smallest_of_all_isomorphs() {
    let mut random = Random::new(3);
    let mut grids = Vec::from(SYMMETRIC.map(grid));
    for clues in [4, 8, 12, 17, 25, 36, 50, 70, 79, 81, 81] {
        let full = random.full_grid();
        grids.push(thinned(&mut random, &full, clues));
    }
    for grid in grids {
        assert_eq!(grid.canonical().unwrap().cells(), &brute_force(grid.cells()), "{grid}");
    }
}

#[test]
fn isomorphs_have_one_form_which_is_its_own() {
    let mut random = Random::new(4);
    let mut grids = [&SYMMETRIC.map(grid), &PUZZLES[..300]].concat();
    for clues in 0..=81 {
        for full in [random.full_grid(), *grid(SYMMETRIC[0]).cells()] {
            grids.extend([clues, clues / 4, 81].map(|clues| thinned(&mut random, &full, clues)));
        }
    }
    for grid in grids {
        let form = grid.canonical().unwrap();
        assert_eq!((form.canonical(), form.clues()), (Ok(form), grid.clues()));
        for _ in 0..3 {
            let isomorph = random.isomorph(&grid);
            assert_eq!(isomorph.canonical(), Ok(form), "{isomorph}");
            assert!(form <= isomorph);
        }
    }
}

#[test]
fn the_empty_grid_stays_empty_and_a_lone_clue_goes_last() {
    assert_eq!(Grid::EMPTY.canonical(), Ok(Grid::EMPTY));
    for cell in 0..81 {
        let lone = with(&Grid::EMPTY, cell, 1 + cell as u8 % 9);
        assert_eq!(lone.canonical(), Ok(with(&Grid::EMPTY, 80, 1)));
    }
}

#[test]
fn a_grid_that_breaks_a_rule_gets_its_first_duplicate() {
    let pairs = (1..81).map(|cell| with(&with(&Grid::EMPTY, 0, 9), cell, 9));
    for grid in pairs.chain(Random::new(5).grids(100)).chain([Grid::from_cells([9; 81]).unwrap()]) {
        assert_eq!(grid.canonical().is_err(), reference::breaks_a_rule(grid.cells()), "{grid}");
        assert_eq!(grid.canonical().err(), grid.duplicates().next());
    }
}
