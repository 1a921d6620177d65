//! Validates and solves Sudoku in bulk, one puzzle per SIMD lane.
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
//! The instruction set is chosen at run time, so no build flag is needed.
//!
//! | Feature | Adds |
//! |---|---|
//! | `io` | The `io` module, which reads and writes files, and `Run`, for many threads. |
//! | `columnar` (default) | Parquet, Arrow and NumPy files, in `io`. |
//! | `cli` (default) | The `ninefold` program, and `io`. A library turns it off with `default-features = false`. |
//! | `serde` | `Serialize` and `Deserialize` for grids, verdicts, ratings and the like. |

mod cancel;
mod choice;
// The program and the Python package both start here. It is no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compat;
mod corpus;
mod engine;
mod grid;
#[cfg(feature = "io")]
pub mod io;
// What the command and the bindings share. It is no part of the library's API.
#[cfg(feature = "io")]
#[doc(hidden)]
pub mod jobs;
mod logic;
#[cfg(feature = "io")]
mod picture;
#[cfg(feature = "io")]
mod run;
pub mod sized;

pub use cancel::{Cancel, Cancelled};
pub use compat::*;
pub use corpus::{
    ClassBy, Explanation, Generated, Isomorphism, Mistake, Neighbour, NeighbourJob, Neighbourhood,
    Rater, Rating, RatingFields, Recipe, Score, SeExplanation, Split, Stopped, Symmetry,
};
pub use engine::{Backend, Solver, UnsupportedBackend};
pub use grid::{
    Candidates, Cell, CellCoding, DecodeError, Grid, ParseCandidatesError, ParseGridError, Puzzle,
    Reason, Unit, UnitKind, Verdict,
};
pub use logic::{
    ChainLink, FillOrder, Grade, ParseScoreError, SeFigure, SeRating, SeScore, SeStep, SeTechnique,
    SearchEvent, SearchStep, SearchTrace, Step, Technique,
};
#[cfg(feature = "io")]
pub use run::Run;

/// Runs the Rust examples of the manual with the other doc tests.
#[cfg(all(doctest, feature = "io"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/rating.md")]
#[doc = include_str!("../docs/sizes.md")]
struct Manual;
