//! The calls on pencil marks.

use std::ffi::c_char;

use library::Candidates;

use crate::batch::{self, Input, Output};
use crate::codes::{NinefoldOutcome, NinefoldStatus, guarded};
use crate::solver::{NinefoldSolver, options};

/// Reads pencil marks from 729 characters, nine for each cell, into 81 masks. The text need
/// not end with a null byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_parse_marks(
    text: *const c_char,
    length: usize,
    masks: *mut u16,
) -> NinefoldStatus {
    // SAFETY: the header asks for `length` bytes of text, and room for one puzzle.
    guarded(|| unsafe {
        let puzzle: Candidates = batch::parse(text, length)?;
        Output::new(masks.cast(), 1)?.push(*puzzle.masks());
        Ok(())
    })
}

/// As `ninefold_check`, for pencil marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_check_marks(
    solver: *const NinefoldSolver,
    puzzles: *const u16,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let check = |chunk: &[_]| options(solver).of().check_batch(chunk);
        batch::check(Input::new(puzzles, count)?, Output::new(outcomes, count)?, check)
    })
}

/// As `ninefold_solve`, for pencil marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solve_marks(
    solver: *const NinefoldSolver,
    puzzles: *const u16,
    count: usize,
    solutions: *mut u8,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let solve = |chunk: &[_]| options(solver).of().solve_batch(chunk);
        let solutions = Output::new(solutions.cast(), count)?;
        batch::solve(Input::new(puzzles, count)?, solutions, Output::new(outcomes, count)?, solve)
    })
}

/// As `ninefold_count`, for pencil marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_count_marks(
    solver: *const NinefoldSolver,
    puzzles: *const u16,
    count: usize,
    limit: u64,
    counts: *mut u64,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let count_chunk = |chunk: &[_]| options(solver).of().count_batch(chunk, limit);
        batch::count(Input::new(puzzles, count)?, Output::new(counts, count)?, count_chunk)
    })
}

/// As `ninefold_verify`, for pencil marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_verify_marks(
    solver: *const NinefoldSolver,
    puzzles: *const u16,
    answers: *const u8,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let verify = |puzzles: &[_], answers: &[_]| options(solver).of().verify_batch(puzzles, answers);
        let (puzzles, answers) = (Input::new(puzzles, count)?, Input::new(answers, count)?);
        batch::verify(puzzles, answers, Output::new(outcomes, count)?, verify)
    })
}
