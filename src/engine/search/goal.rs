//! What a search is after, and what it finds.

use super::patience::Patience;
use crate::grid::{Candidates, Grid, Reason};

/// A slot for each puzzle. A search writes the solutions, and leaves the other slots alone.
pub(in crate::engine) type Slots<'a> = &'a mut [Result<Grid, Reason>];

/// What a search is after.
pub(in crate::engine) enum Goal<'a> {
    /// The number of solutions, up to a limit.
    Count(u64),
    /// As `Count`, with a limit for each puzzle.
    CountEach(&'a [u64]),
    /// As `Count` to 2, and adds the digits of those solutions to a slot for each puzzle.
    Unite(&'a mut [Candidates]),
    /// As `Count`, but each puzzle stays in one lane, so that its guesses can be reproduced.
    Measure(u64),
    /// The solution that one lane would reach first, however the work is shared.
    First(Slots<'a>),
    /// Whether there are two solutions, and the solution if there is only one.
    Only(Slots<'a>),
    /// Every solution of every puzzle, appended as it is found.
    Every(Vec<Grid>),
}

impl Goal<'_> {
    /// Whether a lane that holds two solutions need not spell either out.
    #[inline(always)]
    pub(super) fn takes_twins(&self) -> bool {
        !matches!(self, Self::First(_) | Self::Every(_))
    }
}

/// What a search has learnt about one puzzle.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Finding {
    /// This can pass the limit of a count by one.
    pub solutions: u64,
    /// Counted for [`Goal::Measure`] only.
    pub guesses: u64,
    /// Whether the cap on nested guesses left something untried.
    pub capped: bool,
    pub(super) patience: Patience,
}
