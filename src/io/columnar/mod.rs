//! Files of typed columns: Parquet, Arrow and NumPy. All are read and written as Arrow's arrays.
//!
//! ```text
//! Store -> Table -> Slice -> Block        Sheet -> Filled -> ColumnSink
//! a format  deals    a job    its rows     a batch's rows     a format
//! ```

mod block;
mod data;
mod grids;
mod guard;
mod npy_header;
mod read;
mod write;

pub(super) use block::Block;
pub(super) use read::{ROW_LENGTH, Slice, Table, measure, recognise};
pub(super) use write::{ColumnSink, Filled, Plan, RowGroup, Sheet};
