//! Whole operations, on the threads of a [`Run`](crate::Run) and stopped by its flag.
//!
//! The command and the bindings convert their arguments and call these, so they cannot disagree.
//! Only the methods of `Run` are part of the library's API. The rest may change in any release.

mod audit;
mod count;
mod dedup;
mod draw;
mod explain;
mod generate;
mod grid_map;
mod kind;
mod labels;
mod leaks;
mod minimize;
mod neighbours;
mod range;
mod rate;
mod seed;
mod select;
mod solve;
mod trace;
mod verify;

pub use audit::{Audit, AuditReport, Entry, Fault, Finding, Findings, Part, Sample, Source};
pub(crate) use count::count_watched;
pub use dedup::Seen;
pub use draw::{Drawing, Drawn};
#[cfg(feature = "cli")]
pub(crate) use explain::write_branch;
pub use explain::{Explained, Hint, Ladder, ToJson, Walkthrough, explain, hint};
pub use generate::{Aim, GenerateError, Plan, Request, generate, parse_pattern};
pub use grid_map::NoRoom;
pub use kind::{Givens, Kind, Results};
#[cfg(feature = "cli")]
pub(crate) use labels::number_in;
pub use labels::sort_by_difficulty;
pub use leaks::{Leaks, Matches};
pub use neighbours::neighbours;
pub use range::{parse_clues, parse_grades, parse_range, parse_scores};
pub use rate::{Measure, Measured, rate};
pub use seed::copy_index;
#[cfg(not(target_family = "wasm"))]
pub use seed::random_seed;
pub use select::{select, within_band, within_depth};
pub use trace::{Trace, Traced, trace};
pub use verify::{Accuracy, Credit, Graded, Grading, Rule, drafts_note};

pub use crate::choice::Choice;
pub use crate::corpus::Band;
