//! Work on whole corpora: canonical forms, explanations, ratings, minimizing, generating and
//! shuffling. Knows no file and no thread. `docs/corpus-methods.md` gives the definitions.

mod backdoor;
mod canon;
mod carve;
mod clues;
mod depth;
mod explain;
mod generate;
mod isomorphism;
mod ladder;
mod minimize;
mod random;
mod rate;
mod swaps;
mod verify;

pub use explain::Explanation;
pub use generate::{Generated, Recipe, Symmetry};
pub use isomorphism::Isomorphism;
pub use ladder::{Step, Technique};
pub(crate) use random::Random;
pub use rate::{Rating, RatingFields};
pub use verify::Mistake;

/// The puzzles that are worked on together: enough to keep the lanes full, and a bound on memory.
const PUZZLES_AT_ONCE: usize = 1024;

/// How many trials each of `puzzles` undecided puzzles puts through the lanes in one wave.
///
/// One trial often settles a puzzle and wastes the rest, so a wave is only as wide as it takes to
/// fill the lanes.
fn trials_per_wave(puzzles: usize) -> usize {
    const FULL_WAVE: usize = 512;
    FULL_WAVE.div_ceil(puzzles.max(1))
}
