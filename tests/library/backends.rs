//! Every back end that runs here against the reference solver.

use std::sync::LazyLock;

use ninefold::{Backend, Grid, Reason, Solver, Verdict};

use crate::reference::{self, Capped, Cells};
use crate::samples::{Random, solvers};

const LIMIT: usize = 40;

static GRIDS: LazyLock<Vec<Grid>> = LazyLock::new(|| Random::new(9).grids(400));
static SOLUTIONS: LazyLock<Vec<Vec<Cells>>> =
    LazyLock::new(|| GRIDS.iter().map(|grid| reference::solutions(*grid.cells(), LIMIT)).collect());

#[test]
fn the_sample_holds_every_kind_of_grid() {
    let with = |count: usize| SOLUTIONS.iter().filter(|found| found.len() == count).count();
    assert!(with(0) > 40 && with(1) > 40 && with(2) > 5 && with(LIMIT) > 20);
    assert!(GRIDS.iter().filter(|grid| reference::breaks_a_rule(grid.cells())).count() > 20);
}

#[test]
fn the_vector_back_end_of_this_architecture_is_among_those_tested() {
    let supported: Vec<_> = Backend::supported().collect();
    let is_wasm = cfg!(target_family = "wasm");
    assert_eq!(supported[0], if is_wasm { Backend::Simd128 } else { Backend::Scalar });
    assert_eq!(supported.contains(&Backend::Sse2), cfg!(target_arch = "x86_64"));
    assert_eq!(supported.contains(&Backend::Neon), cfg!(target_arch = "aarch64"));
    assert_eq!(supported.last(), Some(&Backend::best()));
    let foreign = if cfg!(target_arch = "aarch64") { Backend::Avx2 } else { Backend::Neon };
    assert!(Solver::new().with_backend(foreign).is_err());
}

#[test]
fn counts_match_at_every_limit() {
    for solver in solvers() {
        for limit in [0, 1, 2, 7, LIMIT] {
            let expected: Vec<_> =
                SOLUTIONS.iter().map(|found| found.len().min(limit) as u64).collect();
            assert_eq!(solver.count_batch(&GRIDS, limit as u64), expected);
        }
    }
}

#[test]
fn solutions_keep_the_givens_and_the_rules() {
    for solver in solvers() {
        for ((grid, found), result) in GRIDS.iter().zip(&*SOLUTIONS).zip(solver.solve_batch(&GRIDS))
        {
            assert_eq!(result.is_ok(), !found.is_empty(), "{grid}");
            let Ok(solution) = result else { continue };
            assert_eq!(solution.clues(), 81);
            assert!(!reference::breaks_a_rule(solution.cells()), "{grid}");
            assert!(grid.cells().iter().zip(solution.cells()).all(|(a, b)| *a == 0 || a == b));
        }
    }
}

#[test]
fn unique_accepts_exactly_one_solution() {
    for solver in solvers().map(|solver| solver.with_unique(true)) {
        for (found, result) in SOLUTIONS.iter().zip(solver.solve_batch(&GRIDS)) {
            match found.as_slice() {
                [] => assert!(result.is_err_and(|reason| reason != Reason::MultipleSolutions)),
                [only] => assert_eq!(result.unwrap().cells(), only),
                _ => assert_eq!(result, Err(Reason::MultipleSolutions)),
            }
        }
    }
}

#[test]
fn check_agrees_with_solve_under_every_option() {
    for solver in solvers() {
        for (unique, smax) in [(false, None), (true, None), (false, Some(1)), (true, Some(2))] {
            let solver = solver.with_unique(unique).with_smax(smax);
            let expected = GRIDS.iter().zip(solver.solve_batch(&GRIDS)).map(|pair| match pair {
                (grid, Ok(_)) if grid.clues() == 81 => Verdict::Solved,
                (_, Ok(_)) => Verdict::Valid,
                (_, Err(reason @ Reason::CapReached { .. })) => Verdict::Unknown(reason),
                (_, Err(reason)) => Verdict::Invalid(reason),
            });
            assert_eq!(solver.check_batch(&GRIDS), expected.collect::<Vec<_>>());
        }
    }
}

#[test]
fn rules_only_finds_exactly_the_repeated_digits() {
    for solver in solvers().map(|solver| solver.with_rules_only(true)) {
        for (grid, verdict) in GRIDS.iter().zip(solver.check_batch(&GRIDS)) {
            assert_eq!(
                verdict.reason().is_some(),
                reference::breaks_a_rule(grid.cells()),
                "{grid}"
            );
            assert_eq!(verdict.reason(), grid.duplicates().next());
        }
    }
}

#[test]
fn the_capped_search_follows_the_stated_rule() {
    for smax in [0, 1, 2, 4] {
        let expected: Vec<_> =
            GRIDS.iter().map(|grid| reference::deepen(*grid.cells(), smax)).collect();
        assert!(expected.contains(&Capped::CutShort) && expected.contains(&Capped::Unsolvable));
        for solver in solvers() {
            let results = solver.with_smax(Some(smax)).solve_batch(&GRIDS).into_iter();
            let results = results.map(|result| match result {
                Ok(solution) => Capped::Solved(*solution.cells()),
                Err(Reason::CapReached { .. }) => Capped::CutShort,
                Err(_) => Capped::Unsolvable,
            });
            assert_eq!(results.collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn answers_do_not_depend_on_the_batch_or_the_back_end() {
    let alone = Solver::new();
    let grids = &GRIDS[..130];
    let solved: Vec<_> = grids.iter().map(|grid| alone.solve(grid)).collect();
    let checked: Vec<_> = grids.iter().map(|grid| alone.check(grid)).collect();
    let counted: Vec<_> = grids.iter().map(|grid| alone.count(grid, 5)).collect();
    for solver in solvers() {
        for length in 0..=65 {
            let part = length..2 * length;
            assert_eq!(solver.solve_batch(&grids[part.clone()]), solved[part.clone()]);
            assert_eq!(solver.check_batch(&grids[part.clone()]), checked[part.clone()]);
            assert_eq!(solver.count_batch(&grids[part.clone()], 5), counted[part]);
        }
    }
}

/// A lone puzzle starts in another layout, and moves to the lanes at any point of its search.
#[test]
fn a_lone_puzzle_takes_the_same_guesses_and_solution_as_in_a_batch() {
    let hard = include_str!("../../datasets/hard.txt").lines().take(60);
    let hard = hard.flat_map(|line| [line.to_owned(), line.replacen(['1', '2'], ".", 2)]);
    let grids: Vec<Grid> = hard.map(|text| text.parse().unwrap()).chain(GRIDS.clone()).collect();
    let expected = (Solver::new().guesses(&grids, 20), Solver::new().solve_batch(&grids));
    for solver in solvers() {
        let alone = grids.iter().map(|&grid| (solver.guesses(&[grid], 20)[0], solver.solve(&grid)));
        assert!(alone.unzip() == expected, "{solver:?}");
    }
}

#[test]
fn every_solution_is_listed_once_and_in_one_order() {
    for (grid, expected) in GRIDS.iter().zip(&*SOLUTIONS).filter(|(_, found)| found.len() < LIMIT) {
        let listed: Vec<_> = Solver::new().solutions(grid).collect();
        assert!(solvers().all(|solver| solver.solutions(grid).eq(listed.iter().copied())));
        assert_eq!(listed.len(), expected.len());
        assert!(expected.iter().all(|cells| listed.iter().any(|grid| grid.cells() == cells)));
    }
    assert_eq!(Solver::new().solutions(&Grid::EMPTY).take(1000).count(), 1000);
}

#[test]
fn one_wrong_cell_among_solutions_is_found_wherever_it_is() {
    let mut random = Random::new(3);
    let full: Vec<_> = (0..64).map(|_| Grid::from_cells(random.full_grid()).unwrap()).collect();
    for solver in solvers().map(|solver| solver.with_rules_only(true)) {
        assert_eq!(solver.check_batch(&full), [Verdict::Solved; 64]);
        for (index, cell) in (0..64).flat_map(|index| (0..81).map(move |cell| (index, cell))) {
            let (mut grids, mut cells) = (full.clone(), *full[index].cells());
            // A swap keeps the sum, and often two of the three kinds of unit.
            match random.below(3) {
                0 => cells.swap(cell, (cell + [1, 3, 9, 27][random.below(4)]) % 81),
                _ => cells[cell] = random.below(10) as u8,
            }
            grids[index] = Grid::from_cells(cells).unwrap();
            let is_solved = !cells.contains(&0) && !reference::breaks_a_rule(&cells);
            let solved =
                solver.check_batch(&grids).into_iter().map(|verdict| verdict == Verdict::Solved);
            assert!(
                solved.eq((0..64).map(|other| other != index || is_solved)),
                "{}",
                grids[index]
            );
        }
    }
}
