//! Writing: rows go on a sheet of typed columns, and a sink stores those in one format.

mod encoder;
mod npy;
mod npy_column;
mod parquet;
mod replace;
mod sheet;
mod sink;

pub(in crate::io) use sink::create;
