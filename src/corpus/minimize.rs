//! Minimal puzzles: those that need every one of their clues.

use std::slice;

use super::carve::{Carving, carve};
use super::clues::Clues;
use super::random::Random;
use super::swaps::Swaps;
use super::waves::{PUZZLES_AT_ONCE, Waves};
use crate::engine::{FEWEST_CLUES, Solver};
use crate::grid::{Candidates, Cell, Digits, Grid, Puzzle, Puzzles, Reason};

impl<P: Puzzle> Solver<P> {
    /// Removes clues in reading order, each if the solution stays unique, so that no more can go.
    ///
    /// Another order might leave fewer. No option but the back end applies.
    ///
    /// The clues of pencil marks are the digits that they rule out. Trying those is hundreds of
    /// searches, which can take tens of milliseconds.
    ///
    /// # Errors
    ///
    /// Unless the puzzle has exactly one solution.
    pub fn minimize(&self, puzzle: &P) -> Result<P, Reason> {
        self.minimize_batch(slice::from_ref(puzzle))[0]
    }

    /// [`Solver::minimize`] for each puzzle, in order.
    pub fn minimize_batch(&self, puzzles: &[P]) -> Vec<Result<P, Reason>> {
        self.minimize_with(puzzles, |_| None)
    }

    /// As [`Solver::minimize_batch`], but tries each puzzle's clues in a uniformly random order.
    ///
    /// A result depends on the seed, the puzzle and its index alone, on any machine and in any
    /// release. Repeat a puzzle under other indices for other results.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn minimize_seeded(
        &self,
        puzzles: &[P],
        seed: u64,
        indices: &[u64],
    ) -> Vec<Result<P, Reason>> {
        assert_eq!(puzzles.len(), indices.len(), "each puzzle needs one index");
        self.minimize_with(puzzles, |nth| Some(Random::new(seed, indices[nth])))
    }

    /// `shuffler` gives the numbers that order the nth puzzle's clues, or none for reading order.
    fn minimize_with(
        &self,
        puzzles: &[P],
        shuffler: impl Fn(usize) -> Option<Random>,
    ) -> Vec<Result<P, Reason>> {
        let mut results = Vec::with_capacity(puzzles.len());
        for chunk in puzzles.chunks(PUZZLES_AT_ONCE) {
            let first = results.len();
            let shuffler = &|nth| shuffler(first + nth);
            match P::all(chunk) {
                Puzzles::Givens(grids) => {
                    let carved = carve_together(&self.of(), grids, shuffler);
                    results.extend(carved.into_iter().map(|result| result.map(P::from)));
                }
                Puzzles::Candidates(marks) => {
                    let loosened = loosen_together(&self.of(), marks, shuffler);
                    results.extend(loosened.into_iter().map(|result| result.map(P::from_marks)));
                }
            }
        }
        results
    }
}

fn carve_together(
    solver: &Solver,
    puzzles: &[Grid],
    shuffler: &dyn Fn(usize) -> Option<Random>,
) -> Vec<Result<Grid, Reason>> {
    let mut results = solver.only_solutions(puzzles);
    let cells: Vec<Cell> = Cell::all().collect();
    let plan = |(nth, (puzzle, result)): (usize, (&Grid, &Result<Grid, Reason>))| {
        let solution = result.as_ref().ok()?;
        let mut order: Vec<_> =
            puzzle.givens().map(|cell| slice::from_ref(&cells[cell.index()])).collect();
        shuffler(nth).into_iter().for_each(|mut random| random.shuffle(&mut order));
        Some(Carving::new(*puzzle, solution, order))
    };
    let mut carvings: Vec<_> = puzzles.iter().zip(&results).enumerate().filter_map(plan).collect();
    carve(solver, &mut carvings);
    for (result, carving) in results.iter_mut().flatten().zip(carvings) {
        *result = carving.puzzle();
    }
    results
}

/// The clues of pencil marks are the digits that they rule out. Each is put back if it can be.
fn loosen_together(
    solver: &Solver<Candidates>,
    puzzles: &[Candidates],
    shuffler: &dyn Fn(usize) -> Option<Random>,
) -> Vec<Result<Candidates, Reason>> {
    let solved = solver.only_solutions(puzzles).into_iter().zip(puzzles);
    let mut results: Vec<_> = solved.map(|(solved, &puzzle)| solved.map(|_| puzzle)).collect();
    let mut open = Vec::new();
    for (nth, result) in results.iter_mut().enumerate() {
        let Ok(puzzle) = result else { continue };
        let ruled_out =
            |cell| (Digits::ALL - puzzle.get(cell)).iter().map(move |digit| (cell, digit));
        let mut order: Vec<_> = Cell::all().flat_map(ruled_out).collect();
        shuffler(nth).into_iter().for_each(|mut random| random.shuffle(&mut order));
        open.push((puzzle, order.into_iter()));
    }
    let mut waves = Waves::new(open.len());
    while waves.next(|nth, wave| {
        // Any new solution would have the digit that is put back.
        if let Some((cell, digit)) = open[nth].1.next() {
            wave.ask((cell, digit), open[nth].0).set(cell, Digits::of(digit));
        }
    }) {
        for (nth, (cell, digit), solutions) in waves.answers(solver.count_batch(&waves.trials, 1)) {
            let (puzzle, _) = &mut open[nth];
            if solutions == 0 {
                puzzle.set(cell, puzzle.get(cell) | Digits::of(digit));
            }
        }
    }
    results
}

/// Whether each puzzle, which has one solution, needs all its clues.
pub(crate) fn are_minimal(solver: &Solver, puzzles: &[Grid], solutions: &[Grid]) -> Vec<bool> {
    let mut minimal: Vec<_> =
        puzzles.iter().map(|puzzle| puzzle.clues() == FEWEST_CLUES as usize).collect();
    let mut open = Vec::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        if !minimal[index]
            && let Some(mut clues) = without_plain_spare_clue(puzzle)
        {
            minimal[index] = true;
            let doubtful = doubtful_clues(&mut clues, puzzle, &solutions[index]);
            open.push((index, clues, doubtful.into_iter()));
        }
    }
    let mut waves = Waves::new(open.len());
    while waves.next(|nth, wave| {
        let (index, clues, untried) = &mut open[nth];
        let width = if minimal[*index] { wave.width() } else { 0 };
        untried.take(width).for_each(|cell| clues.pose_trial(cell, wave));
    }) {
        for (nth, (), solutions) in waves.answers(solver.of().count_batch(&waves.trials, 1)) {
            minimal[open[nth].0] &= solutions > 0;
        }
    }
    minimal
}

/// The clues of a puzzle, unless a single would put one of them back at once.
fn without_plain_spare_clue(puzzle: &Grid) -> Option<Clues> {
    let mut clues = Clues::new(*puzzle);
    for cell in puzzle.givens() {
        clues.remove(cell);
        if clues.is_single(cell) {
            return None;
        }
        clues.put_back(cell);
    }
    Some(clues)
}

/// The clues that no swap shows to be needed.
fn doubtful_clues(clues: &mut Clues, puzzle: &Grid, solution: &Grid) -> Vec<Cell> {
    let swaps = Swaps::of(solution);
    let is_doubtful = |&cell: &Cell| {
        clues.remove(cell);
        let is_needed = clues.allows_swap(cell, &swaps);
        clues.put_back(cell);
        !is_needed
    };
    puzzle.givens().filter(is_doubtful).collect()
}
