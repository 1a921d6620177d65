//! Grading answers to pencil marks, and minimizing them.

use super::random::Random;
use super::verify::Mistake;
use super::waves::PUZZLES_AT_ONCE;
use crate::engine::Solver;
use crate::grid::{Candidates, Cell, Digits, Grid, Reason};

impl Solver {
    /// As [`Solver::verify_batch`], for pencil marks. A digit that its cell's marks rule out is
    /// [`Mistake::ChangesGiven`].
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn verify_marks(
        &self,
        puzzles: &[Candidates],
        answers: &[Grid],
    ) -> Vec<Result<(), Mistake>> {
        let givens: Vec<_> = puzzles.iter().map(Candidates::givens).collect();
        let mut grades = self.verify_batch(&givens, answers);
        for ((puzzle, answer), grade) in puzzles.iter().zip(answers).zip(&mut grades) {
            let departs = |&cell: &Cell| match answer[cell] {
                0 => puzzle.get(cell).len() == 1,
                digit => !puzzle.get(cell).contains(digit),
            };
            if let Some(cell) = Cell::all().find(departs) {
                *grade = Err(Mistake::ChangesGiven { cell });
            }
        }
        grades
    }

    /// As [`Solver::verify_claims`], for pencil marks.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn verify_claims_on_marks(
        &self,
        puzzles: &[Candidates],
        answers: &[Option<Grid>],
    ) -> Vec<Result<(), Mistake>> {
        let grids: Vec<_> = answers.iter().map(|answer| answer.unwrap_or(Grid::EMPTY)).collect();
        let mut grades = self.verify_marks(puzzles, &grids);
        let claims: Vec<_> = (0..grids.len()).filter(|&index| !grids[index].is_full()).collect();
        let claimed: Vec<_> = claims.iter().map(|&index| puzzles[index]).collect();
        for (index, solutions) in claims.into_iter().zip(self.count_candidates(&claimed, 1)) {
            if solutions == 0 {
                grades[index] = Ok(());
            } else if answers[index].is_none() {
                grades[index] = Err(Mistake::Solvable);
            }
        }
        grades
    }

    /// As [`Solver::minimize_batch`], for pencil marks, whose clues are the digits that they rule
    /// out. Each is put back, by cell and then by digit, if the solution stays unique.
    ///
    /// That is hundreds of searches for each puzzle, and can take tens of milliseconds. So a caller
    /// that must be able to stop should pass a few at a time.
    pub fn minimize_marks(&self, puzzles: &[Candidates]) -> Vec<Result<Candidates, Reason>> {
        let chunks = puzzles.chunks(PUZZLES_AT_ONCE);
        chunks.flat_map(|chunk| loosen_together(self, chunk, |_| None)).collect()
    }

    /// As [`Solver::minimize_marks`], in the random orders of [`Solver::minimize_seeded`].
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn minimize_marks_seeded(
        &self,
        puzzles: &[Candidates],
        seed: u64,
        indices: &[u64],
    ) -> Vec<Result<Candidates, Reason>> {
        assert_eq!(puzzles.len(), indices.len(), "each puzzle needs one index");
        let chunks = puzzles.chunks(PUZZLES_AT_ONCE).zip(indices.chunks(PUZZLES_AT_ONCE));
        chunks
            .flat_map(|(chunk, indices)| {
                loosen_together(self, chunk, |nth| Some(Random::new(seed, indices[nth])))
            })
            .collect()
    }
}

/// A puzzle's trials depend on one another, so each wave takes one from every puzzle.
fn loosen_together(
    solver: &Solver,
    puzzles: &[Candidates],
    shuffler: impl Fn(usize) -> Option<Random>,
) -> Vec<Result<Candidates, Reason>> {
    let solved = solver.plain().with_unique(true).solve_marks(puzzles);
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
        for ((puzzle, order), solutions) in open.iter_mut().zip(solver.count_candidates(&trials, 1))
        {
            let (cell, digit) = order[step];
            if solutions == 0 {
                puzzle.set(cell, puzzle.get(cell) | Digits::of(digit));
            }
        }
    }
    results
}
