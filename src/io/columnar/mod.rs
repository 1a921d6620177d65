//! Files of typed columns: Parquet, Arrow and NumPy. All are read and written as Arrow's arrays.
//!
//! The rest of `io` comes in by two functions. [`open`] gives a [`Store`](super::store::Store), and
//! [`create`] a [`ColumnSink`](super::render::ColumnSink).

mod arrays;
mod data;
mod grids;
mod guard;
mod npy_header;
mod read;
pub mod values;
mod write;

pub(super) use read::open;
pub(super) use write::create;
