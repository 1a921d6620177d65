//! An output of typed columns, in the format that its name asks for.

use std::io;
use std::path::Path;
use std::sync::Mutex;

use arrow_schema::SchemaRef;

use super::Write;
use super::npy::Npy;
use super::parquet::{Parquet, RowGroup};
use super::sheet::{Filled, Plan, Sheet};
use crate::io::columnar::read::Table;
use crate::io::render::{Outline, Place, Row};
use crate::run::lock;

pub(in crate::io) struct ColumnSink {
    format: Format,
    /// The columns of a file that gets no row.
    planned: Mutex<Option<SchemaRef>>,
}

enum Format {
    Parquet(Box<Parquet>),
    Npy(Box<Mutex<Npy>>),
}

impl ColumnSink {
    /// `None` for a file of text. `folder` is where a temporary file is sure of room.
    pub fn named_by(path: &Path, folder: Option<&Path>) -> io::Result<Option<Self>> {
        let format = match path.extension().and_then(|extension| extension.to_str()) {
            Some("parquet") => Format::Parquet(Parquet::new().into()),
            Some("npy") => Format::Npy(Mutex::new(Npy::new(folder)?).into()),
            _ => return Ok(None),
        };
        Ok(Some(Self { format, planned: Mutex::default() }))
    }

    pub fn plan(&self, outline: Outline, table: Option<&Table<'_>>) -> Plan {
        let plan = Plan::new(outline, table, matches!(self.format, Format::Npy(_)));
        let mut planned = lock(&self.planned);
        // An empty text knows of no column but the puzzle's.
        if planned.as_ref().is_none_or(|it| it.fields().len() < plan.schema.fields().len()) {
            *planned = Some(plan.schema.clone());
        }
        plan
    }

    /// Takes the next rows, and hands on each row group that is then full.
    pub fn add(&self, Filled(rows): Filled, hand_on: impl FnMut(RowGroup)) -> io::Result<()> {
        match (&self.format, rows?) {
            (_, rows) if rows.num_rows() == 0 => Ok(()),
            (Format::Parquet(parquet), rows) => parquet.add(rows, hand_on),
            (Format::Npy(npy), rows) => lock(npy).add(&rows),
        }
    }

    /// Any thread may do this, for the groups in the order that they were handed on.
    pub fn store(&self, group: RowGroup, write: Write<'_>) -> io::Result<()> {
        let Format::Parquet(parquet) = &self.format else {
            unreachable!("only Parquet has groups")
        };
        parquet.store(group, write)
    }

    /// Adds rows that were not read, on the calling thread.
    pub fn write_rows<'p>(
        &self,
        outline: Outline,
        rows: impl Iterator<Item = (Place<'p>, impl Row)>,
        write: Write<'_>,
    ) -> io::Result<()> {
        let (plan, mut rows) = (self.plan(outline, None), rows.peekable());
        let mut sheet = Sheet::new(&plan, None);
        while let Some((place, row)) = rows.next() {
            // Only a record's own fields can be too many.
            _ = sheet.push(&place, &row, row.judgement());
            if sheet.is_full() || rows.peek().is_none() {
                let mut groups = Vec::new();
                self.add(sheet.take(), |group| groups.push(group))?;
                groups.into_iter().try_for_each(|group| self.store(group, write))?;
            }
        }
        Ok(())
    }

    /// `outline` is for an output that nothing was begun on.
    pub fn finish(self, outline: Option<Outline>, write: Write<'_>) -> io::Result<()> {
        let planned = lock(&self.planned).take();
        let schema = planned.or_else(|| Some(self.plan(outline?, None).schema));
        let schema = schema.ok_or_else(|| io::Error::other("no input has given it its columns"))?;
        match &self.format {
            Format::Parquet(parquet) => parquet.finish(schema, write),
            Format::Npy(npy) => lock(npy).finish(&schema, write),
        }
    }
}
