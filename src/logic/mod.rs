//! Solving as people do: techniques, explanations and ratings. Knows no file and no thread.
//! `docs/corpus-methods.md` and `docs/rating.md` give the definitions.

mod backdoor;
mod board;
mod explain;
mod guesses;
mod ladder;
mod rate;
mod rater;
mod scale;
mod trial;
mod watch;
mod words;

pub use explain::Explanation;
pub use ladder::{Step, Technique};
pub use rate::{Rating, RatingFields};
pub use rater::{Rater, SeExplanation};
pub use scale::{
    ChainLink, Grade, ParseScoreError, SeFigure, SeRating, SeScore, SeStep, SeTechnique,
};
pub use watch::Stopped;
