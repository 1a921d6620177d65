//! Typed results into bytes. Knows no command, and no file.

mod appended;
mod encoder;
mod escape;
mod grids;
mod place;
mod row;
mod table;
mod text;

pub(super) use encoder::{Encoder, Origin};
pub use encoder::{Form, WriteOptions};
pub use escape::printable;
pub use grids::Style;
pub(super) use place::Place;
pub use row::{Field, Fields, Judgement, Row, Value};
pub use table::TableStyle;
