//! Minimizing pencil marks, whose clues are the digits that they rule out.

use super::random::Random;
use crate::engine::Solver;
use crate::grid::{Candidates, Cell, Digits, Reason};

/// Puts back each digit, by cell and then by digit or as `shuffler` orders them, if the solution
/// stays unique. A puzzle's trials depend on one another, so each wave takes one from every puzzle.
pub(super) fn loosen_together(
    solver: &Solver<Candidates>,
    puzzles: &[Candidates],
    shuffler: &dyn Fn(usize) -> Option<Random>,
) -> Vec<Result<Candidates, Reason>> {
    let solved = solver.only_solutions(puzzles);
    let mut results: Vec<_> =
        solved.iter().zip(puzzles).map(|(solved, &puzzle)| solved.map(|_| puzzle)).collect();
    let mut open = Vec::new();
    for (nth, result) in results.iter_mut().enumerate() {
        let Ok(puzzle) = result else { continue };
        let ruled_out =
            |cell| (Digits::ALL - puzzle.get(cell)).iter().map(move |digit| (cell, digit));
        let mut order: Vec<_> = Cell::all().flat_map(ruled_out).collect();
        if let Some(mut random) = shuffler(nth) {
            random.shuffle(&mut order);
        }
        open.push((puzzle, order));
    }
    for step in 0.. {
        open.retain(|(_, order)| step < order.len());
        if open.is_empty() {
            break;
        }
        // Any new solution would have the digit that is put back.
        let trials: Vec<_> =
            open.iter().map(|(puzzle, order)| puzzle.with(order[step].0, order[step].1)).collect();
        for ((puzzle, order), solutions) in open.iter_mut().zip(solver.count_batch(&trials, 1)) {
            let (cell, digit) = order[step];
            if solutions == 0 {
                puzzle.set(cell, puzzle.get(cell) | Digits::of(digit));
            }
        }
    }
    results
}
