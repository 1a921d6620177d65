//! Counting outcomes, for the summary and the exit status.

use std::fmt;
use std::mem::discriminant;
use std::ops::{AddAssign, Index};

use crate::{Reason, Verdict};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cli) enum Status {
    Passed = 0,
    /// Some puzzle is invalid or unknown, or a filter kept nothing.
    Rejected = 1,
    /// A usage error, an I/O error or a malformed record.
    Failed = 2,
}

impl Status {
    pub fn rejected_if(self, is_rejected: bool) -> Self {
        self.max(if is_rejected { Self::Rejected } else { Self::Passed })
    }
}

#[derive(Clone, Copy)]
pub(in crate::cli) enum Outcome {
    Solved,
    Valid,
    Invalid,
    Unknown,
    Solvable,
    Unsolvable,
    Kept,
    Dropped,
    Leaked,
    Malformed,
}

/// In the order of [`Outcome`].
const LABELS: [&str; 10] = [
    "solved",
    "valid",
    "invalid",
    "unknown",
    "solvable",
    "with no solution",
    "kept",
    "dropped",
    "leaked",
    "malformed",
];

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Solved => Self::Solved,
            Verdict::Valid => Self::Valid,
            Verdict::Unknown(_) => Self::Unknown,
            _ => Self::Invalid,
        }
    }
}

/// Prints as `12 puzzles: 10 valid, 2 invalid`.
#[derive(Clone, Copy, Default)]
pub(in crate::cli) struct Tally {
    pub puzzles: u64,
    outcomes: [u64; LABELS.len()],
}

impl Tally {
    #[inline]
    pub fn count(&mut self, outcome: impl Into<Outcome>) {
        self.add(outcome.into(), 1);
    }

    pub fn count_all(&mut self, verdicts: &[Verdict]) {
        for run in verdicts.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
            self.add(run[0].into(), run.len());
        }
    }

    /// Counts the results that failed, and says how many did not.
    pub fn count_failures<T>(&mut self, results: &[Result<T, Reason>]) -> usize {
        let failures = results.iter().filter_map(|result| result.as_ref().err());
        results.len() - failures.inspect(|&&reason| self.count(Verdict::from(reason))).count()
    }

    #[inline]
    pub fn add(&mut self, outcome: Outcome, count: usize) {
        self.outcomes[outcome as usize] += count as u64;
    }

    pub fn status(&self) -> Status {
        match (self[Outcome::Malformed], self[Outcome::Invalid] + self[Outcome::Unknown]) {
            (0, 0) => Status::Passed,
            (0, _) => Status::Rejected,
            _ => Status::Failed,
        }
    }
}

impl Index<Outcome> for Tally {
    type Output = u64;

    fn index(&self, outcome: Outcome) -> &u64 {
        &self.outcomes[outcome as usize]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        for (sum, count) in self.outcomes.iter_mut().zip(other.outcomes) {
            *sum += count;
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} puzzle{}", self.puzzles, if self.puzzles == 1 { "" } else { "s" })?;
        let seen = self.outcomes.iter().zip(LABELS).filter(|(count, _)| **count > 0);
        for (index, (count, label)) in seen.enumerate() {
            write!(f, "{} {count} {label}", if index == 0 { ":" } else { "," })?;
        }
        Ok(())
    }
}
