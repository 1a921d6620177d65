//! Batches of grids, on every back end, against the reference solver.

#![no_main]

#[path = "../../tests/library/reference.rs"]
mod reference;

use libfuzzer_sys::fuzz_target;
use ninefold::{Backend, Candidates, Grid, Reason, Solver};
use reference::{Capped, Cells};

const FULL: &str =
    "369218475215749863487635912754861239631924758928357641173482596542196387896573124";
/// More than there are lanes, so that some puzzles wait and the last ones are shared.
const MOST_GRIDS: usize = 48;
/// The reference solver can take minutes on a grid with fewer clues.
const FEWEST_CLUES: usize = 22;

/// Each grid is the one before it after a few edits, of two bytes each.
fn grids(edits: &[u8]) -> Vec<Grid> {
    let full: Grid = FULL.parse().unwrap();
    let mut cells = *full.cells();
    let edited = edits.chunks(16).take(MOST_GRIDS).map(|edits| {
        let mut spoilt = None;
        for &[cell, action] in edits.as_chunks().0 {
            let cell = usize::from(cell) % 81;
            match action {
                0..200 if cells.iter().filter(|&&digit| digit != 0).count() > FEWEST_CLUES => {
                    cells[cell] = 0
                }
                200..225 => cells[cell] = full.cells()[cell],
                _ => spoilt = Some((cell, action)),
            }
        }
        // A stray digit is for this grid only, or all later ones would have no solution.
        let mut grid = cells;
        if let Some((cell, action)) = spoilt {
            let options = reference::options(&cells, cell);
            let fitting = options.get(usize::from(action) % (options.len() + 1));
            grid[cell] = fitting.copied().unwrap_or(action % 9 + 1);
        }
        Grid::from_cells(grid).unwrap()
    });
    edited.collect()
}

fn solves(solution: &Cells, puzzle: &Grid) -> bool {
    let keeps = |(&digit, &given): (&u8, &u8)| digit != 0 && (given == 0 || given == digit);
    solution.iter().zip(puzzle.cells()).all(keeps) && !reference::breaks_a_rule(solution)
}

fuzz_target!(|data: &[u8]| {
    let [options, edits @ ..] = data else { return };
    let (limit, smax) = (2 + u64::from(options % 8), u32::from(options / 8 % 3));
    let grids = grids(edits);
    let marks: Vec<Candidates> = grids.iter().map(Grid::candidates).collect();
    let found: Vec<_> =
        grids.iter().map(|grid| reference::solutions(*grid.cells(), limit as usize)).collect();
    let counts: Vec<_> = found.iter().map(|found| found.len() as u64).collect();
    let alone: Vec<_> = grids.iter().map(|grid| Solver::new().solve(grid)).collect();
    let last_capped = grids.last().map(|grid| reference::deepen(*grid.cells(), smax));

    for ((grid, found), solution) in grids.iter().zip(&found).zip(&alone) {
        assert!(solution.map_or(found.is_empty(), |solution| solves(solution.cells(), grid)));
        let listed: Vec<_> = Solver::new().solutions(grid).take(limit as usize).collect();
        assert_eq!(listed.len(), found.len(), "{grid}");
        assert!(listed.iter().all(|solution| solves(solution.cells(), grid)), "{grid}");
    }
    for backend in Backend::supported() {
        let solver = Solver::new().with_backend(backend).unwrap();
        assert_eq!(solver.count_batch(&grids, limit), counts);
        assert_eq!(solver.of().count_batch(&marks, limit), counts);
        assert_eq!(solver.solve_batch(&grids), alone);

        let only = solver.with_unique(true).solve_batch(&grids);
        let verdicts = solver.with_unique(true).check_batch(&grids);
        for ((only, verdict), found) in only.iter().zip(verdicts).zip(&found) {
            assert_eq!(only.ok().map(|grid| *grid.cells()), (found.len() == 1).then(|| found[0]));
            assert_eq!(only.err(), verdict.reason());
        }
        for (grid, verdict) in grids.iter().zip(solver.with_rules_only(true).check_batch(&grids)) {
            assert_eq!(verdict.reason().is_some(), reference::breaks_a_rule(grid.cells()));
        }

        let capped = solver.with_smax(Some(smax)).solve_batch(&grids).pop();
        let capped = capped.map(|outcome| match outcome {
            Ok(solution) => Capped::Solved(*solution.cells()),
            Err(Reason::CapReached { .. }) => Capped::CutShort,
            Err(_) => Capped::Unsolvable,
        });
        assert_eq!(capped, last_capped);
    }
});
