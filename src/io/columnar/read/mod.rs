//! Reading: a file for each format.

mod array;
mod dtype;
mod file;
mod numpy;
mod open;
mod parquet;
mod row_group;
mod stream;

pub(in crate::io) use open::open;
