//! Telling a format by its first bytes, and opening it.

use std::io;

use super::file::SharedFile;
use super::store::Store;
use super::stream::Stream;
use super::{arrow, npy, npz, parquet};
use crate::io::bytes::Bytes;
use crate::io::columnar::guard::guarded;
use crate::io::parse::{Column, Layout, ParseError};

/// The layout of a file that starts with these bytes, if it is one of ours.
pub(in crate::io) fn recognise(start: &[u8]) -> Result<Option<Layout>, ParseError> {
    const SIGNATURES: [(&[u8], Layout); 4] = [
        (b"PAR1", Layout::Parquet),
        (arrow::FILE_SIGNATURE, Layout::Arrow),
        (b"\xff\xff\xff\xff", Layout::Arrow),
        (npy::SIGNATURE, Layout::Numpy),
    ];
    if SIGNATURES.iter().any(|(own, _)| own.len() > start.len() && own.starts_with(start)) {
        return Err(ParseError::NeedMore);
    }
    let found = SIGNATURES.iter().find(|(own, _)| start.starts_with(own)).map(|found| found.1);
    Ok(found.or(npz::starts_with_array(start)?.then_some(Layout::Numpy)))
}

/// `column` chooses among arrays of unlike lengths.
pub(super) fn open_store<'a>(
    layout: Layout,
    bytes: Bytes<'a>,
    column: Option<&Column>,
) -> io::Result<Box<dyn Store + 'a>> {
    guarded(|| -> io::Result<Box<dyn Store + 'a>> {
        let blocks = match layout {
            Layout::Parquet => {
                return Ok(Box::new(parquet::Parquet::open(SharedFile::of(bytes)?)?));
            }
            Layout::Arrow => arrow::open(bytes)?,
            _ if bytes.start.starts_with(npy::SIGNATURE) => npy::open(bytes)?,
            _ => npz::open(SharedFile::of(bytes)?, column)?,
        };
        Ok(Box::new(Stream::new(blocks)))
    })
}
