//! The calls on grids.

use std::ffi::c_char;

use library::Grid;

use crate::batch::{self, Input, Output};
use crate::codes::{NinefoldOutcome, NinefoldStatus, guarded};
use crate::solver::{NinefoldSolver, options};

/// Reads a grid from 81 characters, on one line or nine, into 81 cells. A blank is one of
/// `. 0 - _ x X *`. The text need not end with a null byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_parse(
    text: *const c_char,
    length: usize,
    cells: *mut u8,
) -> NinefoldStatus {
    // SAFETY: the header asks for `length` bytes of text, and room for one puzzle.
    guarded(|| unsafe {
        let puzzle: Grid = batch::parse(text, length)?;
        Output::new(cells.cast(), 1)?.push(*puzzle.cells());
        Ok(())
    })
}

/// Says whether each grid is solved, can be solved, or neither.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_check(
    solver: *const NinefoldSolver,
    puzzles: *const u8,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let check = |chunk: &[_]| options(solver).check_batch(chunk);
        batch::check(Input::new(puzzles, count)?, Output::new(outcomes, count)?, check)
    })
}

/// Writes a solution for each puzzle, or 81 zeros where the outcome is a failure. `solutions` may
/// be `puzzles` itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solve(
    solver: *const NinefoldSolver,
    puzzles: *const u8,
    count: usize,
    solutions: *mut u8,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let solve = |chunk: &[_]| options(solver).solve_batch(chunk);
        let solutions = Output::new(solutions.cast(), count)?;
        batch::solve(Input::new(puzzles, count)?, solutions, Output::new(outcomes, count)?, solve)
    })
}

/// Counts each puzzle's solutions, and stops at `limit`. No option but the back end applies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_count(
    solver: *const NinefoldSolver,
    puzzles: *const u8,
    count: usize,
    limit: u64,
    counts: *mut u64,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let count_chunk = |chunk: &[_]| options(solver).count_batch(chunk, limit);
        batch::count(Input::new(puzzles, count)?, Output::new(counts, count)?, count_chunk)
    })
}

/// Says whether each answer solves its puzzle. Any solution is correct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_verify(
    solver: *const NinefoldSolver,
    puzzles: *const u8,
    answers: *const u8,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let verify = |puzzles: &[_], answers: &[_]| options(solver).verify_batch(puzzles, answers);
        let (puzzles, answers) = (Input::new(puzzles, count)?, Input::new(answers, count)?);
        batch::verify(puzzles, answers, Output::new(outcomes, count)?, verify)
    })
}
