//! The calls on grids.

use std::ffi::c_char;

use library::Grid;

use crate::batch;
use crate::codes::{NinefoldOutcome, NinefoldStatus};
use crate::solver::NinefoldSolver;

/// Reads a grid from 81 characters, on one line or nine, into 81 cells. A blank is one of
/// `. 0 - _ x X *`. The text need not end with a null byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_parse(
    text: *const c_char,
    length: usize,
    cells: *mut u8,
) -> NinefoldStatus {
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::parse::<Grid>(text, length, cells) }
}

/// Says whether each grid is solved, can be solved, or neither.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_check(
    solver: *const NinefoldSolver,
    puzzles: *const u8,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::check::<Grid>(solver, puzzles, count, outcomes) }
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
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::solve::<Grid>(solver, puzzles, count, solutions, outcomes) }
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
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::count::<Grid>(solver, puzzles, count, limit, counts) }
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
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::verify::<Grid>(solver, puzzles, answers, count, outcomes) }
}
