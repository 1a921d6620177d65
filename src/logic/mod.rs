//! Solving as people do: one board and one set of techniques, under two ladders. Knows no file and
//! no thread. `docs/corpus-methods.md` and `docs/rating.md` give the definitions.

pub(crate) mod basic;
mod board;
mod se;
mod search;
mod techniques;
pub(crate) mod trial;
mod words;

pub use basic::{FillOrder, Step, Technique};
pub use se::{Grade, ParseScoreError, SeFigure, SeRating, SeScore, SeStep};
pub(crate) use se::{Rated, SeSolver, Until};
pub use search::{SearchEvent, SearchStep, SearchTrace};
pub use techniques::{ChainLink, SeTechnique};
