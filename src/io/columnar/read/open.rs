//! Telling a format by its first bytes, and opening it.

use std::fs::File;
use std::io;
use std::sync::Arc;

use arrow_array::RecordBatchReader;
use arrow_ipc::reader::{FileReader, StreamReader};

use super::array::Npy;
use super::file::SharedFile;
use super::numpy;
use super::parquet::Parquet;
use super::stream::Stream;
use crate::io::columnar::guard::{damaged, guarded};
use crate::io::columnar::npy_header;
use crate::io::lookahead::Lookahead;
use crate::io::parse::{Column, Layout};
use crate::io::store::Store;

#[derive(Clone, Copy)]
enum Kind {
    Parquet,
    /// Which Feather is too.
    ArrowFile,
    ArrowStream,
    Npy,
    Npz,
}

const SIGNATURES: [(&[u8], Kind); 4] = [
    (b"PAR1", Kind::Parquet),
    (b"ARROW1", Kind::ArrowFile),
    (b"\xff\xff\xff\xff", Kind::ArrowStream),
    (npy_header::SIGNATURE, Kind::Npy),
];

/// Takes the bytes of `head`, if they start a file of typed columns. `file` has the same bytes, if
/// they are all of a regular file. `column` chooses among arrays of unlike lengths.
pub(in crate::io) fn open<'a>(
    head: &mut Lookahead<'a>,
    file: Option<Arc<File>>,
    column: Option<&Column>,
) -> io::Result<Option<(Layout, Box<dyn Store + 'a>)>> {
    let Some(kind) = recognise(head)? else { return Ok(None) };
    let stream = std::mem::replace(head, Lookahead::new(Box::new(io::empty())));
    guarded(|| -> io::Result<(Layout, Box<dyn Store + 'a>)> {
        Ok(match kind {
            Kind::Parquet => {
                (Layout::Parquet, Box::new(Parquet::open(SharedFile::of(file, stream)?)?))
            }
            Kind::ArrowFile => {
                let reader = FileReader::try_new(SharedFile::of(file, stream)?, None);
                (Layout::Arrow, Box::new(stream_of(reader.map_err(damaged)?)))
            }
            Kind::ArrowStream => {
                let reader = StreamReader::try_new(stream, None);
                (Layout::Arrow, Box::new(stream_of(reader.map_err(damaged)?)))
            }
            Kind::Npy => {
                let array = Npy::new(Box::new(stream), file, "puzzle")?;
                (Layout::Numpy, Box::new(numpy::side_by_side(array.rows, vec![array])))
            }
            Kind::Npz => (
                Layout::Numpy,
                Box::new(numpy::open_archive(SharedFile::of(file, stream)?, column)?),
            ),
        })
    })
    .map(Some)
}

fn recognise(head: &mut Lookahead<'_>) -> io::Result<Option<Kind>> {
    for (signature, kind) in SIGNATURES {
        if head.starts_with(signature)? {
            return Ok(Some(kind));
        }
    }
    Ok(numpy::starts_archive(head)?.then_some(Kind::Npz))
}

fn stream_of<'a>(mut reader: impl RecordBatchReader + Send + 'a) -> Stream<'a> {
    Stream::new(reader.schema(), Box::new(move |_| reader.next().transpose().map_err(damaged)))
}
