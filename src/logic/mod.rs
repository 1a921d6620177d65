//! Solving as people do: techniques, explanations and ratings. Knows no file and no thread.
//! `docs/corpus-methods.md` gives the definitions.

mod backdoor;
mod explain;
mod ladder;
mod rate;

pub use explain::Explanation;
pub use ladder::{Step, Technique};
pub use rate::{Rating, RatingFields};
