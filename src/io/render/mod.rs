//! Typed results into bytes. Knows no command, and no file.

mod appended;
mod column_sink;
pub(crate) mod drawing;
mod encoder;
mod escape;
mod form;
mod grids;
mod outline;
mod place;
mod respell;
mod row;
mod table;
mod text;

pub(super) use column_sink::{AddRows, ColumnSink, Sheet, WriteGroup};
pub(super) use encoder::Encoder;
pub use escape::printable;
pub(super) use form::Origin;
pub(crate) use form::TextKind;
pub use form::{ONLY_READ, OutputFormat, TableStyle, WriteOptions, format_in_name};
pub use grids::GridStyle;
pub(super) use outline::Outline;
pub(super) use place::Place;
pub use row::{Field, Fields, Judgement, Row, Value};
#[cfg(feature = "columnar")]
pub(super) use {
    column_sink::WriteBytes,
    outline::Part,
    respell::Respeller,
    row::{Kind, MALFORMED},
};
