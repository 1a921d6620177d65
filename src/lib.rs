//! Validates and solves 9x9 Sudoku in bulk, one puzzle per SIMD lane.
//!
//! ```
//! use ninefold::{Grid, Solver, Verdict};
//!
//! let puzzle: Grid =
//!     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
//! let solver = Solver::new();
//!
//! assert_eq!(solver.check(&puzzle), Verdict::Valid);
//! let solution = solver.solve(&puzzle)?;
//! assert!(solution.to_string().starts_with("987654321"));
//!
//! // A slice runs at full speed, with a lane for each puzzle.
//! assert_eq!(solver.count_batch(&[puzzle, solution, Grid::EMPTY], 100), [1, 1, 100]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The instruction set is chosen at run time, so no build flag is needed. The default `cli`
//! feature builds the `ninefold` program; a library user turns it off with
//! `default-features = false`.

// Some of the engine's crate-private entry points serve the program alone.
#![cfg_attr(not(feature = "cli"), expect(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
mod corpus;
mod engine;
mod grid;
#[cfg(feature = "cli")]
mod io;
#[cfg(feature = "cli")]
mod pipeline;

pub use corpus::{Explanation, Rating, RatingFields, Step, Technique};
pub use engine::{Backend, PartialCount, Solver, UnsupportedBackend, Verdict};
pub use grid::{Candidates, Cell, Grid, ParseGridError, Reason, Unit};

/// Runs the README's Rust example with the other doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Entry points for this package's own program, benchmarks and fuzzer. No part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod __private {
    pub use crate::cli::main;

    /// Reads a text that arrives `piece` bytes at a time. What it returns is only to be compared.
    pub fn read(text: &[u8], piece: usize) -> impl PartialEq + std::fmt::Debug + use<> {
        crate::io::parse::read_in_pieces(text, piece, &Default::default())
    }
}
