//! Telling a format by its first bytes, and opening it.

use std::fs::File;
use std::io;
use std::sync::Arc;

use super::file::SharedFile;
use super::guard::guarded;
use super::parquet::Parquet;
use super::{arrow, numpy};
use crate::io::lookahead::Lookahead;
use crate::io::parse::Layout;
use crate::io::store::{Opening, Store};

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
    (numpy::SIGNATURE, Kind::Npy),
];

/// Takes the bytes of `head`, if they start a file of typed columns. `file` has the same bytes, if
/// they are all of a regular file.
pub(in crate::io) fn open<'a>(
    head: &mut Lookahead<'a>,
    file: Option<Arc<File>>,
    opening: &Opening<'_>,
) -> io::Result<Option<(Layout, Box<dyn Store + 'a>)>> {
    let Some(kind) = recognise(head)? else { return Ok(None) };
    let stream = std::mem::replace(head, Lookahead::new(Box::new(io::empty())));
    guarded(|| -> io::Result<(Layout, Box<dyn Store + 'a>)> {
        Ok(match kind {
            Kind::Parquet => {
                (Layout::Parquet, Box::new(Parquet::open(SharedFile::of(file, stream)?, opening)?))
            }
            Kind::ArrowFile => {
                (Layout::Arrow, Box::new(arrow::open_file(SharedFile::of(file, stream)?, opening)?))
            }
            Kind::ArrowStream => (Layout::Arrow, Box::new(arrow::open_stream(stream, opening)?)),
            Kind::Npy => (Layout::Numpy, Box::new(numpy::open_array(Box::new(stream), file)?)),
            Kind::Npz => {
                let archive = numpy::open_archive(SharedFile::of(file, stream)?, opening.column);
                (Layout::Numpy, Box::new(archive?))
            }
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
