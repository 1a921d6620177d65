//! Work on whole corpora: canonical forms, minimizing, generating, shuffling, searching,
//! grading and splitting. Knows no file and no thread. `docs/corpus-methods.md` gives the definitions.

mod canon;
mod carve;
mod classes;
mod clues;
mod depth;
mod expand;
mod generate;
mod isomorphism;
mod loosen;
mod minimize;
mod neighbours;
mod random;
mod score;
mod split;
mod swaps;
mod verify;
mod waves;

pub use classes::ClassBy;
pub(crate) use depth::{capped_depths, depths};
pub use generate::{Generated, Recipe, Symmetry};
pub use isomorphism::Isomorphism;
pub(crate) use minimize::are_minimal;
pub use neighbours::{Neighbour, NeighbourJob, Neighbourhood};
pub(crate) use random::Random;
pub use score::Score;
pub use split::Split;
pub use verify::Mistake;
pub(crate) use waves::{PUZZLES_AT_ONCE, trials_per_wave};
