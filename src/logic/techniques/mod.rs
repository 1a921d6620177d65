//! The techniques, a file for each family. Both ladders, `basic` and `se`, are lists of these.
//!
//! A technique looks at a board and gives the first step that it finds, under the name and score
//! that Sudoku Explainer has for it. Its [`Scan`] says which step counts as the first.

pub(super) mod aligned;
pub(super) mod bug;
pub(super) mod chains;
mod deduction;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod loops;
mod name;
mod scan;
mod sets;
mod sieve;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

pub use self::deduction::ChainLink;
pub(super) use self::deduction::{Deduction, Finder};
pub use self::name::SeTechnique;
pub(super) use self::scan::{Order, Scan};
