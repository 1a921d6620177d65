//! An open file of typed columns, and the slices that its rows are dealt out in.

use std::io;
use std::ops::Range;

use arrow_schema::SchemaRef;

use super::open::open_store;
use super::store::{Load, Store};
use crate::io::bytes::Bytes;
use crate::io::columnar::block::Block;
use crate::io::columnar::grids::content;
use crate::io::error::Error;
use crate::io::parse::table::{GridColumns, SAMPLE_ROWS, Sample, detect_table};
use crate::io::parse::{Format, Layout, Options};

/// What a row counts as wherever an input is measured in bytes: its puzzle on a line.
pub(in crate::io) const ROW_LENGTH: usize = 82;

pub(in crate::io) struct Table<'a> {
    store: Box<dyn Store + 'a>,
    pub(in crate::io::columnar) grids: GridColumns,
    /// The columns that are read, unless all are.
    needed: Option<Vec<usize>>,
    /// Those still to be dealt out.
    rows: Range<u64>,
    has_started: bool,
    has_ended: bool,
}

/// Some neighbouring rows, which may be still to decode. The last slice of a table has none.
pub(in crate::io) struct Slice {
    rows: Range<u64>,
    load: Option<Load>,
    grids: GridColumns,
}

/// A table's length, by [`ROW_LENGTH`].
pub(in crate::io) fn measure(layout: Layout, bytes: Bytes<'_>) -> io::Result<u64> {
    let mut store = open_store(layout, bytes, None)?;
    let rows =
        store.rows().map_or_else(|| store.take(u64::MAX..u64::MAX, 1).map(|it| it.0.end), Ok);
    rows.map(length_of)
}

fn length_of(rows: u64) -> u64 {
    rows.saturating_mul(ROW_LENGTH as u64)
}

impl<'a> Table<'a> {
    /// Reads the rows that start in `range`, which is in bytes.
    pub fn open(
        layout: Layout,
        bytes: Bytes<'a>,
        name: &str,
        options: &Options,
        range: &Range<u64>,
    ) -> Result<(Format, Self), Error> {
        let failed = |cause| Error::reading(name, cause);
        let mut store = open_store(layout, bytes, options.column.as_ref()).map_err(failed)?;
        let (first, schema) = (store.sample(SAMPLE_ROWS).map_err(failed)?, store.schema());
        let columns = first.as_ref().map_or(&[][..], |first| first.columns());
        let types = schema.fields().iter().map(|field| field.data_type().to_string());
        let sample = Sample {
            layout,
            names: schema.fields().iter().map(|field| field.name().clone()).collect(),
            types: types.collect(),
            rows: first.as_ref().map_or(0, |first| first.num_rows()),
            content: &|row, column| content(&columns[column], row),
        };
        let (format, grids) =
            detect_table(&sample, options).map_err(|refusal| Error::refused(name, refusal, 0))?;
        let others =
            [Some(grids.puzzle), grids.answer, format.field_names.reply].into_iter().flatten();
        let mut needed: Vec<_> = others.chain(format.field_names.wanted.iter().copied()).collect();
        needed.sort_unstable();
        needed.dedup();
        let rows = range.start.div_ceil(ROW_LENGTH as u64)..range.end.div_ceil(ROW_LENGTH as u64);
        let needed = Some(needed);
        Ok((format, Self { store, grids, needed, rows, has_started: false, has_ended: false }))
    }

    pub(in crate::io::columnar) fn schema(&self) -> SchemaRef {
        self.store.schema()
    }

    pub fn length(&self) -> Option<u64> {
        self.store.rows().map(length_of)
    }

    pub fn remaining_length(&self) -> Option<u64> {
        Some(length_of(self.store.rows()?.min(self.rows.end).saturating_sub(self.rows.start)))
    }

    pub fn keep_all_columns(&mut self) -> io::Result<()> {
        if self.has_started && self.needed.is_some() {
            return Err(io::Error::other("it was begun without its other columns; open it again"));
        }
        self.needed = None;
        self.store.ensure_complete()
    }

    /// The next slice, of up to `most` rows.
    pub fn next(&mut self, most: usize, threads: usize) -> io::Result<Option<Slice>> {
        if let Some(needed) = self.needed.as_ref().filter(|_| !self.has_started) {
            self.store.read_only(needed);
        }
        self.has_started = true;
        if self.has_ended {
            return Ok(None);
        }
        let Range { start, end } = self.rows;
        let (rows, load) =
            self.store.take(start..end.clamp(start, start + most as u64), threads)?;
        (self.rows.start, self.has_ended) = (rows.end, rows.is_empty());
        Ok(Some(Slice { load: load.filter(|_| !rows.is_empty()), rows, grids: self.grids }))
    }
}

impl Slice {
    /// How many rows lie before it.
    pub fn first(&self) -> u64 {
        self.rows.start
    }

    pub fn length(&self) -> usize {
        length_of(self.rows.end - self.rows.start) as usize
    }

    pub fn load(&self) -> io::Result<Block> {
        let columns = self.load.as_ref().map_or(Ok(Vec::new()), |load| load())?;
        Ok(Block { columns, rows: self.length() / ROW_LENGTH, grids: self.grids })
    }
}
