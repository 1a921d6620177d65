//! Published grids with known answers, from Sudopedia's test cases, Peter Norvig's essay on
//! solving Sudoku, and faults reported in other solvers.

use ninefold::{Grid, Reason, Solver, Verdict};

use crate::samples::solvers;

const INVALID: [(&str, &str); 9] = [
    (
        "..9.7...5..21..9..1...28....7...5..1..851.....5....3.......3..68........21.....87",
        "Center grid has two 5s",
    ),
    (
        "6.159.....9..1............4.7.314..6.24.....5..3....1...6.....3...9.2.4......16..",
        "column 5 has two 1s",
    ),
    (
        ".4.1..35.............2.5......4.89..26.....12.5.3....7..4...16.6....7....1..8..2.",
        "row 5 has two 2s",
    ),
    (
        "..9.287..8.6..4..5..3.....46.........2.71345.........23.....5..9..4..8.7..125.3..",
        "no solution: row 5, column 1 has no possible digit",
    ),
    (
        ".9.3....1....8..46......8..4.5.6..3...32756...6..1.9.4..1......58..2....2....7.6.",
        "no solution: row 5 has no place for 4",
    ),
    (
        "....41....6.....2...2......32.6.........5..417.......2......23..48......5.1..2...",
        "no solution: column 5 has no place for 2",
    ),
    (
        "9..1....4.14.3.8....3....9....7.8..18....3..........3..21....7...9.4.5..5...16..3",
        "no solution: row 5 has no place for 1",
    ),
    (
        ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..",
        "row 1 has two 9s",
    ),
    (
        "11...............................................................................",
        "row 1 has two 1s",
    ),
];

const COUNTS: [(&str, u64); 8] = [
    (".39...12....9.7...8..4.1..6.42...79...........91...54.5..1.9..3...8.5....14...87.", 2),
    ("..3.....6...98..2.9426..7..45...6............1.9.5.47.....25.4.6...785...........", 3),
    ("....9....6..4.7..8.4.812.3.7.......5..4...9..5..371..4.5..6..4.2.17.85.9.........", 4),
    ("59.....486.8...3.7...2.1.......4.....753.698.....9.......8.3...2.6...7.934.....65", 10),
    ("...3165..8..5..1...1.89724.9.1.85.2....9.1....4.263..1.5.....1.1..4.9..2..61.8...", 125),
    ("5.6.2.9.3..8...5...........6..285..9...9.3...8..761..4...........4...3..2.1.5.6.7", 1905),
    (".........1...........43.2..........6...5.9.........418....81.....2....5..4....3..", 76215),
    ("349618572782359...651742389273895...195476238864231957527164893918523764436987125", 2),
];

/// Grids that stall ordinary solvers, with their counts up to 2.
pub const TRAPS: [(&str, u64); 4] = [
    (".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........", 0),
    (".....6....59.....82....8....45........3........6..3.54...325..6..................", 2),
    ("001000000200000000003000000400000005005000600600000040007103000800000000009020000", 2),
    ("..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9", 1),
];

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

#[test]
fn invalid_grids_get_their_reasons() {
    for solver in solvers() {
        for (text, reason) in INVALID {
            assert_eq!(solver.check(&grid(text)).reason().unwrap().to_string(), reason);
            assert_eq!(solver.solve(&grid(text)).unwrap_err().to_string(), reason);
            assert_eq!(solver.count(&grid(text), 9), 0);
        }
    }
}

#[test]
fn counts_are_exact() {
    for solver in solvers() {
        for (text, count) in COUNTS {
            assert_eq!(solver.count(&grid(text), u64::MAX), count);
        }
    }
}

#[test]
fn traps_are_settled() {
    for solver in solvers() {
        for (text, count) in TRAPS {
            assert_eq!(solver.count(&grid(text), 2), count);
        }
    }
}

#[test]
fn a_low_cap_is_told_apart_from_no_solution() {
    let logic = Solver::new().with_smax(Some(0));
    let capped = Verdict::Unknown(Reason::CapReached { smax: 0 });
    assert_eq!(logic.check(&grid(TRAPS[0].0)), capped);
    assert_eq!(logic.check(&grid(COUNTS[0].0)), capped);
    assert!(matches!(logic.check(&grid(INVALID[3].0)), Verdict::Invalid(Reason::NoDigit { .. })));
}

#[test]
fn duplicates_come_in_rows_then_columns_then_boxes() {
    let text = format!("99.9...22.9{}", ".".repeat(70));
    let reasons: Vec<_> = grid(&text).duplicates().map(|reason| reason.to_string()).collect();
    let expected = [
        "row 1 has two 2s",
        "row 1 has three 9s",
        "column 2 has two 9s",
        "Upper left grid has three 9s",
        "Upper right grid has two 2s",
    ];
    assert_eq!(reasons, expected);
}
