//! Between Python's values and grids. What comes back has the shape and type of what was given.

mod array;
mod arrow;
mod columns;
mod exported;
mod grids;
mod item;
mod marks;
mod options;
mod puzzles;
mod shape;

pub use array::{new_cells, to_array};
pub use columns::{Columns, choose_fields};
pub use item::Gaps;
pub use marks::Cells;
pub use options::{Bounds, choose, score};
pub use puzzles::Puzzles;
pub(crate) use puzzles::by_kind;
