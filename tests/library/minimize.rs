//! Minimizing against its definition.

use ninefold::{Grid, Reason, Solver};

use crate::corpus_samples::{PUZZLES, givens, with};
use crate::samples::{Random, solvers};

fn one_clue_at_a_time(puzzle: &Grid) -> Result<Grid, Reason> {
    let solver = Solver::new().with_unique(true);
    solver.solve(puzzle)?;
    Ok(givens(puzzle).fold(*puzzle, |kept, cell| {
        let without = with(&kept, cell, 0);
        if solver.count(&without, 2) == 1 { without } else { kept }
    }))
}

#[test]
fn clues_go_in_reading_order_whatever_the_options() {
    let grids = Random::new(6).grids(150);
    let expected: Vec<_> = grids.iter().map(one_clue_at_a_time).collect();
    assert!(expected.iter().flatten().count() > 20);
    assert!(expected.contains(&Err(Reason::MultipleSolutions)));
    for solver in solvers() {
        assert_eq!(solver.with_smax(Some(0)).minimize_batch(&grids), expected);
    }
    assert!(grids.iter().map(|grid| Solver::new().minimize(grid)).eq(expected));
}

#[test]
fn a_minimal_puzzle_stays_as_it_is() {
    let minimized = Solver::new().minimize_batch(&PUZZLES);
    assert!(minimized.into_iter().eq(PUZZLES.iter().copied().map(Ok)));
    assert_eq!(Solver::new().minimize_batch(&[]), []);
}
