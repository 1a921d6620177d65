//! Filling the cells of a puzzle that are forced.

use super::waves::{PUZZLES_AT_ONCE, Waves};
use crate::engine::{Sample, Solver};
use crate::grid::{Candidates, Cell, Grid, Reason};

impl Solver {
    /// Fills what naked and hidden singles fill, in each puzzle. No option but the back end applies.
    ///
    /// A puzzle with no solution gets its reason. One with several keeps them all.
    pub fn expand_batch(&self, puzzles: &[Grid]) -> Vec<Result<Grid, Reason>> {
        fill_solvable(self, puzzles, |puzzles| drop(self.apply_singles(puzzles)))
    }

    /// Fills every cell on which all of a puzzle's solutions agree, however many they are.
    ///
    /// A puzzle with no solution gets its reason. No option but the back end applies.
    ///
    /// ```
    /// use ninefold::{Grid, Solver};
    ///
    /// let two_solutions: Grid =
    ///     "...618572782359...651742389273895...195476238864231957527164893918523764436987125".parse()?;
    /// assert_eq!(Solver::new().backbone_batch(&[two_solutions])[0]?.clues(), 75);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn backbone_batch(&self, puzzles: &[Grid]) -> Vec<Result<Grid, Reason>> {
        fill_solvable(self, puzzles, |puzzles| settle_backbones(self, puzzles))
    }
}

/// `fill` leaves one candidate in each cell that is to be filled, and several in the others.
fn fill_solvable(
    solver: &Solver,
    puzzles: &[Grid],
    fill: impl Fn(&mut [Candidates]),
) -> Vec<Result<Grid, Reason>> {
    let mut results = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunks(PUZZLES_AT_ONCE) {
        let first = results.len();
        let verdicts = solver.plain().check_batch(puzzles).into_iter().zip(puzzles);
        results.extend(verdicts.map(|(verdict, &puzzle)| verdict.reason().map_or(Ok(puzzle), Err)));
        let mut solvable: Vec<_> =
            results[first..].iter().flatten().map(|&puzzle| puzzle.into()).collect();
        fill(&mut solvable);
        for (result, filled) in results[first..].iter_mut().flatten().zip(solvable) {
            *result = filled.givens();
        }
    }
    results
}

/// Asks of each cell whether another digit has a solution. One that does clears every cell in
/// which it differs, so few cells need asking.
fn settle_backbones(solver: &Solver, puzzles: &mut [Candidates]) {
    solver.narrow(puzzles);
    let mut seen = puzzles.to_vec();
    let mut open = Vec::new();
    for (index, sample) in solver.sample(puzzles).enumerate() {
        match sample {
            Sample::Two(union) => {
                seen[index] = union;
                open.push((index, Cell::all()));
            }
            Sample::Only(solution) => seen[index] = solution,
            Sample::NoSolution => unreachable!("every puzzle has a solution"),
        }
    }
    let mut waves = Waves::new(open.len());
    while waves.next(|nth, wave| {
        let (index, cells) = &mut open[nth];
        let (puzzle, seen) = (&puzzles[*index], &seen[*index]);
        let is_doubtful = |&cell: &Cell| seen.get(cell).len() == 1 && puzzle.get(cell).len() > 1;
        for cell in cells.filter(is_doubtful).take(wave.width()) {
            wave.ask((*index, cell), puzzle).remove(cell, seen.get(cell));
        }
    }) {
        for (_, (index, cell), sample) in waves.answers(solver.sample(&waves.trials)) {
            match sample {
                Sample::NoSolution => puzzles[index].set(cell, seen[index].get(cell)),
                Sample::Only(found) | Sample::Two(found) => seen[index] = found.union(&seen[index]),
            }
        }
    }
    puzzles.copy_from_slice(&seen);
}
