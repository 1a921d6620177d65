//! What the searches over corpora ask of the lanes.

use super::count::search;
use super::search::Goal;
use super::solver::Solver;
use crate::grid::{Candidates, Grid, Puzzles};

/// Up to two of a puzzle's solutions. Which two may depend on the batch.
pub(crate) enum Sample {
    NoSolution,
    Only(Candidates),
    /// One candidate in each cell where two solutions agree, and several where they differ.
    Two(Candidates),
}

impl Solver {
    /// Counts each puzzle's solutions up to its own limit, which is at least 1.
    pub(crate) fn count_each(&self, puzzles: &[Grid], limits: &[u64]) -> Vec<u64> {
        let findings = search(self.backend(), Puzzles::Givens(puzzles), Goal::CountEach(limits));
        findings.iter().zip(limits).map(|(finding, &limit)| finding.solutions.min(limit)).collect()
    }

    /// A sample of each puzzle, in order.
    pub(crate) fn sample(&self, puzzles: &[Candidates]) -> impl Iterator<Item = Sample> + use<> {
        let mut unions = vec![Candidates::NONE; puzzles.len()];
        let goal = Goal::Unite(&mut unions);
        let findings = search(self.backend(), Puzzles::Candidates(puzzles), goal);
        findings.into_iter().zip(unions).map(|(finding, union)| match finding.solutions {
            0 => Sample::NoSolution,
            1 => Sample::Only(union),
            _ => Sample::Two(union),
        })
    }
}
