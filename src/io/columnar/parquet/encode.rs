//! Encoding one leaf of a row group, in memory.

use std::mem::replace;

use bytes::Bytes;
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::{FixedLenByteArray, Int96};
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::categories;
use super::grids::{self, are_distinct_grids};
use super::leaf::Leaf;
use super::pages::Pages;
use crate::io::columnar::rows::BLOCK_ROWS;

/// The bytes of a leaf, and what the footer says of them.
pub(super) type Chunk = (Bytes, ColumnCloseResult);

/// The writer gets the rows in blocks of one length, so the bytes do not depend on the pieces.
pub(super) fn encode(
    pieces: Vec<Leaf>,
    column: ColumnDescPtr,
    properties: WriterPropertiesPtr,
) -> Result<Chunk> {
    let mut out = TrackedWrite::new(Vec::new());
    let (mut pages, mut held) = (SerializedPageWriter::new(&mut out), Leaf::default());
    let categories = pieces.first().and_then(|first| first.categories.clone());
    let closed =
        if categories.is_some() || (column.max_rep_level() == 0 && are_distinct_grids(&pieces)) {
            pieces.into_iter().for_each(|piece| held.append(piece));
            let (fully_defined, pages) = (column.max_def_level(), Pages::new(&mut pages, column)?);
            match categories {
                Some(categories) => categories::write(pages, held, &categories)?,
                None => grids::write(pages, &held, fully_defined)?,
            }
        } else {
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
