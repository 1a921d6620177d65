//! Telling a format by its first bytes, and opening it.

use std::io::{self, BufReader};

use arrow_array::RecordBatchReader;
use arrow_ipc::reader::{FileReader, StreamReader};

use super::file::SharedFile;
use super::store::Store;
use super::stream::Stream;
use super::{numpy, parquet};
use crate::io::bytes::Bytes;
use crate::io::columnar::guard::{damaged, guarded};
use crate::io::columnar::npy_header;
use crate::io::parse::{Column, Layout, ParseError};

/// Of Arrow's IPC file, which Feather is too. Its stream has none but the mark before each message.
const ARROW_SIGNATURE: &[u8] = b"ARROW1";

/// The layout of a file that starts with these bytes, if it is one of ours.
pub(in crate::io) fn recognise(start: &[u8]) -> Result<Option<Layout>, ParseError> {
    const SIGNATURES: [(&[u8], Layout); 4] = [
        (b"PAR1", Layout::Parquet),
        (ARROW_SIGNATURE, Layout::Arrow),
        (b"\xff\xff\xff\xff", Layout::Arrow),
        (npy_header::SIGNATURE, Layout::Numpy),
    ];
    if SIGNATURES.iter().any(|(own, _)| own.len() > start.len() && own.starts_with(start)) {
        return Err(ParseError::NeedMore);
    }
    let found = SIGNATURES.iter().find(|(own, _)| start.starts_with(own)).map(|found| found.1);
    Ok(found.or(numpy::starts_with_array(start)?.then_some(Layout::Numpy)))
}

/// `column` chooses among arrays of unlike lengths.
pub(super) fn open_store<'a>(
    layout: Layout,
    bytes: Bytes<'a>,
    column: Option<&Column>,
) -> io::Result<Box<dyn Store + 'a>> {
    guarded(|| -> io::Result<Box<dyn Store + 'a>> {
        Ok(Box::new(match layout {
            Layout::Parquet => {
                return Ok(Box::new(parquet::Parquet::open(SharedFile::of(bytes)?)?));
            }
            Layout::Arrow if bytes.start.starts_with(ARROW_SIGNATURE) => {
                stream_of(FileReader::try_new(SharedFile::of(bytes)?, None).map_err(damaged)?)
            }
            Layout::Arrow => stream_of(
                StreamReader::try_new(BufReader::new(bytes.stream), None).map_err(damaged)?,
            ),
            _ if bytes.start.starts_with(npy_header::SIGNATURE) => numpy::open_array(bytes)?,
            _ => numpy::open_archive(SharedFile::of(bytes)?, column)?,
        }))
    })
}

fn stream_of<'a>(mut reader: impl RecordBatchReader + Send + 'a) -> Stream<'a> {
    Stream::new(reader.schema(), Box::new(move |_| reader.next().transpose().map_err(damaged)))
}
