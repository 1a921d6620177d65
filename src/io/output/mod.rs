//! Writing: a heading, rows in order, and a file that is replaced only once it is complete.

mod byte_sink;
mod draft;
mod heading;
mod pack;
mod path;
mod rows;
mod section;
mod writer;

pub use rows::Rows;
pub(super) use section::{DeferredWrite, EncodedRows, Section};
pub use writer::Writer;
