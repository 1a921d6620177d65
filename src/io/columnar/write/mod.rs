//! Writing: rows go on a sheet of typed columns, and a sink stores those in one format.

mod npy;
mod npy_column;
mod parquet;
mod replace;
mod sheet;
mod sink;

pub(in crate::io) use parquet::RowGroup;
pub(in crate::io) use sheet::{Filled, Plan, Sheet};
pub(in crate::io) use sink::ColumnSink;

/// Takes the next bytes of the output.
type Write<'a> = &'a dyn Fn(&[u8]) -> std::io::Result<()>;
