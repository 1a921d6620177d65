//! What writing needs of a format of typed columns. `columnar/` provides it.

use std::io;

use super::outline::Outline;
use super::place::Place;
use super::row::{Judgement, Row};
use crate::io::original::ExtraField;
use crate::io::parse::table::GridColumns;
use crate::io::store::ColumnTypes;

/// Takes the next bytes of the output.
pub(in crate::io) type WriteBytes<'a> = &'a dyn Fn(&[u8]) -> io::Result<()>;

/// Adds a sheet's rows to their file. It is called in the order of the rows.
pub(in crate::io) type AddRows = Box<dyn FnOnce() -> io::Result<Vec<WriteGroup>> + Send>;

/// Encodes a group of rows and writes it. Any thread may do so, in the order that they were given.
pub(in crate::io) type WriteGroup = Box<dyn FnOnce(WriteBytes<'_>) -> io::Result<()> + Send>;

/// An output of typed columns.
pub(in crate::io) trait ColumnSink: Send + Sync {
    /// A sheet for the rows of one input. `table` is given if that has typed columns itself.
    fn sheet(
        &mut self,
        outline: Outline,
        table: Option<(&dyn ColumnTypes, GridColumns)>,
        has_records: bool,
    ) -> io::Result<Box<dyn Sheet>>;

    /// `outline` is for an output that nothing was begun on.
    fn finish(&mut self, outline: Option<Outline>, write: WriteBytes<'_>) -> io::Result<()>;
}

/// Gathers rows as typed columns.
pub(in crate::io) trait Sheet: Send + Sync {
    /// An empty sheet with the same columns, for the rows of one batch.
    fn fork(&self) -> Box<dyn Sheet>;

    fn push(
        &mut self,
        place: &Place<'_>,
        row: &dyn Row,
        judgement: Judgement<'_>,
    ) -> Result<(), ExtraField>;

    fn is_full(&self) -> bool;

    /// The rows so far, which leaves it empty.
    fn take(&mut self) -> AddRows;
}
