//! Encoding one leaf of a row group, in memory.

use std::mem::{replace, take};
use std::sync::Arc;

use bytes::Bytes;
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::{ByteArray, FixedLenByteArray, Int96};
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::categories;
use crate::io::columnar::array::Categories;
use crate::io::columnar::rows::BLOCK_ROWS;

/// The entries that a leaf has for some rows.
#[derive(Default)]
pub(super) struct Leaf {
    pub defined: Vec<i16>,
    pub repeated: Vec<i16>,
    /// The values that are not null and, unless they have one width, where each ends.
    pub bytes: Vec<u8>,
    pub ends: Vec<usize>,
    pub categories: Option<Categories>,
}

/// The bytes of a leaf, and what the footer says of them.
pub(super) type Chunk = (Bytes, ColumnCloseResult);

impl Leaf {
    #[inline]
    pub fn push_levels(&mut self, defined: i16, repeated: i16) {
        self.defined.push(defined);
        self.repeated.push(repeated);
    }

    /// About its bytes in memory.
    pub fn size(&self) -> usize {
        self.bytes.len() + 4 * self.defined.len() + 8 * self.ends.len()
    }

    fn append(&mut self, later: Self) {
        if self.defined.is_empty() {
            *self = later;
            return;
        }
        self.ends.extend(later.ends.iter().map(|end| self.bytes.len() + end));
        self.defined.extend(later.defined);
        self.repeated.extend(later.repeated);
        self.bytes.extend(later.bytes);
    }

    /// Takes out its values, if they are strings.
    fn strings(&mut self) -> Vec<ByteArray> {
        let bytes = if self.ends.is_empty() { Bytes::new() } else { take(&mut self.bytes).into() };
        let spans = [0].iter().chain(&self.ends).zip(&self.ends);
        spans.map(|(&start, &end)| bytes.slice(start..end).into()).collect()
    }

    /// Keeps so many rows, and gives the others if there are any. A value has the level
    /// `fully_defined`.
    pub fn split_off(&mut self, rows: usize, fully_defined: i16) -> Option<Self> {
        let entries = (0..self.repeated.len()).filter(|&at| self.repeated[at] == 0).nth(rows)?;
        let count = |levels: &[i16]| levels.iter().filter(|&&it| it == fully_defined).count();
        let (values, all) = (count(&self.defined[..entries]), count(&self.defined));
        let mut ends = self.ends.split_off(values.min(self.ends.len()));
        let by_width = self.bytes.len().checked_div(all).filter(|_| ends.is_empty());
        let size = self.ends.last().copied().or(by_width.map(|width| width * values)).unwrap_or(0);
        ends.iter_mut().for_each(|end| *end -= size);
        Some(Self {
            defined: self.defined.split_off(entries),
            repeated: self.repeated.split_off(entries),
            bytes: self.bytes.split_off(size),
            ends,
            categories: self.categories.clone(),
        })
    }
}

/// The writer gets the rows in blocks of one length, so the bytes do not depend on the pieces.
pub(super) fn encode(
    pieces: Vec<Leaf>,
    column: ColumnDescPtr,
    properties: WriterPropertiesPtr,
) -> Result<Chunk> {
    let mut out = TrackedWrite::new(Vec::new());
    let (mut pages, mut held) = (SerializedPageWriter::new(&mut out), Leaf::default());
    let mut categories: Vec<_> = pieces.iter().filter_map(|it| it.categories.clone()).collect();
    categories.dedup_by(|a, b| Arc::ptr_eq(a, b));
    let closed = if categories.is_empty() {
        let mut writer = get_column_writer(column.clone(), properties, Box::new(pages));
        // Lists have many entries in a row.
        let block = if column.max_rep_level() > 0 { BLOCK_ROWS / 16 } else { BLOCK_ROWS };
        for piece in pieces {
            held.append(piece);
            while let Some(later) = held.split_off(block, column.max_def_level()) {
                write(&mut writer, replace(&mut held, later))?;
            }
        }
        write(&mut writer, held).and_then(|()| writer.close())?
    } else {
        pieces.into_iter().for_each(|piece| held.append(piece));
        let strings = held.strings();
        categories::write(
            &mut pages,
            column,
            [&held.repeated, &held.defined],
            &strings,
            &categories,
        )?
    };
    Ok((out.into_inner()?.into(), closed))
}

fn write(writer: &mut ColumnWriter<'_>, mut leaf: Leaf) -> Result<()> {
    use ColumnWriter::*;
    fn each<const W: usize, T>(packed: &[u8], read: impl Fn([u8; W]) -> T) -> Vec<T> {
        packed.as_chunks().0.iter().copied().map(read).collect()
    }
    let strings = leaf.strings();
    let (packed, defined, repeated) = (&leaf.bytes, Some(&*leaf.defined), Some(&*leaf.repeated));
    match writer {
        BoolColumnWriter(to) => to.write_batch(&each(packed, |[it]| it != 0), defined, repeated),
        Int32ColumnWriter(to) => {
            to.write_batch(&each(packed, i32::from_le_bytes), defined, repeated)
        }
        Int64ColumnWriter(to) => {
            to.write_batch(&each(packed, i64::from_le_bytes), defined, repeated)
        }
        FloatColumnWriter(to) => {
            to.write_batch(&each(packed, f32::from_le_bytes), defined, repeated)
        }
        DoubleColumnWriter(to) => {
            to.write_batch(&each(packed, f64::from_le_bytes), defined, repeated)
        }
        Int96ColumnWriter(to) => {
            let read = |bytes: [u8; 12]| Int96::from(each(&bytes, u32::from_le_bytes));
            to.write_batch(&each(packed, read), defined, repeated)
        }
        ByteArrayColumnWriter(to) => to.write_batch(&strings, defined, repeated),
        FixedLenByteArrayColumnWriter(to) => {
            let all = packed
                .chunks(to.get_descriptor().type_length().max(1) as usize)
                .map(|it| FixedLenByteArray::from(it.to_vec()));
            to.write_batch(&all.collect::<Vec<_>>(), defined, repeated)
        }
    }
    .map(drop)
}
