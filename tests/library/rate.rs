//! Each field of a rating against its definition, and under disguise.

use std::collections::BTreeSet;

use ninefold::{Explanation, Grid, RatingFields, Solver, Technique};

use crate::corpus_samples::{PUZZLES, givens, with};
use crate::known_values::{TRAPS, grid};
use crate::samples::{Random, solvers};

/// Published hard puzzles, whose backdoors are larger than random puzzles have.
const AI_ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

/// Generated puzzles that need a naked and a hidden triple, which few do.
const TRIPLES: [&str; 2] = [
    ".....6....14....3.3...12..74.2.6.7...9......87.3....4....49.21...9..3......5.....",
    "8.7.....5...6.3.8...32....4...9....2.....2169..8.....7.243.....5..1.......6..9...",
];

/// Grids of every kind: unique, ambiguous, unsolvable, full and hard.
fn mixed() -> Vec<Grid> {
    let hard = [AI_ESCARGOT, EASTER_MONSTER, TRIPLES[0], TRIPLES[1]].map(grid);
    [&Random::new(7).grids(120), &PUZZLES[..80], &hard].concat()
}

/// Tries every set of blank cells, smallest first.
fn backdoor_by_brute_force(puzzle: &Grid) -> u8 {
    let solution = Solver::new().solve(puzzle).unwrap();
    let logic = Solver::new().with_smax(Some(0));
    // Each grid with the first cell that it may still reveal, so that no set comes twice.
    let (mut grids, mut firsts, mut size) = (vec![*puzzle], vec![0], 0);
    while !logic.solve_batch(&grids).iter().any(Result::is_ok) {
        let larger = grids.iter().zip(firsts).flat_map(|(grid, first)| {
            let blanks = (first..81).filter(|&cell| grid.cells()[cell] == 0);
            blanks.map(|cell| (with(grid, cell, solution.cells()[cell]), cell + 1))
        });
        (grids, firsts) = larger.unzip();
        size += 1;
    }
    size
}

#[test]
fn every_field_meets_its_definition() {
    let (solver, grids) = (Solver::new(), mixed());
    let mut backdoors = BTreeSet::new();
    for (grid, rating) in grids.iter().zip(solver.rate_batch(&grids, RatingFields::ALL)) {
        let solutions = solver.count(grid, 2);
        assert_eq!((rating.clues.into(), rating.solutions.into()), (grid.clues(), solutions));
        assert_eq!(rating.reason, solver.check(grid).reason());

        let needs_every_clue =
            || givens(grid).all(|cell| solver.count(&with(grid, cell, 0), 2) == 2);
        assert_eq!(rating.minimal, (solutions == 1).then(needs_every_clue), "{grid}");
        assert_eq!(
            rating.backdoor,
            (solutions == 1).then(|| backdoor_by_brute_force(grid)),
            "{grid}"
        );
        backdoors.extend(rating.backdoor);

        let cap = if solutions == 1 { 81 } else { 8 };
        let depth = (0..=cap).find(|&smax| solver.with_smax(Some(smax)).solve(grid).is_ok());
        assert_eq!(rating.depth, depth, "{grid}");
        assert!(solutions == 1 || rating.technique.is_none());
    }
    assert_eq!(backdoors, [0, 1, 2, 3].into());
}

#[test]
fn the_technique_is_the_hardest_in_the_explanation() {
    let solver = Solver::new();
    for (puzzle, rating) in PUZZLES.iter().zip(solver.rate_batch(&PUZZLES, RatingFields::ALL)) {
        let Explanation::Solved { steps, .. } = solver.explain(puzzle) else { panic!("{puzzle}") };
        assert_eq!(rating.technique, steps.iter().map(|step| step.technique).max(), "{puzzle}");
    }
}

#[test]
fn all_but_depth_are_equal_for_isomorphs() {
    let invariants = |grids: &[Grid]| -> Vec<_> {
        let ratings = Solver::new().rate_batch(grids, RatingFields::ALL).into_iter();
        ratings.map(|it| (it.technique, it.backdoor, it.minimal, it.clues, it.solutions)).collect()
    };
    let grids = [mixed(), PUZZLES.clone()].concat();
    let expected = invariants(&grids);
    let techniques: BTreeSet<_> = expected.iter().filter_map(|invariant| invariant.0).collect();
    assert_eq!(techniques.len(), 8, "{techniques:?}");
    let mut random = Random::new(8);
    for _ in 0..5 {
        let isomorphs: Vec<_> = grids.iter().map(|grid| random.isomorph(grid)).collect();
        assert_eq!(invariants(&isomorphs), expected);
    }
}

#[test]
fn ratings_depend_on_neither_the_batch_nor_the_solver() {
    let grids = mixed();
    let alone: Vec<_> = grids.iter().map(|grid| Solver::new().rate(grid)).collect();
    for solver in solvers().map(|solver| solver.with_smax(Some(0)).with_rules_only(true)) {
        assert_eq!(solver.rate_batch(&grids, RatingFields::ALL), alone);
    }
}

#[test]
fn only_the_fields_that_are_asked_for_are_filled() {
    let whole = Solver::new().rate(&PUZZLES[0]);
    for bits in 0..16 {
        let mut fields = RatingFields::NONE;
        [fields.minimal, fields.depth, fields.technique, fields.backdoor] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let part = Solver::new().rate_batch(&PUZZLES[..1], fields)[0];
        assert_eq!(part.minimal, whole.minimal.filter(|_| fields.minimal));
        assert_eq!(part.depth, whole.depth.filter(|_| fields.depth));
        assert_eq!(part.technique, whole.technique.filter(|_| fields.technique));
        assert_eq!(part.backdoor, whole.backdoor.filter(|_| fields.backdoor));
    }
}

#[test]
fn the_extremes_are_rated() {
    let solver = Solver::new();
    let solution = solver.solve(&PUZZLES[0]).unwrap();
    let full = solver.rate(&solution);
    assert_eq!((full.technique, full.backdoor, full.depth), (None, Some(0), Some(0)));
    assert_eq!(solver.rate(&with(&solution, 40, 0)).technique, Some(Technique::NakedSingle));
    let empty = solver.rate(&Grid::EMPTY);
    assert_eq!((empty.solutions, empty.depth, empty.minimal), (2, None, None));
    for (text, count) in TRAPS {
        assert_eq!(u64::from(solver.rate(&grid(text)).solutions), count);
    }
}

#[test]
fn a_grid_too_empty_to_finish_has_no_depth_and_its_neighbours_keep_theirs() {
    let two_solutions: Grid =
        "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
            .parse()
            .unwrap();
    let ratings =
        Solver::new().rate_batch(&[Grid::EMPTY, two_solutions, Grid::EMPTY], RatingFields::ALL);
    assert_eq!(
        ratings.iter().map(|rating| rating.depth).collect::<Vec<_>>(),
        [None, Some(1), None]
    );
}
