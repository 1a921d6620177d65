//! The scale of Sudoku Explainer 1.2.1, implemented from a description of its behaviour.
//!
//! A solve takes one step at a time, from the first rung that has any, and the dearest step rates
//! the puzzle. Which of several steps is taken can change a later one, so the order in which each
//! technique searches is part of the scale. `docs/rating.md` has the whole of it.

mod chains;
mod climb;
mod deduction;
mod lanes;
mod patterns;
mod rungs;
mod score;
mod step;
mod technique;

pub(super) use self::climb::Climber;
pub use self::score::{Grade, ParseScoreError, SeFigure, SeRating, SeScore};
pub use self::step::{ChainLink, SeStep};
pub use self::technique::SeTechnique;
