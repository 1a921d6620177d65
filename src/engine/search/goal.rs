//! What a search is after, and what it finds.

use super::patience::Patience;
use crate::grid::{Candidates, Grid, Reason};

/// A solution under n guesses suggests 2^n in all. No one solution suggests more than this many do.
const DEEP: u32 = 16;
/// That gives up after 32 deep solutions, and after about 1,500 where they suggest 1,500.
const PROMISE: u32 = 32 << DEEP;

/// A slot for each puzzle. A search writes the solutions, and leaves the other slots alone.
pub(in crate::engine) type Slots<'a> = &'a mut [Result<Grid, Reason>];

/// What a search is after.
pub(in crate::engine) enum Goal<'a> {
    /// The number of solutions, up to a limit.
    Count(u64),
    /// As `Count`, but a puzzle that promises far more solutions is given the limit early.
    CountFew(u64),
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

    /// Takes `count` solutions of a puzzle, which lie under so many guesses.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        puzzle: usize,
        finding: &mut Finding,
        count: u64,
        depth: u32,
        leaf: impl Leaf,
    ) -> Wanted {
        finding.solutions += count;
        finding.patience = Patience::default();
        let wants_more = match self {
            Self::Count(limit) | Self::Measure(limit) => finding.solutions < *limit,
            Self::CountFew(limit) => {
                finding.promise += 1 << depth.min(DEEP);
                if finding.promise >= PROMISE {
                    finding.solutions = *limit;
                }
                finding.solutions < *limit
            }
            Self::CountEach(limits) => finding.solutions < limits[puzzle],
            Self::Unite(unions) => {
                unions[puzzle] = leaf.candidates().union(&unions[puzzle]);
                finding.solutions == 1
            }
            Self::Every(solutions) => {
                let mut solution = Grid::EMPTY;
                leaf.spell(&mut solution);
                solutions.push(solution);
                true
            }
            Self::Only(slots) if finding.solutions == 1 => {
                leaf.spell(grid_in(&mut slots[puzzle]));
                true
            }
            Self::Only(_) => false,
            Self::First(slots) => {
                finding.solutions = 1;
                leaf.spell(grid_in(&mut slots[puzzle]));
                return Wanted::Earlier;
            }
        };
        if wants_more { Wanted::All } else { Wanted::None }
    }
}

/// Makes a slot a solution, to be written in place.
#[inline(always)]
fn grid_in(slot: &mut Result<Grid, Reason>) -> &mut Grid {
    *slot = Ok(Grid::EMPTY);
    slot.as_mut().expect("it was just set")
}

/// Candidates that hold one solution, or twins.
pub(super) trait Leaf {
    fn candidates(self) -> Candidates;

    /// Only for one solution.
    fn spell(self, solution: &mut Grid);
}

/// The solutions of a puzzle that are still wanted after one.
#[derive(PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Those that come before it in depth-first order, which then replace it.
    Earlier,
    None,
}

/// What a search has learnt about one puzzle.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Finding {
    /// This can pass the limit of a count by one.
    pub solutions: u64,
    /// Only right for [`Goal::Measure`].
    pub guesses: u64,
    /// Whether the cap on nested guesses left something untried.
    pub capped: bool,
    pub(super) patience: Patience,
    /// For [`Goal::CountFew`]: the sum of the counts that the depths of its solutions suggest.
    promise: u32,
}
