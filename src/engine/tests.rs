//! The slow tail, in rounds and guesses rather than in time. Answers are tested in `tests/library`.

use super::Solver;
use super::goal::Goal;
use super::search::{PATIENCE, Search};
use super::triads::LockedCandidates;
use crate::corpus::{Isomorphism, Random};
use crate::grid::Grid;

fn isomorphs(text: &str) -> Vec<Grid> {
    let grid = text.parse().unwrap();
    (0..20).map(|index| Isomorphism::random(&mut Random::new(0, index)).apply(&grid)).collect()
}

#[test]
fn three_or_four_digits_in_one_triad_need_no_search() {
    for text in [
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
        ".9..........57..4....4...57..........2......5.7....2...........8..2457.....8.....",
    ] {
        let guesses = Solver::new().guesses(&isomorphs(text), 2);
        assert!(guesses.iter().all(|&guesses| guesses < 20), "{guesses:?}");
    }
}

#[test]
fn a_second_opinion_ends_what_the_first_cannot() {
    let backend = Solver::new().backend;
    for text in [
        "..........6.....1...5....6.4..751...5..64....7........8......4..1.....5..........",
        "........6..........24.....56...25.........7.........9.........2....8........3....",
    ] {
        let grids = isomorphs(text);
        let search = |index| Search::<LockedCandidates>::new(&grids[index..=index], Goal::Count(2));
        assert!((0..grids.len()).any(|index| !search(index).run(backend, PATIENCE)));
        assert!((0..grids.len()).all(|index| search(index).run_warily(backend, PATIENCE)));
    }
}

#[test]
fn a_second_opinion_agrees_with_the_first() {
    let puzzles = include_str!("../../datasets/hard.txt")
        .lines()
        .flat_map(|line| [line.to_owned(), line.replacen('.', "5", 1)]);
    let puzzles: Vec<Grid> =
        puzzles.map(|text| text.parse().unwrap()).chain([Grid::EMPTY]).collect();
    let solver = Solver::new();
    let mut second = Search::<LockedCandidates>::new(&puzzles, Goal::SecondOpinion);
    assert!(second.run(solver.backend, u64::MAX));
    let found: Vec<_> = second.findings.iter().map(|finding| finding.solutions).collect();
    assert_eq!(found, solver.count_batch(&puzzles, 1));
}
