use ninefold::{Grid, Solver};

use super::{minimal_puzzles, thinned, with};
use crate::reference;
use crate::samples::{Random, solvers};

#[test]
fn expanding_fills_what_plain_singles_fill() {
    let grids = Random::new(31).grids(60);
    let expand = |grid: &Grid| {
        Solver::new().solve(grid)?;
        Ok(Grid::from_cells(reference::singles(*grid.cells()).unwrap()).unwrap())
    };
    let expected: Vec<_> = grids.iter().map(expand).collect();
    assert!(expected.iter().any(Result::is_err));
    assert!(expected.iter().flatten().any(|grid| !grid.is_full()));
    for solver in solvers() {
        assert_eq!(solver.with_unique(true).with_smax(Some(0)).expand_batch(&grids), expected);
    }
}

#[test]
fn the_backbone_is_what_every_solution_has() {
    let mut grids = Random::new(32).grids(40);
    grids.retain(|grid| Solver::new().count(grid, 2000) < 2000);
    grids.extend(minimal_puzzles(32, 40).iter().map(|puzzle| thinned(puzzle, 1)));
    let backbone = |grid: &Grid| {
        let keep_common = |common: Grid, solution: Grid| {
            let differing = (0..81).filter(|&cell| common.cells()[cell] != solution.cells()[cell]);
            differing.fold(common, |common, cell| with(&common, cell, 0))
        };
        Ok(Solver::new().solutions(grid).fold(Solver::new().solve(grid)?, keep_common))
    };
    let expected: Vec<_> = grids.iter().map(backbone).collect();
    assert_ne!(expected, Solver::new().expand_batch(&grids));
    for solver in solvers() {
        assert_eq!(solver.backbone_batch(&grids), expected);
        assert_eq!(solver.backbone_batch(&grids[grids.len() - 1..]), expected[grids.len() - 1..]);
    }
}

#[test]
fn a_backbone_needs_no_list_of_solutions() {
    let row: Grid = format!("{:.<81}", "12345678").parse().unwrap();
    let expected = [Ok(Grid::EMPTY), Ok(with(&row, 8, 9))];
    assert_eq!(Solver::new().backbone_batch(&[Grid::EMPTY, row]), expected);
}
