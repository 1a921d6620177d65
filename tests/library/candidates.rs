//! Pencil marks as puzzles, and calls that fill a buffer.

use ninefold::{Candidates, Grid, Isomorphism, Reason, Recipe, Solver, Verdict};

use crate::known_values::grid;
use crate::reference::{self, Cells};
use crate::samples::{Random, solvers};

const MANY: &str =
    ".........1...........43.2..........6...5.9.........418....81.....2....5..4....3..";

fn allows(candidates: &Candidates, cells: &Cells) -> bool {
    candidates.masks().iter().zip(cells).all(|(mask, digit)| mask >> (digit - 1) & 1 == 1)
}

#[test]
fn masks_hold_nine_digits_and_no_more() {
    assert_eq!(Candidates::from_masks([0x1ff; 81]), Some(Grid::EMPTY.into()));
    assert_eq!(Candidates::from_masks([0x200; 81]), None);
    let marks = grid(MANY).candidates();
    assert_eq!((marks.masks()[0], marks.masks()[9]), (0b1_1111_1110, 1));
}

#[test]
fn pencil_marks_have_exactly_the_solutions_that_they_allow() {
    const LIMIT: usize = 60;
    let mut random = Random::new(4);
    let (mut marks, mut expected) = (Vec::new(), Vec::new());
    for grid in random.grids(300) {
        let mut solutions = reference::solutions(*grid.cells(), LIMIT);
        let mut masks = *Candidates::from(grid).masks();
        (0..12).for_each(|_| masks[random.below(81)] &= !(1 << random.below(9)));
        let narrowed = Candidates::from_masks(masks).unwrap();
        if solutions.len() < LIMIT {
            solutions.retain(|cells| allows(&narrowed, cells));
            marks.push(narrowed);
            expected.push(solutions);
        }
    }
    let counts: Vec<_> = expected.iter().map(|solutions| solutions.len() as u64).collect();
    assert!([0, 1, 2].iter().all(|count| counts.contains(count)));
    for solver in solvers() {
        assert_eq!(solver.of().count_batch(&marks, u64::MAX), counts);
        let only = solver.with_unique(true).of().solve_batch(&marks);
        for ((any, only), solutions) in
            solver.of().solve_batch(&marks).iter().zip(only).zip(&expected)
        {
            assert!(any.map_or(solutions.is_empty(), |grid| solutions.contains(grid.cells())));
            assert_eq!(
                only,
                if solutions.len() > 1 { Err(Reason::MultipleSolutions) } else { *any }
            );
        }
    }
}

#[test]
fn a_buffer_is_overwritten_whatever_it_held() {
    let grids = Random::new(6).grids(100);
    for solver in [Solver::new(), Solver::new().with_unique(true), Solver::new().with_smax(Some(1))]
    {
        let mut verdicts = [Verdict::Invalid(Reason::NoSolution); 100];
        let (mut outcomes, mut counts) = ([Ok(Grid::EMPTY); 100], [7; 100]);
        solver.check_batch_into(&grids, &mut verdicts);
        solver.solve_batch_into(&grids, &mut outcomes);
        solver.count_batch_into(&grids, 3, &mut counts);
        assert_eq!(solver.check_batch(&grids), verdicts);
        assert_eq!(solver.solve_batch(&grids), outcomes);
        assert_eq!(solver.count_batch(&grids, 3), counts);
    }
}

#[test]
#[should_panic(expected = "each puzzle needs one count")]
fn a_buffer_of_another_length_is_refused() {
    Solver::new().count_batch_into(&[Grid::EMPTY], 1, &mut [0; 2]);
}

#[test]
fn pencil_marks_are_disguised_as_their_grid_is() {
    let (puzzle, change) =
        (Solver::new().generate(&Recipe::new(2), 0..1)[0].puzzle, Isomorphism::seeded(1, 1));
    assert_eq!(change.transform(&puzzle.candidates()), change.transform(&puzzle).candidates());
}
