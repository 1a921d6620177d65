//! The solver: one puzzle per SIMD lane. Knows no file. `docs/engine.md` explains the design.

mod backend;
mod board;
mod branch;
mod deepen;
mod givens;
mod goal;
mod kernel;
mod logic;
mod nine;
#[cfg(feature = "cli")]
mod parallel;
mod rarest;
mod search;
mod singles;
mod solver;
mod stack;
#[cfg(test)]
mod tests;
mod triads;
mod vector;

pub use backend::{Backend, UnsupportedBackend};
pub(crate) use deepen::Deepened;
pub use solver::{Solver, Verdict};
