//! Arrow's files and streams, and its columns in memory. They are only read.

mod arrays;
mod imported;
mod ipc;

pub use imported::ArrowColumn;
pub(super) use ipc::{open_file, open_stream};
