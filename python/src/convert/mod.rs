//! Between Python's values and grids. What comes back has the shape and type of what was given.

mod array;
mod arrow;
mod columns;
mod container;
mod exported;
mod grids;
mod handling;
mod item;
mod marks;
mod options;
mod prose;
mod puzzles;
mod seed;
mod shape;
mod shown;
mod sized;
mod spelling;

pub use array::{new_array, new_cells, recode, to_array};
pub use columns::{Columns, choose_fields};
pub use grids::{Fetch, FetchAnswers};
pub use handling::{Handling, Malformed, Role, looks_like, warn};
pub use marks::Cells;
pub use options::{Word, character, choose, list_of, range, score, shape, sizing, whole};
pub use puzzles::Puzzles;
pub(crate) use puzzles::{by_kind, by_marks, by_size};
pub use seed::Seed;
pub use shown::{as_texts, from_json, picture, texts_beside};
