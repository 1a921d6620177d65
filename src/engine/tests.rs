//! The slow tail, in rounds and guesses rather than in time. Answers are tested in `tests/library`.

use std::iter::once;
use std::slice;

use super::refute::Refuter;
use super::search::{Goal, Search};
use super::singles::Singles;
use super::triads::LockedCandidates;
use super::{Backend, Limit, PartialCount, Solver};
use crate::corpus::Isomorphism;
use crate::grid::{Candidates, Cell, Digits, Grid, Puzzles};

/// Three digits with two cells between them in a box.
const CROWDED: &str =
    ".37.....6...........4.....56...25.........7.........9.........2....8....9........";

/// Grids that were evolved to stall the lanes, with their counts up to 2.
const SLOW: [(&str, u64); 6] = [
    (".............2...4...................1...............2.....3........1..3.3.......", 2),
    (".....4.3..........................4..........7.........2..........7..............", 2),
    ("....9......9....1.2......674...51...5..64....7........8......4..1...4.5.6....5...", 2),
    (CROWDED, 0),
    ("..........6.....1...5....6.4..751...5..64....7........8......4..1.....5..........", 0),
    ("........6..........24.....56...25.........7.........9.........2....8........3....", 0),
];

/// The grid itself, and others in its class.
fn isomorphs(text: &str, count: u64) -> Vec<Grid> {
    let grid = text.parse().unwrap();
    once(grid)
        .chain((1..count).map(|index| Isomorphism::seeded(0, index).transform(&grid)))
        .collect()
}

/// Whether a search ends before it is so many rounds behind.
fn ends_within(rounds: u64, grids: &[Grid], goal: Goal) -> bool {
    Search::<LockedCandidates>::new(Puzzles::Givens(grids), goal).run(Backend::best(), rounds)
}

#[test]
fn three_digits_in_one_triad_need_little_search() {
    let text = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let guesses = Solver::new().guesses(&isomorphs(text, 20), 2);
    assert!(guesses.iter().all(|&guesses| guesses < 20), "{guesses:?}");
}

#[test]
fn a_crowded_box_ends_at_the_first_audit() {
    let four_in_a_triad =
        ".9..........57..4....4...57..........2......5.7....2...........8..2457.....8.....";
    for text in [CROWDED, four_in_a_triad] {
        let guesses = Solver::new().guesses(&isomorphs(text, 100), 2);
        assert!(guesses.iter().all(|&guesses| guesses < 300), "{guesses:?}");
    }
}

#[test]
fn each_slow_grid_of_a_batch_takes_few_guesses() {
    for (text, count) in SLOW {
        let grids = isomorphs(text, 100);
        let worst = Solver::new().guesses(&grids, 2).into_iter().max().unwrap();
        assert!(worst < 4000, "{text} took {worst}");
        assert_eq!(Solver::new().count_batch(&grids, 2), [count; 100]);
    }
}

#[test]
fn a_slow_grid_alone_takes_few_rounds_whatever_the_goal() {
    for (text, count) in SLOW {
        for grid in isomorphs(text, 20) {
            let grids = slice::from_ref(&grid);
            assert!(ends_within(500, grids, Goal::Count(2)), "{grid}");
            assert!(ends_within(500, grids, Goal::First(&mut [Ok(grid)])), "{grid}");
            assert!(ends_within(500, grids, Goal::Only(&mut [Ok(grid)])), "{grid}");
            assert!(count > 0 || ends_within(500, grids, Goal::Every(Vec::new())), "{grid}");
        }
    }
}

#[test]
fn a_guess_that_leads_into_a_slow_grid_is_given_up_too() {
    for (text, _) in SLOW {
        let without_a_clue =
            |grid: &Grid| grid.givens().map(|cell| grid.with(cell, 0)).collect::<Vec<_>>();
        let grids: Vec<_> = isomorphs(text, 100).iter().flat_map(without_a_clue).collect();
        let worst = Solver::new().guesses(&grids, 2).into_iter().max().unwrap();
        assert!(worst < 8000, "{text} took {worst}");
        let alone: Vec<_> = grids.iter().map(|grid| Solver::new().solve(grid)).collect();
        assert_eq!(Solver::new().solve_batch(&grids), alone);
    }
}

#[test]
fn a_crowded_unit_is_refuted_by_rule() {
    let mut candidates = Candidates::ALL;
    let [cells @ .., last] = [0, 1, 10, 11, 20].map(Cell::at);
    cells.into_iter().for_each(|cell| candidates.set(cell, Digits(0b1111)));
    assert!(!Refuter::new(0).refutes(&candidates));
    candidates.set(last, Digits(0b0110));
    assert!(Refuter::new(0).refutes(&candidates));
}

#[test]
fn the_refuter_agrees_with_the_lanes() {
    let lines = include_str!("../../datasets/hard.txt").lines();
    let texts = lines
        .flat_map(|line| [line.to_owned(), line.replacen('.', "5", 1), line.replace('5', ".")]);
    let puzzles: Vec<Grid> = texts.map(|text| text.parse().unwrap()).chain([Grid::EMPTY]).collect();
    let counts = Solver::new().count_batch(&puzzles, 1);
    assert!(counts.contains(&0) && counts.contains(&1));
    for (puzzle, count) in puzzles.into_iter().zip(counts) {
        assert_eq!(Refuter::new(u32::MAX).refutes(&puzzle.into()), count == 0, "{puzzle}");
    }
}

#[test]
fn a_last_rectangle_is_counted_without_a_guess() {
    let text = "..9218475215749863487635912754861239..1924758928357641173482596542196387896573124";
    let (solver, grids) = (Solver::new(), isomorphs(text, 40));
    assert_eq!(solver.guesses(&grids, 9), [0; 40]);
    assert_eq!(solver.count_batch(&grids, 9), [2; 40]);
    assert_eq!(solver.count_batch(&grids, 1), [1; 40]);
    assert_eq!(solver.check_batch(&grids), [crate::Verdict::Valid; 40]);
}

/// In these tests, that back end has the width of AVX-512, which few test machines have.
#[cfg(target_arch = "x86_64")]
#[test]
fn all_lanes_in_one_vector_give_the_same_answers() {
    use super::Backend;

    let [wide, narrow] =
        [Backend::Sse42, Backend::Sse2].map(|backend| Solver::new().with_backend(backend).unwrap());
    let hard: Vec<Grid> =
        include_str!("../../datasets/hard.txt").lines().map(|line| line.parse().unwrap()).collect();
    let mut grids: Vec<Grid> = narrow.solve_batch(&hard).into_iter().flatten().collect();
    // One damaged grid in each block of sixteen of a group of 64, and groups with none.
    for block in 0..4 {
        grids[64 * block + 16 * block + 3].0.swap(block, 80);
    }
    for (index, puzzle) in hard.iter().enumerate().take(200) {
        let cell = Cell::at(index % 81);
        grids.extend([*puzzle, puzzle.with(cell, 0), puzzle.with(cell, 5)]);
    }
    let answers = |solver: Solver| {
        let searched =
            (solver.solve_batch(&grids), solver.count_batch(&grids, 50), solver.guesses(&grids, 2));
        (
            solver.check_batch(&grids),
            searched,
            solver.with_smax(Some(3)).solve_batch(&grids),
            solver.rate_batch(&hard, crate::RatingFields::ALL),
        )
    };
    assert!(answers(wide) == answers(narrow));
}

#[test]
fn a_high_cap_on_a_grid_with_no_solution_is_decided_without_deepening() {
    use crate::grid::Reason::{CapReached, NoSolution};

    let grids = isomorphs(SLOW[4].0, 2);
    let solve = |smax| Solver::new().with_smax(Some(smax)).solve_batch(&grids);
    assert_eq!(solve(81), [Err(NoSolution); 2]);
    assert_eq!([solve(20)[0], solve(40)[0]], [Err(CapReached { smax: 20 }), Err(NoSolution)]);
}

/// So the limit on the effort under a high `smax` gives the same verdict on every back end.
#[test]
fn a_capped_search_gets_as_far_in_a_turn_on_every_back_end() {
    let grids = isomorphs(CROWDED, 1);
    let after_a_turn = |backend| {
        let search = Search::<Singles>::new(Puzzles::Givens(&grids), Goal::Count(1));
        let mut search = search.with_max_depth(40);
        assert!(!search.run(backend, 500));
        (search.unexplored(), search.findings()[0].capped)
    };
    let expected = after_a_turn(Backend::Scalar);
    assert!(Backend::supported().all(|backend| after_a_turn(backend) == expected));
}

#[test]
fn the_parts_that_a_turn_leaves_hold_the_rest_of_each_count() {
    let many = ".........1...........43.2..........6...5.9.........418....81.....2....5..4....3..";
    let mut puzzles: Vec<Grid> = vec![many.parse().unwrap(); 34];
    puzzles.insert(1, Solver::new().solve(&Grid::EMPTY).unwrap());
    let solver = Solver::new();
    let turn = PartialCount::first_turn(&solver, Puzzles::Givens(&puzzles), Limit::Firm(u64::MAX));
    assert!(turn.unexplored.is_sorted_by_key(|&(puzzle, _)| puzzle));
    // One was cut short, one is done, and one was never started.
    assert!(turn.counts[0] > 0 && turn.counts[0] < 76_215 && turn.counts[34] == 0);
    for (index, total) in [(0, 76_215), (1, 1), (34, 76_215)] {
        let own = turn.unexplored.iter().filter(|&&(puzzle, _)| puzzle == index);
        let parts: Vec<_> = own.map(|&(_, part)| part).collect();
        let rest: u64 = solver.of().count_batch(&parts, u64::MAX).iter().sum();
        assert_eq!(turn.counts[index] + rest, total);
    }
    let mut solvers = Backend::supported().map(|backend| solver.with_backend(backend).unwrap());
    assert!(solvers.all(|solver| PartialCount::first_turn(
        &solver,
        Puzzles::Givens(&puzzles),
        Limit::Firm(u64::MAX)
    ) == turn));
}

#[test]
fn a_turn_finishes_ordinary_puzzles_and_gives_up_on_endless_ones() {
    let hard =
        include_str!("../../datasets/hard.txt").lines().map(|line| line.parse::<Grid>().unwrap());
    let puzzles: Vec<_> = hard.cycle().take(20_000).collect();
    let turn = PartialCount::first_turn(&Solver::new(), Puzzles::Givens(&puzzles), Limit::Firm(2));
    assert_eq!((turn.counts, turn.unexplored), (vec![1; 20_000], vec![]));
    assert!(
        !PartialCount::first_turn(
            &Solver::new(),
            Puzzles::Givens(&[Grid::EMPTY]),
            Limit::Firm(u64::MAX)
        )
        .unexplored
        .is_empty()
    );
    assert!(
        PartialCount::first_turn(&Solver::new(), Puzzles::Givens(&[Grid::EMPTY]), Limit::Firm(50))
            .unexplored
            .is_empty()
    );
}
