//! Counts too large for the reference solver: published ones, and laws that any count obeys.

use ninefold::{Candidates, Grid, Isomorphism, Solver};

use crate::samples::{Random, solvers};

/// The empty grid's count (Felgenhauer and Jarvis, 2005).
const ALL_GRIDS: u128 = 6_670_903_752_021_072_936_960;

/// The first three were also found by enumeration, and the last is Peter Norvig's.
const HUGE: [(&str, u128); 6] = [
    (
        "5..8....3...7..5.1........7.....6...............94.....5.3..1.97........2.8......",
        23_510_865,
    ),
    (
        ".796.........3.............126....9.....5.......1.....9.5............9...3.9..6..",
        316_918_824,
    ),
    (
        "..5.........8..5.......7....64.......9....8.7........2....6....6......8..5....7..",
        456_881_094,
    ),
    (
        "...9.......3.5......4.........................68..2.....6...8.1..94...6.......5..",
        5_211_293_772,
    ),
    (
        ".......2.................9...................81.....591......34.6.....8.3........",
        2_160_692_587_872,
    ),
    (
        ".....6....59.....82....8....45........3........6..3.54...325..6..................",
        148_357_268,
    ),
];

fn sparse(clues: usize, random: &mut Random) -> Grid {
    let (full, mut cells) = (random.full_grid(), [0; 81]);
    while cells.iter().filter(|&&digit| digit != 0).count() < clues {
        let cell = random.below(81);
        cells[cell] = full[cell];
    }
    Grid::from_cells(cells).unwrap()
}

#[test]
fn huge_counts_are_exact() {
    for (text, count) in HUGE {
        assert_eq!(Solver::new().count_wide(&text.parse().unwrap(), u128::MAX), count);
    }
    let grid = HUGE[0].0.parse().unwrap();
    assert!(solvers().all(|solver| solver.count_wide(&grid, u128::MAX) == HUGE[0].1));
}

#[test]
fn one_clue_leaves_a_ninth_of_all_grids() {
    let grid = format!("{:.>40}{:.<41}", "", 7).parse().unwrap();
    assert_eq!(Solver::new().count_wide(&grid, u128::MAX), ALL_GRIDS / 9);
}

#[test]
fn a_count_past_64_bits_stops_at_the_limit_of_a_narrow_call() {
    assert_eq!(Solver::new().count(&Grid::EMPTY, u64::MAX), u64::MAX);
}

#[test]
fn every_limit_gives_the_smaller_of_itself_and_the_count() {
    let (solver, random) = (Solver::new(), &mut Random::new(1));
    for clues in [22, 23, 24, 25, 26, 27, 28, 30] {
        let grid = sparse(clues, random);
        let count = solver.solutions(&grid).count() as u64;
        for limit in [2047, 2048, 2049, 10_000, count - 1, count, count + 1, u64::MAX] {
            assert_eq!(solver.count(&grid, limit), count.min(limit), "{grid} to {limit}");
        }
    }
}

#[test]
fn isomorphs_in_a_batch_have_one_count() {
    let (solver, random) = (Solver::new(), &mut Random::new(2));
    for clues in 19..25 {
        let grid = sparse(clues, random);
        let isomorphs = [0, 1, 2, 3].map(|index| Isomorphism::seeded(0, index).transform(&grid));
        assert_eq!(solver.count_batch(&isomorphs, u64::MAX), [solver.count(&grid, u64::MAX); 4]);
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "it takes longer there than all the others")]
fn a_count_of_pencil_marks_is_the_sum_over_the_digits_of_a_cell() {
    let (solver, random) = (Solver::new().of::<Candidates>(), &mut Random::new(3));
    let mut counts = Vec::new();
    for draws in [6, 7, 7, 8, 8] {
        let masks = random
            .full_grid()
            .map(|digit| (0..draws).fold(1 << (digit - 1), |mask, _| mask | 1 << random.below(9)));
        let parts = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|digit| {
            let mut part = masks;
            part[40] &= 1 << digit;
            Candidates::from_masks(part).unwrap()
        });
        let whole = solver.count(&Candidates::from_masks(masks).unwrap(), u64::MAX);
        assert_eq!(solver.count_batch(&parts, u64::MAX).iter().sum::<u64>(), whole);
        counts.push(whole);
    }
    assert!(counts.iter().any(|&count| count > 2048), "{counts:?}");
}
