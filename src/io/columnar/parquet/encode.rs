//! Encoding one leaf of a row group, in memory.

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

    /// Keeps so many rows, and gives the others. A value has the level `fully_defined`.
    pub fn split_off(&mut self, rows: usize, fully_defined: i16) -> Self {
        let mut starts = (0..self.repeated.len()).filter(|&at| self.repeated[at] == 0);
        let entries = starts.nth(rows).unwrap_or(self.repeated.len());
        let count = |levels: &[i16]| levels.iter().filter(|&&it| it == fully_defined).count();
        let (values, all) = (count(&self.defined[..entries]), count(&self.defined));
        let mut ends = self.ends.split_off(values.min(self.ends.len()));
        let by_width = self.bytes.len().checked_div(all).filter(|_| ends.is_empty());
        let size = self.ends.last().copied().or(by_width.map(|width| width * values)).unwrap_or(0);
        ends.iter_mut().for_each(|end| *end -= size);
        Self {
            defined: self.defined.split_off(entries),
            repeated: self.repeated.split_off(entries),
            bytes: self.bytes.split_off(size),
            ends,
            categories: self.categories.clone(),
        }
    }
}

/// The pieces are joined first, so the bytes do not depend on where they end.
pub(super) fn encode(
    pieces: Vec<Leaf>,
    column: ColumnDescPtr,
    properties: WriterPropertiesPtr,
) -> Result<Chunk> {
    let (mut all, mut strings, mut categories) = (Leaf::default(), Vec::new(), Vec::new());
    for Leaf { defined, repeated, bytes, ends, categories: own } in pieces {
        all.defined.extend(defined);
        all.repeated.extend(repeated);
        categories
            .extend(own.filter(|own| categories.last().is_none_or(|it| !Arc::ptr_eq(it, own))));
        if ends.is_empty() {
            all.bytes.extend(bytes);
        } else {
            let (bytes, starts) = (Bytes::from(bytes), [0].iter().chain(&ends));
            let each = starts.zip(&ends).map(|(&start, &end)| bytes.slice(start..end));
            strings.extend(each.map(ByteArray::from));
        }
    }
    let mut out = TrackedWrite::new(Vec::new());
    let mut pages = SerializedPageWriter::new(&mut out);
    let levels = [&all.repeated[..], &all.defined];
    let closed = if categories.is_empty() {
        let writer = get_column_writer(column.clone(), properties, Box::new(pages));
        write(writer, levels, &all.bytes, &strings, column.type_length() as usize)?
    } else {
        categories::write(&mut pages, column, levels, &strings, &categories)?
    };
    Ok((out.into_inner()?.into(), closed))
}

fn write(
    mut writer: ColumnWriter<'_>,
    [repeated, defined]: [&[i16]; 2],
    packed: &[u8],
    strings: &[ByteArray],
    fixed_width: usize,
) -> Result<ColumnCloseResult> {
    use ColumnWriter::*;
    fn each<const W: usize, T>(packed: &[u8], read: impl Fn([u8; W]) -> T) -> Vec<T> {
        packed.as_chunks().0.iter().copied().map(read).collect()
    }
    let (defined, repeated) = (Some(defined), Some(repeated));
    match &mut writer {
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
        ByteArrayColumnWriter(to) => to.write_batch(strings, defined, repeated),
        FixedLenByteArrayColumnWriter(to) => {
            let all =
                packed.chunks(fixed_width.max(1)).map(|it| FixedLenByteArray::from(it.to_vec()));
            to.write_batch(&all.collect::<Vec<_>>(), defined, repeated)
        }
    }?;
    writer.close()
}
