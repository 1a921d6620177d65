//! Solving as a person would: a ladder of techniques, always on the lowest rung that helps.
//!
//! A pattern that other steps have eaten into is still a pattern, or has become an easier one that
//! removes as much. So the order of steps never changes where the rungs up to a given one stall,
//! and the hardest technique is the same for all isomorphs. A new rung must keep that true.

mod climb;
mod notes;
mod patterns;
mod step;
mod subsets;

pub(super) use self::climb::hardest_after;
use self::notes::Notes;
pub use self::step::{Step, Technique};
use crate::grid::{Candidates, Grid};

/// Every step from a puzzle to its only solution.
pub(super) fn steps(puzzle: &Candidates, solution: &Grid) -> Vec<Step> {
    let mut notes = Notes::new(puzzle);
    let mut steps = Vec::new();
    while let Some(step) = notes.easiest_step().or_else(|| notes.guess(solution)) {
        notes.apply(&step);
        steps.push(step);
    }
    steps
}
