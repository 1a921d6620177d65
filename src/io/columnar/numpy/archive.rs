//! NumPy's files: a `.npy` of one array, or a `.npz`, which is a zip archive of several. The
//! arrays of one length are the columns of a table.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::sync::Arc;

use flate2::Crc;
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};

use super::dtype::DType;
use super::read::Npy;
use crate::grid::CELLS;
use crate::io::columnar::array::Array;
use crate::io::columnar::file::SharedFile;
use crate::io::columnar::guard::damaged;
use crate::io::columnar::schema::{Field, Schema};
use crate::io::columnar::stream::Stream;
use crate::io::lookahead::Lookahead;
use crate::io::parse::Column;

/// `file`, if given, has the same bytes as `stream`.
pub(in crate::io::columnar) fn open_array<'a>(
    stream: Box<dyn Read + Send + 'a>,
    file: Option<Arc<File>>,
) -> io::Result<Stream<'a>> {
    let array = Npy::new(stream, file, "puzzle")?;
    Ok(side_by_side(array.rows, vec![array]))
}

/// Whether a zip archive comes next whose first member is an array.
pub(in crate::io::columnar) fn starts_archive(head: &mut Lookahead<'_>) -> io::Result<bool> {
    const NAME: usize = 30;
    if !head.starts_with(b"PK\x03\x04")? {
        return Ok(false);
    }
    let Some(&[.., low, high, _, _]) = head.peek(NAME)?.get(..NAME) else { return Ok(false) };
    let end = NAME + usize::from(u16::from_le_bytes([low, high]));
    Ok(head.peek(end)?.get(NAME..end).is_some_and(|name| name.ends_with(b".npy")))
}

pub(in crate::io::columnar) fn open_archive(
    file: SharedFile,
    column: Option<&Column>,
) -> io::Result<Stream<'static>> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_seekable(file.clone(), &mut buffer).map_err(damaged)?;
    let (mut members, mut arrays, mut unreadable) =
        (archive.entries(&mut buffer), Vec::new(), None);
    while let Some(member) = members.next_entry().map_err(damaged)? {
        let name = String::from_utf8_lossy(member.file_path().as_bytes());
        let entry = archive.get_entry(member.wayfinder()).map_err(damaged)?;
        let packed = file.at(entry.compressed_data_range().0).take(member.compressed_size_hint());
        let stream: Box<dyn Read + Send> = match member.compression_method() {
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
    let mut stream = side_by_side(rows, arrays);
    stream.unreadable = unreadable;
    Ok(stream)
}

fn side_by_side(rows: u64, mut arrays: Vec<Npy<'_>>) -> Stream<'_> {
    let fields: Vec<_> = arrays.iter().map(Npy::fields).collect();
    let schema = Schema::new(fields.concat(), Default::default());
    let most = arrays.iter().map(Npy::block_rows).min().unwrap_or(0);
    let next_block = move |wanted: &[usize]| {
        let (mut columns, mut count) = (Vec::new(), 0);
        for (array, fields) in arrays.iter_mut().zip(&fields) {
            let own = columns.len()..columns.len() + fields.len();
            if wanted.iter().any(|column| own.contains(column)) {
                let (read, rows) = array.next_arrays(most)?;
                columns.extend(read);
                count = rows;
            }
            columns.resize_with(own.end, Array::nulls);
        }
        Ok((count > 0).then_some((columns, count)))
    };
    let mut stream = Stream::new(schema, Box::new(next_block));
    stream.rows = Some(rows);
    stream
}

/// The length of the array that is named, or else of those that could hold grids.
fn common_length(arrays: &[Npy<'_>], column: Option<&Column>) -> io::Result<Option<u64>> {
    let fields = arrays.iter().flat_map(|it| it.fields().into_iter().map(move |field| (field, it)));
    let fields: Vec<_> = fields.collect();
    if let Some(Column::Name(name)) = column
        && let Some((_, array)) = fields.iter().find(|(it, _)| it.name.eq_ignore_ascii_case(name))
    {
        return Ok(Some(array.rows));
    }
    let is_text = |dtype: &DType| matches!(dtype.kind(), Some('U' | 'S' | 'a'));
    let may_hold_grids = |(field, _): &&(Field, &Npy<'_>)| match &field.numpy {
        Some(DType::Array(81, _)) => true,
        Some(DType::Array(9, row)) => row.kind().is_none() || is_text(row),
        Some(dtype @ DType::Plain { length: CELLS.., .. }) => is_text(dtype),
        _ => false,
    };
    let mut grids: Vec<_> = fields.iter().filter(may_hold_grids).collect();
    if grids.iter().any(|(_, array)| array.has_rows) {
        grids.retain(|(_, array)| array.has_rows);
    }
    if grids.iter().any(|(_, array)| array.rows != grids[0].1.rows) {
        let sizes = grids.iter().map(|(field, array)| format!("{} of {}", field.name, array.rows));
        let sizes = sizes.collect::<Vec<_>>().join(", ");
        return Err(io::Error::other(format!(
            "it has grids in {sizes} rows; name one as the column"
        )));
    }
    Ok(grids.first().copied().or(fields.first()).map(|(_, array)| array.rows))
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
