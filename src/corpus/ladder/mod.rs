//! Solving as a person would: a ladder of techniques, always on the lowest rung that helps.
//!
//! A pattern that other steps have eaten into is still a pattern, or has become an easier one that
//! removes as much. So the order of steps never changes where the rungs up to a given one stall,
//! and the hardest technique is the same for all isomorphs. A new rung must keep that true.

mod notes;
mod patterns;
mod step;

use self::notes::Notes;
pub use self::step::{Step, Technique};
use crate::grid::Grid;

/// Every step from a puzzle to its only solution.
pub(super) fn steps(puzzle: &Grid, solution: &Grid) -> Vec<Step> {
    let mut notes = Notes::new(puzzle);
    let mut steps = Vec::new();
    while let Some(step) = notes.easiest_step().or_else(|| notes.guess(solution)) {
        notes.apply(&step);
        steps.push(step);
    }
    steps
}

/// The hardest technique among the [`steps`] of a puzzle with one solution, given how far singles
/// take it. `None` for a full grid.
pub(super) fn hardest_technique(puzzle: &Grid, singles_fixpoint: &Grid) -> Option<Technique> {
    if puzzle.is_full() {
        return None;
    }
    if singles_fixpoint.is_full() {
        let mut notes = Notes::new(puzzle);
        notes.place_naked_singles();
        return Some(if notes.is_full() {
            Technique::NakedSingle
        } else {
            Technique::HiddenSingle
        });
    }
    let mut notes = Notes::new(singles_fixpoint);
    let mut hardest = None;
    while let Some(step) = notes.easiest_step() {
        notes.apply(&step);
        hardest = hardest.max(Some(step.technique));
    }
    if notes.is_full() { hardest } else { Some(Technique::Guess) }
}
