//! The ladder of Sudoku Explainer 1.2.1, implemented from a description of its behaviour.
//!
//! A solve takes one step at a time, from the first rung that has any, and the hardest step rates
//! the puzzle. Which of several steps is taken can change a later one, so the order in which each
//! technique searches is part of the scale. `docs/rating.md` has the whole of it.

mod ladder;
mod lanes;
mod score;
mod solve;
mod step;

pub use self::score::{Grade, ParseScoreError, SeFigure, SeRating, SeScore};
pub(crate) use self::solve::{Rated, SeSolver, Until};
pub use self::step::SeStep;
