//! The pairs of clues that leave a grid with one solution.
//!
//! There are tens of thousands of pairs, but two solutions that agree in sixty blanks rule out
//! nearly two thousand at once. So most pairs are never tried.

use std::slice;

use super::bases::Base;
use super::open::{Agreement, Clue, Open};
use super::single::sift;
use crate::corpus::waves::Waves;
use crate::engine::{Sample, Solver};
use crate::grid::{CELLS, Candidates, Cell, Digits, Grid};

/// A first clue, and the second ones that are still in doubt with it.
struct Row {
    first: Clue,
    /// The base with the first clue, and what plainly follows.
    narrowed: Candidates,
    seconds: Open,
}

/// The base with each pair of clues that leaves it one solution, in order.
pub(super) fn completions(solver: &Solver, base: &Base) -> Vec<Grid> {
    let cells: Vec<_> = base.free_cells().collect();
    let mut rows = rows(solver, base, &cells);
    let mut row_of = [[0; 10]; CELLS];
    for (index, &Row { first: (cell, digit), .. }) in rows.iter().enumerate() {
        row_of[cell.index()][usize::from(digit)] = index;
    }

    let (mut decisive, mut waves) = (Vec::new(), Waves::new(rows.len()));
    // One trial from each row, since those of one row would mostly rule out one another.
    while waves.next(|nth, wave| {
        let Row { first, narrowed, seconds } = &mut rows[nth];
        if let Some((cell, digit)) = seconds.take() {
            wave.ask([*first, (cell, digit)], narrowed).set(cell, Digits::of(digit));
        }
    }) {
        for (_, pair, sample) in waves.answers(solver.sample(&waves.trials)) {
            match sample {
                Sample::NoSolution => {}
                Sample::Only(_) => decisive.push(pair),
                Sample::Two(union) => {
                    let agreement = Agreement::new(union);
                    for &cell in &cells {
                        if let Some(digit) = agreement.digit(cell) {
                            rows[row_of[cell.index()][usize::from(digit)]]
                                .seconds
                                .close(&agreement);
                        }
                    }
                }
            }
        }
    }
    decisive.sort_unstable();
    let add = |grid: Grid, (cell, digit)| grid.with(cell, digit);
    decisive.into_iter().map(|pair| pair.into_iter().fold(base.grid, add)).collect()
}

/// A row for each clue in `cells` that leaves any solution.
fn rows(solver: &Solver, base: &Base, cells: &[Cell]) -> Vec<Row> {
    let possible = sift(solver, slice::from_ref(base))[0].possible;
    let clues_in = |&cell: &Cell| possible.digits(cell).map(move |digit| (cell, digit));
    let firsts: Vec<_> = cells.iter().flat_map(clues_in).collect();
    let mut narrowed: Vec<_> =
        firsts.iter().map(|&(cell, digit)| possible.with(cell, digit)).collect();
    solver.narrow(&mut narrowed);
    let row = |(first, narrowed): (Clue, Candidates)| {
        let later = cells.iter().copied().filter(|&cell| cell > first.0);
        Row { first, narrowed, seconds: Open::new(&narrowed, later) }
    };
    firsts.into_iter().zip(narrowed).map(row).collect()
}
