//! The two ways into `columnar/`, for a build without its feature.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::lookahead::Lookahead;
use super::parse::Layout;
use super::render::ColumnSink;
use super::store::{Opening, Store};

/// Every input is taken for text.
pub(super) fn open<'a>(
    _: &mut Lookahead<'a>,
    _: Option<Arc<File>>,
    _: &Opening<'_>,
) -> io::Result<Option<(Layout, Box<dyn Store + 'a>)>> {
    Ok(None)
}

pub(super) fn create(path: &Path, _: Option<&Path>) -> io::Result<Option<Box<dyn ColumnSink>>> {
    let cause = "this build of ninefold lacks the feature `columnar`, which writes such a file";
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("parquet" | "npy") => Err(io::Error::other(cause)),
        _ => Ok(None),
    }
}
