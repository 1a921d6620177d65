//! A store whose rows are decoded in order, by whichever thread takes the next job.

use std::io;
use std::ops::Range;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

use crate::io::columnar::guard::guarded;
use crate::io::store::{Arrays, ColumnTypes, Load, Store};

/// Decodes the next block. It may leave the columns null that are not among those given.
type NextBlock<'a> = Box<dyn FnMut(&[usize]) -> io::Result<Option<RecordBatch>> + Send + 'a>;

pub(super) struct Stream<'a> {
    schema: SchemaRef,
    pub rows: Option<u64>,
    /// Why something that the file holds for each row is no column.
    pub unreadable: Option<String>,
    next_block: NextBlock<'a>,
    read: Vec<usize>,
    held: Option<RecordBatch>,
    /// The row that the held block starts with.
    start: u64,
}

impl<'a> Stream<'a> {
    pub fn new(schema: SchemaRef, next_block: NextBlock<'a>) -> Self {
        let read = (0..schema.fields().len()).collect();
        Self { schema, rows: None, unreadable: None, next_block, read, held: None, start: 0 }
    }

    /// Whether there is a block, and one that has rows.
    fn fill(&mut self) -> io::Result<bool> {
        while self.held.is_none() {
            let Some(block) = guarded(|| (self.next_block)(&self.read))? else { return Ok(false) };
            self.held = Some(block).filter(|block| block.num_rows() > 0);
        }
        Ok(true)
    }
}

impl Store for Stream<'_> {
    fn schema(&self) -> &dyn ColumnTypes {
        &self.schema
    }

    fn rows(&self) -> Option<u64> {
        self.rows
    }

    /// One block, since the next of a pipe may be long in coming.
    fn sample(&mut self, _: usize) -> io::Result<Option<Box<dyn Arrays>>> {
        self.fill()?;
        Ok(self.held.as_ref().map(|held| Box::new(held.columns().to_vec()) as _))
    }

    fn read_only(&mut self, columns: &[usize]) {
        self.read = columns.into();
    }

    fn ensure_complete(&self) -> io::Result<()> {
        self.unreadable.clone().map_or(Ok(()), |cause| Err(io::Error::other(cause)))
    }

    fn take(&mut self, wanted: Range<u64>, _: usize) -> io::Result<(Range<u64>, Option<Load>)> {
        while self.fill()?
            && let Some(held) = &self.held
        {
            let end = self.start + held.num_rows() as u64;
            if wanted.start < end {
                let rows = wanted.start..wanted.end.min(end);
                let (offset, length) = (rows.start - self.start, rows.end - rows.start);
                let block = held.slice(offset as usize, length as usize);
                return Ok((rows, Some(Box::new(move || Ok(Box::new(block.columns().to_vec()))))));
            }
            (self.start, self.held) = (end, None);
        }
        Ok((self.start..self.start, None))
    }
}
