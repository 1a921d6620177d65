//! Reading: a file for each format, and a table that deals out the rows of any.

mod array;
mod dtype;
mod file;
mod numpy;
mod open;
mod parquet;
mod row_group;
mod store;
mod stream;
mod table;

pub(in crate::io) use open::recognise;
pub(in crate::io) use table::{ROW_LENGTH, Slice, Table, measure};
