//! What calls return, and what they say of each puzzle. The numbers never change.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use library::{Mistake, Reason, Verdict};

/// How a call ended. After an error other than a fault, it has written nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NinefoldStatus {
    /// It did its work, whatever it found of the puzzles.
    Ok = 0,
    /// A pointer is null or misaligned, or no array can hold `count` puzzles.
    BadArgument = 1,
    /// A cell is above 9, a mask is above 511, or a text is no grid.
    BadPuzzle = 2,
    /// There is no such back end, or this processor cannot run it.
    BadBackend = 3,
    /// A bug in ninefold, which is described on standard error.
    Fault = 4,
}

/// What is so of one puzzle or answer. A later release may add failures.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NinefoldOutcome {
    /// The grid is full and breaks no rule, a solution was written, or the answer is correct.
    Solved = 0,
    /// The puzzle has blanks, and passes.
    Valid = 1,
    /// A row, column or box repeats a digit.
    Duplicate = 2,
    /// No solution: a cell has no possible digit.
    NoDigit = 3,
    /// No solution: a row, column or box has no place for a digit.
    NoPlace = 4,
    /// No solution, for no such plain reason.
    NoSolution = 5,
    /// Several solutions, where the solver requires one.
    MultipleSolutions = 6,
    /// Unknown: the cap on nested guesses cut the search short.
    Smax = 7,
    /// The answer does not keep a given, or has a digit that the marks rule out.
    ChangedGiven = 8,
    /// The answer is unfinished.
    BlankCell = 9,
    /// A failure that has no number yet.
    Failed = 10,
}

/// By the number of the outcome. The failures have the codes of the command line.
const NAMES: [&CStr; 11] = [
    c"solved",
    c"valid",
    c"duplicate",
    c"no-digit",
    c"no-place",
    c"no-solution",
    c"multiple-solutions",
    c"smax",
    c"changed-given",
    c"blank-cell",
    c"failed",
];

/// The word for an outcome, such as `no-solution`, or `failed` for a number that is none. It is
/// never null, and must not be freed.
#[unsafe(no_mangle)]
pub extern "C" fn ninefold_outcome_name(outcome: u8) -> *const c_char {
    NAMES[usize::from(outcome.min(NinefoldOutcome::Failed as u8))].as_ptr()
}

impl From<Reason> for NinefoldOutcome {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Duplicate { .. } => Self::Duplicate,
            Reason::NoDigit { .. } => Self::NoDigit,
            Reason::NoPlace { .. } => Self::NoPlace,
            Reason::NoSolution => Self::NoSolution,
            Reason::MultipleSolutions => Self::MultipleSolutions,
            Reason::CapReached { .. } => Self::Smax,
            _ => Self::Failed,
        }
    }
}

impl From<Verdict> for NinefoldOutcome {
    fn from(verdict: Verdict) -> Self {
        let passed = if verdict == Verdict::Solved { Self::Solved } else { Self::Valid };
        verdict.reason().map_or(passed, Self::from)
    }
}

impl From<Result<(), Mistake>> for NinefoldOutcome {
    fn from(grade: Result<(), Mistake>) -> Self {
        match grade {
            Ok(()) => Self::Solved,
            Err(Mistake::ChangesGiven { .. }) => Self::ChangedGiven,
            Err(Mistake::Repeats { reason, .. }) => reason.into(),
            Err(Mistake::LeavesBlank { .. }) => Self::BlankCell,
            Err(_) => Self::Failed,
        }
    }
}

/// Runs the body of a call, and keeps any panic on this side of the interface.
pub fn guarded(body: impl FnOnce() -> Result<(), NinefoldStatus>) -> NinefoldStatus {
    // A panic can leave only the caller's outputs half done, and the status says so.
    let ending = catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(NinefoldStatus::Fault));
    ending.err().unwrap_or(NinefoldStatus::Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guarded(|| panic!("on purpose")), NinefoldStatus::Fault);
    }
}
