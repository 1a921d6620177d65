//! Whole operations, on the threads of a [`Run`](crate::Run) and stopped by its flag.
//!
//! The command and the bindings convert their arguments and call these, so they cannot disagree.
//! Only the methods of `Run` are part of the library's API. The rest may change in any release.

mod accuracy;
mod choices;
mod explain;
mod explain_json;
mod generate;
mod grid_set;
mod leaks;
mod minimize;
mod neighbours;
mod rate;
mod solve;

pub use accuracy::Accuracy;
pub use choices::Choice;
pub use explain::{Explained, Ladder, explain};
pub use generate::{GenerateError, generate, parse_pattern};
pub use grid_set::{GridSet, NoRoom, Packed};
pub use leaks::{Leaks, Matches};
pub use minimize::minimize;
pub use neighbours::neighbours;
pub use rate::{Band, Measure, Measured, rate};
pub(crate) use solve::count_watched;
