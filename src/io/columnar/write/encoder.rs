//! What every format that is written provides.

use std::io;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

use crate::io::render::{WriteBytes, WriteGroup};

pub(super) trait Encoder: Send + Sync {
    /// Takes the next rows, and gives each group of rows that is then full.
    fn add(self: Arc<Self>, rows: RecordBatch) -> io::Result<Vec<WriteGroup>>;

    /// `schema` is for a file with no rows.
    fn finish(&self, schema: SchemaRef, write: WriteBytes<'_>) -> io::Result<()>;
}
