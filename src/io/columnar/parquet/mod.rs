//! Parquet. A column is stored as its leaves, which are the scalars at the ends of its nesting.
//! Each entry of a leaf has two levels. One says how many of the optional or repeated things
//! around it are there, and the other which of the lists around it go on from the entry before.

mod assemble;
mod categories;
mod decode;
mod encode;
mod grids;
mod leaf;
mod metadata;
mod pages;
mod read;
mod row_group;
mod shred;
mod strings;
mod write;

pub(super) use read::Parquet;
pub(super) use write::Writer;
