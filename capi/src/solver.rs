//! The options of a call, behind a pointer so that more can be added.

use std::ffi::{CStr, c_char};

use library::{Backend, Solver};

use crate::codes::{NinefoldStatus, guarded};

/// Options. Where a batch call takes one, null stands for a new one.
pub struct NinefoldSolver(Solver);

/// # Safety
///
/// `solver` is null or live.
pub unsafe fn options(solver: *const NinefoldSolver) -> Solver {
    // SAFETY: as the caller promises.
    unsafe { solver.as_ref() }.map_or_else(Solver::new, |solver| solver.0)
}

/// # Safety
///
/// `solver` is null, or live and in no other use.
unsafe fn change(
    solver: *mut NinefoldSolver,
    change: impl FnOnce(Solver) -> Result<Solver, NinefoldStatus>,
) -> NinefoldStatus {
    guarded(|| {
        // SAFETY: as the caller promises.
        let solver = unsafe { solver.as_mut() }.ok_or(NinefoldStatus::BadArgument)?;
        solver.0 = change(solver.0)?;
        Ok(())
    })
}

/// A solver on the fastest back end, with no cap, that accepts several solutions.
#[unsafe(no_mangle)]
pub extern "C" fn ninefold_solver_new() -> *mut NinefoldSolver {
    Box::into_raw(Box::new(NinefoldSolver(Solver::new())))
}

/// Frees a solver. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solver_free(solver: *mut NinefoldSolver) {
    if !solver.is_null() {
        // SAFETY: a live solver came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(solver) });
    }
}

/// Caps the nested guesses of checking and solving, as `--smax` does. A negative number lifts it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solver_set_smax(
    solver: *mut NinefoldSolver,
    smax: i32,
) -> NinefoldStatus {
    // SAFETY: the header asks for a solver that is in no other use.
    unsafe { change(solver, |solver| Ok(solver.with_smax(smax.try_into().ok()))) }
}

/// Makes checking and solving reject a puzzle with several solutions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solver_set_unique(
    solver: *mut NinefoldSolver,
    unique: bool,
) -> NinefoldStatus {
    // SAFETY: the header asks for a solver that is in no other use.
    unsafe { change(solver, |solver| Ok(solver.with_unique(unique))) }
}

/// Makes checking look for broken rules alone, and never search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solver_set_rules_only(
    solver: *mut NinefoldSolver,
    rules_only: bool,
) -> NinefoldStatus {
    // SAFETY: the header asks for a solver that is in no other use.
    unsafe { change(solver, |solver| Ok(solver.with_rules_only(rules_only))) }
}

/// Chooses the instruction set: `auto`, `scalar`, `sse2`, `sse4.2`, `avx2`, `avx512` or `neon`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solver_set_backend(
    solver: *mut NinefoldSolver,
    name: *const c_char,
) -> NinefoldStatus {
    if name.is_null() {
        return NinefoldStatus::BadArgument;
    }
    // SAFETY: it is a C string, and not null.
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    let choose = |solver: Solver| {
        let backend = str::from_utf8(name).ok().and_then(Backend::named);
        let chosen = backend.and_then(|backend| solver.with_backend(backend).ok());
        chosen.ok_or(NinefoldStatus::BadBackend)
    };
    // SAFETY: the header asks for a solver that is in no other use.
    unsafe { change(solver, choose) }
}
