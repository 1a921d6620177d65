//! A store whose rows are decoded in order, by whichever thread takes the next job.

use std::io;
use std::ops::Range;

use super::array::Array;
use super::guard::guarded;
use super::rows::Rows;
use super::schema::Schema;
use crate::io::parse::PartitionColumn;
use crate::io::store::{Arrays, ColumnTypes, Load, Store};

/// Decodes the next block: its columns, and how many rows they have. It may leave the columns null
/// that are not among those given.
type NextBlock<'a> =
    Box<dyn FnMut(&[usize]) -> io::Result<Option<(Vec<Array>, usize)>> + Send + 'a>;

pub(super) struct Stream<'a> {
    schema: Schema,
    pub rows: Option<u64>,
    /// Why something that the file holds for each row is no column.
    pub unreadable: Option<String>,
    next_block: NextBlock<'a>,
    read: Vec<usize>,
    held: Option<Rows>,
    /// The row that the held block starts with.
    start: u64,
}

impl<'a> Stream<'a> {
    pub fn new(schema: Schema, next_block: NextBlock<'a>) -> Self {
        let read = (0..schema.fields.len()).collect();
        Self { schema, rows: None, unreadable: None, next_block, read, held: None, start: 0 }
    }

    /// Whether there is a block, and one that has rows.
    fn fill(&mut self) -> io::Result<bool> {
        while self.held.is_none() {
            let next = guarded(|| (self.next_block)(&self.read))?;
            let Some((columns, count)) = next else { return Ok(false) };
            self.held = (count > 0).then(|| self.schema.rows(columns, self.start, count));
        }
        Ok(true)
    }
}

impl Store for Stream<'_> {
    fn schema(&self) -> &dyn ColumnTypes {
        &self.schema
    }

    fn add_column(&mut self, column: &PartitionColumn) {
        self.schema.add_partition(column);
    }

    fn rows(&self) -> Option<u64> {
        self.rows
    }

    /// One block, since the next of a pipe may be long in coming.
    fn sample(&mut self, _: usize) -> io::Result<Option<Box<dyn Arrays>>> {
        self.fill()?;
        Ok(self.held.clone().map(|held| Box::new(held) as _))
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
            let end = self.start + held.rows() as u64;
            if wanted.start < end {
                let rows = wanted.start..wanted.end.min(end);
                let within = (rows.start - self.start) as usize..(rows.end - self.start) as usize;
                let block = held.slice(within);
                return Ok((rows, Some(Box::new(move || Ok(Box::new(block.clone()))))));
            }
            (self.start, self.held) = (end, None);
        }
        Ok((self.start..self.start, None))
    }
}
