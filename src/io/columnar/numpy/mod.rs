//! NumPy's `.npy` files, and its `.npz` archives, which are only read.

mod archive;
mod column;
mod decode;
pub(super) mod dtype;
mod header;
mod read;
mod write;

pub(super) use archive::{open_archive, open_array, starts_archive};
pub(super) use header::SIGNATURE;
pub(super) use write::Writer;
