//! What a search is after, and what it finds.

/// What a search is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The number of solutions, up to a limit of at least 1.
    Count(u64),
    /// As `Count`, but each puzzle stays in one lane, so that its guesses can be reproduced.
    Measure(u64),
    /// Whether there is any solution, guessing by the rarest digit instead.
    SecondOpinion,
    /// The solution that one lane would reach first, however the work is shared.
    First,
    /// Whether there are two solutions, and the solution if there is only one.
    Only,
    /// Every solution of every puzzle, appended as it is found.
    Every,
}

/// What a search has learnt about one puzzle.
#[derive(Clone, Copy, Default)]
pub(super) struct Finding {
    pub solutions: u64,
    pub guesses: u64,
    /// Whether the cap on nested guesses left something untried.
    pub capped: bool,
}
