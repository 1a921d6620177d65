//! Parquet, a row group after another.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, NullArray};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder as Builder,
};

use super::file::SharedFile;
use super::row_group::{RowGroup, Slot};
use crate::io::columnar::arrays::BLOCK_ROWS;
use crate::io::columnar::guard::{damaged, guarded};
use crate::io::store::{Arrays, ColumnTypes, Load, Store};

/// The most row groups that are open at once. With the size of one, this bounds memory.
const MOST_OPEN: usize = 16;

pub(super) struct Parquet {
    file: SharedFile,
    metadata: ArrowReaderMetadata,
    schema: SchemaRef,
    /// The rows of each group that has not been opened, with its index.
    unopened: VecDeque<(usize, Range<u64>)>,
    open: VecDeque<Open>,
    read: Arc<[usize]>,
    rows: u64,
}

struct Open {
    group: Arc<RowGroup>,
    /// The place of the block that starts with the first of `rows`.
    slot: Arc<Slot>,
    rows: Range<u64>,
}

impl Parquet {
    pub fn open(file: SharedFile) -> io::Result<Self> {
        let metadata =
            ArrowReaderMetadata::load(&file, ArrowReaderOptions::new()).map_err(damaged)?;
        let (mut unopened, mut rows) = (VecDeque::new(), 0_u64);
        for (index, group) in metadata.metadata().row_groups().iter().enumerate() {
            let end = group.num_rows().try_into().ok().and_then(|own| rows.checked_add(own));
            let own = rows..end.ok_or_else(|| damaged("a row group has a negative length"))?;
            rows = own.end;
            unopened.extend((!own.is_empty()).then_some((index, own)));
        }
        if i64::try_from(rows) != Ok(metadata.metadata().file_metadata().num_rows()) {
            return Err(damaged("its row groups do not add up to its rows"));
        }
        let schema = metadata.schema().clone();
        let read = (0..schema.fields().len()).collect();
        Ok(Self { file, metadata, schema, unopened, open: VecDeque::new(), read, rows })
    }

    fn open_group(&self, index: usize, rows: Range<u64>, from: u64) -> Open {
        let (file, metadata, read) = (self.file.clone(), self.metadata.clone(), self.read.clone());
        let skipped = from.saturating_sub(rows.start);
        let open = move || {
            let mask = ProjectionMask::roots(metadata.parquet_schema(), read.iter().copied());
            let builder = Builder::new_with_metadata(file.clone(), metadata.clone());
            let builder = builder.with_row_groups(vec![index]).with_projection(mask);
            let builder = if skipped > 0 { builder.with_offset(skipped as usize) } else { builder };
            builder.with_batch_size(BLOCK_ROWS).build()
        };
        let rows = rows.start + skipped..rows.end;
        let (group, slot) = RowGroup::new(Box::new(open), rows.end - rows.start);
        Open { group, slot, rows }
    }
}

impl Store for Parquet {
    fn schema(&self) -> &dyn ColumnTypes {
        &self.schema
    }

    fn rows(&self) -> Option<u64> {
        Some(self.rows)
    }

    fn sample(&mut self, rows: usize) -> io::Result<Option<Box<dyn Arrays>>> {
        guarded(|| {
            let builder = Builder::new_with_metadata(self.file.clone(), self.metadata.clone());
            let mut reader = builder.with_batch_size(rows).build().map_err(damaged)?;
            let first = reader.next().transpose().map_err(damaged)?;
            Ok(first.map(|first| Box::new(first.columns().to_vec()) as _))
        })
    }

    fn read_only(&mut self, columns: &[usize]) {
        self.read = columns.into();
        // No string is kept, so each can stay in its page, uncopied.
        let viewed = self.schema.fields().iter().map(|field| match field.data_type() {
            DataType::Utf8 | DataType::LargeUtf8 => {
                Field::clone(field).with_data_type(DataType::Utf8View)
            }
            _ => Field::clone(field),
        });
        let options =
            ArrowReaderOptions::new().with_schema(Schema::new(viewed.collect::<Vec<_>>()).into());
        if let Ok(metadata) =
            ArrowReaderMetadata::try_new(self.metadata.metadata().clone(), options)
        {
            self.metadata = metadata;
        }
    }

    fn take(
        &mut self,
        wanted: Range<u64>,
        threads: usize,
    ) -> io::Result<(Range<u64>, Option<Load>)> {
        self.open.retain(|open| wanted.start < open.rows.end);
        while self.open.len() < threads.min(MOST_OPEN)
            && let Some((index, rows)) = self.unopened.pop_front()
        {
            let open =
                (wanted.start < rows.end).then(|| self.open_group(index, rows, wanted.start));
            self.open.extend(open);
        }
        let later: Vec<_> = self.open.iter().skip(1).map(|it| Arc::downgrade(&it.group)).collect();
        let Some(open) = self.open.front_mut() else { return Ok((self.rows..self.rows, None)) };
        while wanted.start - open.rows.start >= BLOCK_ROWS as u64 {
            (open.slot, open.rows.start) = (open.slot.next(), open.rows.start + BLOCK_ROWS as u64);
        }
        let start = open.rows.start;
        let rows = wanted.start..wanted.end.min(open.rows.end).min(start + BLOCK_ROWS as u64);
        let within = (rows.start - start) as usize..(rows.end - start) as usize;
        let (group, slot, read) = (open.group.clone(), open.slot.clone(), self.read.clone());
        let width = self.schema.fields().len();
        let load = move || {
            let mut columns = vec![Arc::new(NullArray::new(within.len())) as ArrayRef; width];
            for (&column, array) in read.iter().zip(group.block(&slot, &later)?.columns()) {
                columns[column] = array.slice(within.start, within.len());
            }
            Ok(Box::new(columns) as _)
        };
        Ok((rows, Some(Box::new(load))))
    }
}
