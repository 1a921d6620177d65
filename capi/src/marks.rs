//! The calls on pencil marks.

use std::ffi::c_char;

use library::Candidates;

use crate::batch;
use crate::codes::{NinefoldOutcome, NinefoldStatus};
use crate::solver::NinefoldSolver;

/// Reads pencil marks from 729 characters, nine for each cell, into 81 masks. The text need
/// not end with a null byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_parse_marks(
    text: *const c_char,
    length: usize,
    masks: *mut u16,
) -> NinefoldStatus {
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::parse::<Candidates>(text, length, masks) }
}

/// As `ninefold_check`, for pencil marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_check_marks(
    solver: *const NinefoldSolver,
    puzzles: *const u16,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::check::<Candidates>(solver, puzzles, count, outcomes) }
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
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::solve::<Candidates>(solver, puzzles, count, solutions, outcomes) }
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
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::count::<Candidates>(solver, puzzles, count, limit, counts) }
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
    // SAFETY: the header asks for all that this needs.
    unsafe { batch::verify::<Candidates>(solver, puzzles, answers, count, outcomes) }
}
