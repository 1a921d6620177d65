//! What happens to a puzzle that guesses for long and finds nothing.
//!
//! A sparse grid, or a guess in one, can hide a contradiction that the kernel's rules do not see.
//! The lanes then try everything else in vain. An audit asks stronger means how much of the work
//! ahead has no solution, and drops that. It drops no solution, so it changes no answer.

use super::lanes::Lanes;
use crate::engine::refute::Refuter;
use crate::grid::{Candidates, Cell};

/// The dead ends before the first audit, which is by rule alone. Few of the hardest puzzles
/// take as many.
const DEAD_ENDS: u32 = 256;
/// The conflicts that a later audit may spend, for every [`DEAD_ENDS`] that it has waited.
const CONFLICTS: u32 = 256;
/// Pencil marks that rule out this many digits beyond what their givens do are no sparse grid.
const MANY_MARKS: usize = 32;
/// Those can need a hundred thousand honest dead ends, and a conflict costs dozens. So their audits
/// get this much less to spend, which holds them to about a tenth of the time.
const THRIFT: u32 = 256;
/// Fewer conflicts than this do not repay setting out to learn.
const FEWEST_CONFLICTS: u32 = 32;
/// Keeps the doubled figures within their type.
const MOST_DOUBLINGS: u8 = 20;

/// One puzzle's patience, whatever the lanes that it is in. A solution restores it.
#[derive(Clone, Copy, Default)]
pub(super) struct Patience {
    /// The dead ends since the last solution or audit.
    spent: u32,
    /// The audits that ran out of effort. Each doubles the wait for the next, and its effort.
    doublings: u8,
}

impl Patience {
    /// Counts a dead end. True if an audit is due.
    #[inline(always)]
    pub fn spend(&mut self) -> bool {
        self.spent += 1;
        self.is_spent()
    }

    #[inline(always)]
    fn is_spent(self) -> bool {
        self.spent >= DEAD_ENDS << self.doublings
    }

    /// If an audit is due, drops as many of the puzzle's next parts as can be refuted together.
    /// `marks` is the puzzle, if it may be one of pencil marks.
    pub fn audit(&mut self, lanes: &mut Lanes, puzzle: usize, marks: Option<&Candidates>) {
        if !self.is_spent() {
            return;
        }
        // The parts that come next lie under one guess. Their union is about the grid as it was
        // then, so one refutation covers them all.
        let (mut owners, mut unions) = (Vec::new(), Vec::new());
        for lane in lanes.working_on(puzzle) {
            for part in lanes.parts(lane) {
                owners.push(lane);
                unions.push(part.union(unions.last().unwrap_or(&Candidates::NONE)));
            }
        }
        let mut refuter = Refuter::new(self.conflicts(marks));
        let refuted = match unions.split_last() {
            Some((all, _)) if refuter.refutes(all) => unions.len(),
            Some((_, others)) => refuted_prefix(others, &mut refuter),
            None => 0,
        };
        owners[..refuted].iter().for_each(|&lane| lanes.backtrack(lane));

        self.spent = 0;
        if refuter.is_exhausted() || refuted == 0 {
            self.doublings = MOST_DOUBLINGS.min(self.doublings + 1);
        }
    }

    /// What the audit that is due may spend.
    fn conflicts(self, marks: Option<&Candidates>) -> u32 {
        let conflicts = if self.doublings == 0 { 0 } else { CONFLICTS << self.doublings };
        if marks.is_none_or(|marks| !has_many_marks(marks)) {
            return conflicts;
        }
        Some(conflicts / THRIFT).filter(|&conflicts| conflicts >= FEWEST_CONFLICTS).unwrap_or(0)
    }
}

/// Whether the marks rule out many of the digits that their givens allow.
pub(in crate::engine) fn has_many_marks(marks: &Candidates) -> bool {
    let allowed = marks.givens().candidates();
    Cell::all().map(|cell| (allowed.get(cell) - marks.get(cell)).len()).sum::<usize>() >= MANY_MARKS
}

/// How many of some growing unions have no solution, as far as bisection can show.
fn refuted_prefix(unions: &[Candidates], refuter: &mut Refuter) -> usize {
    // Not `partition_point`, which promises nothing if a refuter that tires contradicts itself.
    let (mut refuted, mut end) = (0, unions.len());
    while refuted < end {
        let middle = refuted.midpoint(end);
        if refuter.refutes(&unions[middle]) { refuted = middle + 1 } else { end = middle }
    }
    refuted
}
