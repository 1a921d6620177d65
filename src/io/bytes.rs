//! An input that has turned out to hold no text.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

pub(super) struct Bytes<'a> {
    /// Enough of its first bytes to tell its format. The stream has them too.
    pub start: Vec<u8>,
    pub stream: Box<dyn Read + Send + 'a>,
    /// The same bytes, if they are all of a regular file.
    pub file: Option<Arc<File>>,
}
