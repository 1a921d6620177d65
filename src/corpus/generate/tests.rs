use std::collections::HashSet;

use super::*;
use crate::{Backend, Reason};

const PLAIN: Recipe = Recipe {
    seed: 7,
    clues: None,
    symmetry: Symmetry::None,
    depth: None,
    full_grids: false,
    pattern: None,
};

/// The attempts that meet `recipe`, each checked to have its solution and no other.
fn generate(recipe: &Recipe, count: u64) -> Vec<Generated> {
    let made = recipe.attempts(&Solver::new(), 0..count);
    for attempt in &made {
        assert_eq!(Solver::new().with_unique(true).solve(&attempt.puzzle), Ok(attempt.solution));
    }
    made
}

#[test]
fn a_seed_never_changes_its_puzzles() {
    assert_eq!(
        generate(&PLAIN, 1)[0].puzzle.to_string(),
        ".....6.3.6.....2.48.2.4......895...2.7..2....1..87......7...........56.3.15......"
    );
}

#[test]
fn an_attempt_depends_on_neither_the_batch_nor_the_solver() {
    let whole = PLAIN.attempts(&Solver::new(), 0..1100);
    assert!(whole.iter().map(|attempt| attempt.index).eq(0..1100));
    for backend in Backend::supported() {
        let solver = Solver::new().with_backend(backend).unwrap().with_smax(Some(0));
        assert_eq!(PLAIN.attempts(&solver, 1010..1040), whole[1010..1040]);
        assert_eq!(PLAIN.attempts(&solver, 3..4), whole[3..4]);
    }
    assert_eq!(PLAIN.attempts(&Solver::new(), u64::MAX - 2..u64::MAX).len(), 2);
    assert_ne!(Recipe { seed: 8, ..PLAIN }.attempts(&Solver::new(), 0..1), whole[..1]);
}

#[test]
fn clues_are_symmetric_and_no_group_can_go() {
    // With the cells that go with row 1, column 2.
    let symmetries: [(_, &[usize]); 6] = [
        (Symmetry::None, &[1]),
        (Symmetry::Rotate180, &[1, 79]),
        (Symmetry::Rotate90, &[1, 17, 79, 63]),
        (Symmetry::Mirror, &[1, 7]),
        (Symmetry::Flip, &[1, 73]),
        (Symmetry::Diagonal, &[1, 9]),
    ];
    for (symmetry, partners) in symmetries {
        let groups = symmetry.groups();
        assert_eq!(groups.concat().len(), CELLS);
        assert!(groups[1].iter().map(|cell| cell.index()).eq(partners.iter().copied()));
        let made = generate(&Recipe { symmetry, ..PLAIN }, 20);
        assert_eq!(made.len(), 20);
        for Generated { puzzle, .. } in made {
            for group in groups.iter().filter(|group| group.iter().any(|&cell| puzzle[cell] != 0)) {
                assert!(group.iter().all(|&cell| puzzle[cell] != 0), "{puzzle}");
                let without = group.iter().fold(puzzle, |grid, &cell| grid.with(cell, 0));
                assert_eq!(Solver::new().count(&without, 2), 2, "{puzzle}");
            }
        }
    }
}

#[test]
fn clue_counts_cover_their_range_and_stay_in_it() {
    let counts = |clues, symmetry| -> HashSet<_> {
        let made = generate(&Recipe { clues: Some(clues), symmetry, ..PLAIN }, 60);
        made.iter().map(|attempt| attempt.puzzle.clues()).collect()
    };
    assert_eq!(counts(30..=33, Symmetry::None), (30..=33).collect());
    assert_eq!(counts(23..=23, Symmetry::None), [23].into());
    assert_eq!(counts(34..=37, Symmetry::Rotate90), [36, 37].into());
    assert_eq!(counts(80..=255, Symmetry::None), [80, 81].into());
    for impossible in [0..=17, 90..=99, RangeInclusive::new(40, 30)] {
        assert!(counts(impossible, Symmetry::None).is_empty());
    }
}

#[test]
fn a_depth_keeps_exactly_the_puzzles_that_need_it() {
    let solve = |puzzle, smax| Solver::new().with_smax(Some(smax)).solve(&puzzle);
    let mut expected = generate(&PLAIN, 100);
    expected.retain(|attempt| {
        solve(attempt.puzzle, 1) == Err(Reason::CapReached { smax: 1 })
            && solve(attempt.puzzle, 3).is_ok()
    });
    assert!(expected.len() > 10);
    assert_eq!(generate(&Recipe { depth: Some(2..=3), ..PLAIN }, 100), expected);
}

#[test]
fn full_grids_are_well_mixed() {
    let made = generate(&Recipe { full_grids: true, ..PLAIN }, 2700);
    assert!(made.iter().all(|attempt| attempt.puzzle == attempt.solution));
    for (cell, digit) in Cell::all().flat_map(|cell| (1..=9).map(move |digit| (cell, digit))) {
        let times = made.iter().filter(|attempt| attempt.solution[cell] == digit).count();
        assert!((230..370).contains(&times), "{digit} stands {times} times in {cell}");
    }
    let classes: HashSet<_> =
        made[..200].iter().map(|attempt| attempt.solution.canonical()).collect();
    assert_eq!(classes.len(), 200);
}
