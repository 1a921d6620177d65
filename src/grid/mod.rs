//! Grids, digits, units and conflicts. Knows no file and no thread.

mod candidates;
mod cells;
mod conflict;
mod digits;
mod marks_text;
mod puzzle;
#[cfg(feature = "serde")]
mod serde;
mod text;
mod unit;

pub use candidates::Candidates;
pub use cells::Grid;
pub use conflict::Reason;
pub(crate) use digits::Digits;
pub use marks_text::ParseCandidatesError;
pub use puzzle::Puzzle;
pub(crate) use puzzle::Puzzles;
pub use text::ParseGridError;
#[cfg(feature = "io")]
pub(crate) use text::{cell_value, is_cell};
pub(crate) use unit::CELLS;
pub use unit::{Cell, Unit, UnitKind};
