//! NumPy's `.npz`: a zip archive, whose arrays of one length are the columns of a table.

use std::io::{self, BufReader, ErrorKind, Read};
use std::sync::Arc;

use arrow_array::{RecordBatch, new_null_array};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use flate2::Crc;
use flate2::bufread::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::file::SharedFile;
use super::npy::Npy;
use super::stream::Blocks;
use crate::io::columnar::guard::damaged;
use crate::io::parse::{Column, ParseError};

/// Whether these bytes start a zip archive whose first member is an array.
pub(super) fn starts_with_array(start: &[u8]) -> Result<bool, ParseError> {
    const SIGNATURE: &[u8] = b"PK\x03\x04";
    const NAME: usize = 30;
    if !SIGNATURE.starts_with(&start[..start.len().min(SIGNATURE.len())]) {
        return Ok(false);
    }
    let header = start.get(..NAME).ok_or(ParseError::NeedMore)?;
    let length = usize::from(u16::from_le_bytes([header[26], header[27]]));
    Ok(start.get(NAME..NAME + length).ok_or(ParseError::NeedMore)?.ends_with(b".npy"))
}

struct Npz {
    /// Each array, its columns, and whether any is read.
    arrays: Vec<(Npy<'static>, Vec<Field>, bool)>,
    schema: SchemaRef,
    rows: u64,
    /// Why some member is no column, if that may be a loss.
    unreadable: Option<String>,
}

pub(super) fn open(file: SharedFile, column: Option<&Column>) -> io::Result<Box<dyn Blocks>> {
    let mut archive = ZipArchive::new(file.clone()).map_err(damaged)?;
    let (mut arrays, mut unreadable) = (Vec::new(), None);
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(member.name_raw()).into_owned();
        let start = member.data_start().ok_or_else(|| damaged("a member has no data"))?;
        let packed = file.at(start).take(member.compressed_size());
        let stream: Box<dyn Read + Send> = match member.compression() {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(BufReader::new(packed))),
            other => return Err(damaged(format!("{name} is packed by the method {other}"))),
        };
        let checked = Box::new(Checked { stream, found: Crc::new(), expected: member.crc32() });
        match Npy::new(checked, None, name.trim_end_matches(".npy")) {
            Ok(array) => arrays.push(array),
            Err(cause) if cause.kind() == ErrorKind::Unsupported => {
                unreadable = Some(format!("{name}: {cause}"));
            }
            Err(cause) => return Err(cause),
        }
    }
    let rows = common_length(&arrays, column)?;
    let rows = rows.ok_or_else(|| io::Error::other(unreadable.clone().unwrap_or_default()))?;
    // Nine by nine numbers are one grid by themselves, but 81 numbers beside 81 grids are a column.
    arrays.iter_mut().for_each(|array| array.unfold(rows));
    arrays.retain(|array| array.rows == rows);
    let schema = Arc::new(Schema::new(arrays.iter().flat_map(Npy::fields).collect::<Vec<_>>()));
    let with_fields = |array: Npy<'static>| {
        let fields = array.fields();
        (array, fields, true)
    };
    Ok(Box::new(Npz {
        arrays: arrays.into_iter().map(with_fields).collect(),
        schema,
        rows,
        unreadable,
    }))
}

/// The length of the array that is named, or else of those that could hold grids.
fn common_length(arrays: &[Npy<'_>], column: Option<&Column>) -> io::Result<Option<u64>> {
    let fields = arrays.iter().flat_map(|it| it.fields().into_iter().map(move |field| (field, it)));
    let fields: Vec<_> = fields.collect();
    if let Some(Column::Name(name)) = column
        && let Some((_, array)) = fields.iter().find(|(it, _)| it.name().eq_ignore_ascii_case(name))
    {
        return Ok(Some(array.rows));
    }
    let may_hold_grids = |(field, array): &&(Field, &Npy<'_>)| match field.data_type() {
        DataType::FixedSizeList(_, 81) => true,
        DataType::FixedSizeList(row, 9) => !row.data_type().is_numeric(),
        data_type => *data_type == DataType::Utf8 && array.has_long_rows(),
    };
    let mut grids: Vec<_> = fields.iter().filter(may_hold_grids).collect();
    if grids.iter().any(|(_, array)| array.has_rows) {
        grids.retain(|(_, array)| array.has_rows);
    }
    if grids.iter().any(|(_, array)| array.rows != grids[0].1.rows) {
        let sizes =
            grids.iter().map(|(field, array)| format!("{} of {}", field.name(), array.rows));
        let sizes = sizes.collect::<Vec<_>>().join(", ");
        return Err(io::Error::other(format!(
            "it has grids in {sizes} rows; name one as the column"
        )));
    }
    Ok(grids.first().copied().or(fields.first()).map(|(_, array)| array.rows))
}

impl Blocks for Npz {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    fn next_block(&mut self) -> io::Result<Option<RecordBatch>> {
        let most = self.arrays.iter().map(|(array, ..)| array.block_rows()).min().unwrap_or(0);
        let mut read = Vec::new();
        for (array, _, is_read) in &mut self.arrays {
            read.push(if *is_read { array.next_arrays(most)? } else { None });
        }
        let Some(rows) = read.iter().flatten().flatten().next().map(|it| it.len()) else {
            return Ok(None);
        };
        let columns = read.into_iter().zip(&self.arrays).flat_map(|(read, (_, fields, _))| {
            let nulls = |field: &Field| new_null_array(field.data_type(), rows);
            read.unwrap_or_else(|| fields.iter().map(nulls).collect())
        });
        RecordBatch::try_new(self.schema(), columns.collect()).map(Some).map_err(damaged)
    }

    fn rows(&self) -> Option<u64> {
        Some(self.rows)
    }

    fn read_only(&mut self, columns: &[usize]) {
        let mut end = 0;
        for (_, fields, is_read) in &mut self.arrays {
            let own = end..end + fields.len();
            (*is_read, end) = (columns.iter().any(|column| own.contains(column)), own.end);
        }
    }

    fn ensure_complete(&self) -> io::Result<()> {
        self.unreadable.clone().map_or(Ok(()), |cause| Err(io::Error::other(cause)))
    }
}

/// A member that fails at its end if its checksum is wrong.
struct Checked {
    stream: Box<dyn Read + Send>,
    found: Crc,
    expected: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(buffer)?;
        self.found.update(&buffer[..read]);
        let is_wrong = read == 0 && !buffer.is_empty() && self.found.sum() != self.expected;
        if is_wrong { Err(damaged("an array's checksum is wrong")) } else { Ok(read) }
    }
}
