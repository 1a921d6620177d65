//! What every format of typed columns provides.

use std::io;
use std::ops::Range;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::SchemaRef;

/// The rows that are decoded at once.
pub(super) const BLOCK_ROWS: usize = 4096;

/// Gives an array for each column. What is slow in that is left to the thread that calls it.
pub(super) type Load = Box<dyn Fn() -> io::Result<Vec<ArrayRef>> + Send>;

pub(super) trait Store: Send {
    fn schema(&self) -> SchemaRef;

    /// How many rows there are, if that is known without reading them.
    fn rows(&self) -> Option<u64>;

    /// The first rows, about so many, which are still to be taken. `None` if there are none.
    fn sample(&mut self, rows: usize) -> io::Result<Option<RecordBatch>>;

    /// Says, before any row is taken, that the other columns may be left null.
    fn read_only(&mut self, columns: &[usize]);

    /// Fails if the file holds something for each row that is no column here.
    fn ensure_complete(&self) -> io::Result<()> {
        Ok(())
    }

    /// The first of the `wanted` rows, and maybe not all. Each call starts where the last ended, or
    /// later. Past the end it gives none, at the number of rows.
    fn take(
        &mut self,
        wanted: Range<u64>,
        threads: usize,
    ) -> io::Result<(Range<u64>, Option<Load>)>;
}

/// An array for each of `width` columns, given those that were `read`.
pub(super) fn widen(
    batch: &RecordBatch,
    read: &[usize],
    width: usize,
    rows: Range<usize>,
) -> Vec<ArrayRef> {
    let nulls: ArrayRef = std::sync::Arc::new(arrow_array::NullArray::new(rows.len()));
    let mut columns = vec![nulls; width];
    for (&column, array) in read.iter().zip(batch.columns()) {
        columns[column] = array.slice(rows.start, rows.len());
    }
    columns
}
