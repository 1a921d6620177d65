//! Explanations and hints, as values, as JSON and as pictures.

mod explained;
mod hint;
mod json;
mod links;
mod page;
mod step;

pub use explained::{Explained, Ladder, explain};
pub use hint::{Hint, hint};
pub use json::ToJson;
#[cfg(feature = "cli")]
pub(crate) use links::write_branch;
pub use page::Walkthrough;
