//! Work on the data sets that models learn from: partial credit, classes and splits.
//! Knows no file and no thread. `docs/corpus-methods.md` gives the definitions.

mod classes;
mod score;
mod split;

pub use classes::By;
pub use score::Score;
pub use split::Split;
