//! Reading a file, a row group after another.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::{ChunkReader, Length};

use super::assemble::{Depth, assemble};
use super::decode::LeafReader;
use super::metadata;
use super::row_group::{RowGroup, Slot};
use crate::io::columnar::array::Array;
use crate::io::columnar::file::SharedFile;
use crate::io::columnar::guard::{damaged, guarded};
use crate::io::columnar::pandas::add_row_labels;
use crate::io::columnar::rows::block_rows;
use crate::io::columnar::schema::{Field, Schema};
use crate::io::columnar::shape::{Placed, Shape};
use crate::io::parse::PartitionColumn;
use crate::io::store::{Arrays, ColumnTypes, Load, Opening, Store};

/// The most row groups that are open at once.
const MOST_OPEN: usize = 16;
/// The most bytes of the later ones that are decoded before their turn.
const MOST_AHEAD: usize = 64 << 20;

pub(in crate::io::columnar) struct Parquet {
    source: Source,
    /// The rows of each group that has not been opened, with its index.
    unopened: VecDeque<(usize, Range<u64>)>,
    open: VecDeque<Open>,
    rows: u64,
}

/// A file, and what is read of it.
#[derive(Clone)]
struct Source {
    file: Arc<SharedFile>,
    footer: Arc<ParquetMetaData>,
    schema: Arc<Schema>,
    /// Each stored column, unless it is left null.
    columns: Arc<[Option<Placed>]>,
    keeps_categories: bool,
}

struct Open {
    group: Arc<RowGroup>,
    /// The place of the block that starts with the first of `rows`.
    slot: Arc<Slot>,
    rows: Range<u64>,
    block_rows: u64,
}

/// The crate is stricter than Thrift, which skips a field that a writer has given another type.
fn read_footer(file: &SharedFile) -> io::Result<ParquetMetaData> {
    let is_whole =
        || file.get_bytes(file.len().saturating_sub(4), 4).is_ok_and(|it| *it == *b"PAR1");
    ParquetMetaDataReader::new().parse_and_finish(file).map_err(|cause| match cause {
        ParquetError::General(cause) if is_whole() => io::Error::other(format!(
            "its footer breaks Parquet's standard ({cause}); if another program reads the file, write it again with that"
        )),
        cause => damaged(cause),
    })
}

impl Parquet {
    pub fn open(file: SharedFile, opening: &Opening<'_>) -> io::Result<Self> {
        let footer = read_footer(&file)?;
        let (mut unopened, mut rows) = (VecDeque::new(), 0_u64);
        for (index, group) in footer.row_groups().iter().enumerate() {
            let end = group.num_rows().try_into().ok().and_then(|own| rows.checked_add(own));
            let own = rows..end.ok_or_else(|| damaged("a row group has a negative length"))?;
            rows = own.end;
            unopened.extend((!own.is_empty()).then_some((index, own)));
        }
        // Some writers leave the total at 0.
        if ![Ok(0), Ok(rows)].contains(&footer.file_metadata().num_rows().try_into()) {
            return Err(damaged("its row groups do not add up to its rows"));
        }
        let mut schema = metadata::read(footer.file_metadata());
        let columns = Shape::side_by_side(schema.fields.iter().filter_map(Field::shape));
        let columns = columns.into_iter().map(Some).collect();
        add_row_labels(&mut schema, opening.earlier, || Some(rows));
        let (file, footer, schema) = (file.into(), footer.into(), schema.into());
        let source = Source { file, footer, schema, columns, keeps_categories: true };
        Ok(Self { source, unopened, open: VecDeque::new(), rows })
    }

    /// Opens a group for its rows from the number `from` on.
    fn open_group(&self, index: usize, all: Range<u64>, from: u64, threads: usize) -> Open {
        let (source, row_size) = (self.source.clone(), self.source.row_size(index));
        let (block_rows, rows) = (block_rows(row_size) as u64, from.max(all.start)..all.end);
        let (mut left, start, mut readers) = (all, rows.start, None);
        let next_block = move || {
            let readers = match &mut readers {
                Some(readers) => readers,
                unopened => unopened.insert(source.readers(index)?),
            };
            loop {
                let end = if left.start < start { start } else { left.end };
                let (first, count) = (left.start, block_rows.min(end - left.start));
                let columns = source.decode(readers, count as usize)?;
                left.start += count;
                if first >= start {
                    return Ok(source.schema.rows(columns, first, count as usize));
                }
            }
        };
        let blocks = (rows.end - rows.start).div_ceil(block_rows);
        let ahead = (MOST_AHEAD / threads.clamp(2, MOST_OPEN) * 2 / row_size) as u64 / block_rows;
        let (group, slot) = RowGroup::new(Box::new(next_block), blocks, ahead);
        Open { group, slot, rows, block_rows }
    }
}

impl Source {
    fn leaves(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().flatten().flat_map(|(_, leaves)| leaves.clone())
    }

    /// About the bytes that a row of a group takes in memory.
    fn row_size(&self, index: usize) -> usize {
        const ENTRY: i64 = 12;
        let group = self.footer.row_group(index);
        let sizes = self.leaves().map(|leaf| {
            let chunk = group.column(leaf);
            let values =
                chunk.uncompressed_size().max(chunk.unencoded_byte_array_data_bytes().unwrap_or(0));
            values.saturating_add(chunk.num_values().saturating_mul(ENTRY))
        });
        (sizes.fold(0, i64::saturating_add) / group.num_rows()).max(1) as usize
    }

    fn readers(&self, index: usize) -> io::Result<Vec<LeafReader>> {
        let group = self.footer.row_group(index);
        let scalars = self.columns.iter().flatten().flat_map(|(shape, _)| shape.are_categorical());
        let open = |(leaf, is_categorical)| {
            let (chunk, rows) = (group.column(leaf), group.num_rows() as usize);
            LeafReader::open(&self.file, chunk, rows, self.keeps_categories && is_categorical)
        };
        self.leaves().zip(scalars).map(open).collect()
    }

    /// The stored columns of the next so many rows.
    fn decode(&self, readers: &mut [LeafReader], count: usize) -> io::Result<Vec<Array>> {
        let leaves = readers.iter_mut().map(|reader| reader.read(count));
        let mut leaves = leaves.collect::<Result<Vec<_>, _>>().map_err(damaged)?;
        let mut rest = &mut leaves[..];
        let columns = self.columns.iter().map(|column| match column {
            Some((shape, own)) => {
                assemble(shape, rest.split_off_mut(..own.len())?, Depth::default(), count)
            }
            None => Some(Array::nulls()),
        });
        let short = || damaged("a row group has not the rows that it claims");
        columns.collect::<Option<_>>().ok_or_else(short)
    }
}

impl Store for Parquet {
    fn schema(&self) -> &dyn ColumnTypes {
        &*self.source.schema
    }

    fn add_column(&mut self, column: &PartitionColumn) {
        Arc::make_mut(&mut self.source.schema).add_partition(column);
    }

    fn rows(&self) -> Option<u64> {
        Some(self.rows)
    }

    fn sample(&mut self, most: usize) -> io::Result<Option<Box<dyn Arrays>>> {
        guarded(|| {
            let (source, count) = (&self.source, self.rows.min(most as u64));
            let (mut columns, mut starts) = (Vec::new(), Vec::new());
            columns.resize_with(source.columns.len(), Vec::new);
            for (index, rows) in self.unopened.iter().take_while(|it| it.1.start < count) {
                let own = (rows.end.min(count) - rows.start) as usize;
                let parts = source.decode(&mut source.readers(*index)?, own)?;
                columns.iter_mut().zip(parts).for_each(|(column, part)| column.push(part));
                starts.push(rows.start as usize);
            }
            let place = move |at| {
                let part = starts.iter().rposition(|&start| start <= at)?;
                Some((part, at - starts[part]))
            };
            let joined =
                columns.into_iter().map(|parts| Array::Picked(Box::new(place.clone()), parts));
            let first = source.schema.rows(joined.collect(), 0, count as usize);
            Ok((count > 0).then(|| Box::new(first) as _))
        })
    }

    fn read_only(&mut self, columns: &[usize]) {
        let all = self.source.columns.iter().cloned().enumerate();
        self.source.columns = all.map(|(nth, it)| it.filter(|_| columns.contains(&nth))).collect();
        self.source.keeps_categories = false;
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
            if wanted.start < rows.end {
                self.open.push_back(self.open_group(index, rows, wanted.start, threads));
            }
        }
        let later: Vec<_> = self.open.iter().skip(1).map(|it| Arc::downgrade(&it.group)).collect();
        let Some(open) = self.open.front_mut() else { return Ok((self.rows..self.rows, None)) };
        while wanted.start - open.rows.start >= open.block_rows {
            (open.slot, open.rows.start) = (open.slot.next(), open.rows.start + open.block_rows);
        }
        let start = open.rows.start;
        let rows = wanted.start..wanted.end.min(open.rows.end).min(start + open.block_rows);
        let within = (rows.start - start) as usize..(rows.end - start) as usize;
        let (group, slot) = (open.group.clone(), open.slot.clone());
        let load = move || Ok(Box::new(group.block(&slot, &later)?.slice(within.clone())) as _);
        Ok((rows, Some(Box::new(load))))
    }
}
