//! Cells, units, byte views, grading, shuffling, and what serde makes of the value types.

use ninefold::{Cell, Grid, Isomorphism, Mistake, Reason, Recipe, Solver, Unit, UnitKind, Verdict};

fn pair() -> (Grid, Grid) {
    let made = Solver::new().generate(&Recipe::new(7).with_clues(Some(36..=36)), 0..1)[0];
    (made.puzzle, made.solution)
}

fn with(grid: Grid, cell: Cell, digit: u8) -> Grid {
    let mut cells = *grid.cells();
    cells[cell.index()] = digit;
    Grid::from_cells(cells).unwrap()
}

#[test]
fn cells_and_units_are_made_from_what_they_report() {
    for cell in Cell::all() {
        assert_eq!(
            [Cell::new(cell.row(), cell.column()), Cell::from_index(cell.index())],
            [Some(cell); 2]
        );
        assert!(cell.units().iter().all(|unit| unit.cells().contains(&cell)));
    }
    assert!(Unit::all().all(|unit| Unit::new(unit.kind(), unit.number()) == Some(unit)));
    let units = Cell::new(2, 7).unwrap().units().map(|unit| (unit.kind(), unit.number()));
    assert_eq!(units, [(UnitKind::Row, 2), (UnitKind::Column, 7), (UnitKind::Box, 3)]);
    assert_eq!([Cell::new(0, 1), Cell::new(1, 10), Cell::from_index(81)], [None; 3]);
    assert_eq!([0, 10].map(|number| Unit::new(UnitKind::Box, number)), [None; 2]);
}

#[test]
fn grids_are_their_bytes() {
    let grids = <[Grid; 2]>::from(pair());
    let mut bytes = Grid::slice_as_bytes(&grids).to_vec();
    assert_eq!(bytes, [*grids[0].cells(), *grids[1].cells()].concat());
    assert_eq!(Grid::slice_from_bytes(&bytes), Some(&grids[..]));
    assert_eq!(Grid::slice_from_bytes(&bytes[1..]), None);
    bytes[161] = 10;
    assert_eq!(Grid::slice_from_bytes(&bytes), None);
}

#[test]
fn a_seed_gives_the_commands_puzzle() {
    let released =
        "....8653.6935..2.4852.4...6..895...2.7..2..4.12.87...59.7........47.56.3.15......";
    assert_eq!(pair().0.to_string(), released);
}

#[test]
fn answers_are_graded_by_givens_then_rules_then_blanks() {
    let ((puzzle, solution), solver) = (pair(), Solver::new());
    let [blank, given] = [1, 5].map(|column| Cell::new(1, column).unwrap());
    let answers =
        [solution, with(solution, given, 0), with(solution, blank, 4), with(solution, blank, 0)];
    let codes = |grades: Vec<Result<(), Mistake>>| -> Vec<_> {
        grades.into_iter().map(|grade| grade.map_or_else(Mistake::code, |()| "")).collect()
    };
    assert_eq!(
        codes(solver.verify_batch(&[puzzle; 4], &answers)),
        ["", "changed-given", "duplicate", "blank-cell"]
    );

    let dead = with(puzzle, blank, 4);
    let claims = solver.verify_replies(
        &[dead, dead, dead, puzzle, puzzle],
        &[None, Some(dead), Some(solution), None, Some(puzzle)],
        true,
    );
    assert_eq!(codes(claims), ["", "", "changed-given", "solvable", "blank-cell"]);
    let replies = solver.verify_replies(&[dead, puzzle], &[None, Some(solution)], false);
    assert_eq!(codes(replies), ["no-grid", ""]);

    let disguise = Isomorphism::seeded(1, 2);
    assert_eq!(solver.verify(&disguise.transform(&puzzle), &disguise.transform(&solution)), Ok(()));
    assert!(solver.verify(&disguise.transform(&puzzle), &solution).is_err());
}

#[test]
fn a_reason_has_a_code_and_a_verdict() {
    let reasons = [Reason::NoSolution, Reason::CapReached { smax: 1 }];
    let named = reasons.map(|reason| (reason.code(), Verdict::from(reason).status()));
    assert_eq!(named, [("no-solution", "invalid"), ("smax", "unknown")]);
}

#[cfg(feature = "serde")]
#[test]
fn values_survive_serde_and_bad_ones_are_refused() {
    use ninefold::Candidates;
    use serde_json::{from_value, json, to_value};

    fn assert_survives<
        T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
    >(
        value: T,
    ) {
        assert_eq!(from_value::<T>(to_value(&value).unwrap()).unwrap(), value);
    }

    let ((puzzle, solution), solver) = (pair(), Solver::new());
    let clash = with(puzzle, Cell::new(1, 1).unwrap(), 3);
    assert_eq!(to_value(puzzle).unwrap(), json!(puzzle.to_string()));
    assert_eq!(
        to_value(solver.check(&clash)).unwrap(),
        json!({"invalid": {"duplicate": {"unit": {"kind": "row", "number": 1}, "digit": 3, "times": 2}}})
    );
    for grid in [puzzle, clash, Grid::EMPTY] {
        assert_survives((solver.check(&grid), solver.rate(&grid), solver.explain(&grid)));
        assert_survives((Candidates::from(grid), solver.verify(&solution, &grid)));
    }
    assert!(from_value::<Grid>(json!("12")).is_err());
    assert!(from_value::<Cell>(json!({"row": 0, "column": 1})).is_err());
    assert!(from_value::<Unit>(json!({"kind": "box", "number": 10})).is_err());
    assert!(from_value::<Candidates>(json!(vec![512; 81])).is_err());
}
