//! Arrow's IPC format: a stream, or a file, which Feather is too.

use std::io::{self, BufReader};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::SchemaRef;

use super::file::SharedFile;
use super::stream::Blocks;
use crate::io::bytes::Bytes;
use crate::io::columnar::guard::damaged;

pub(super) const FILE_SIGNATURE: &[u8] = b"ARROW1";

struct Batches<R>(R);

pub(super) fn open(bytes: Bytes<'_>) -> io::Result<Box<dyn Blocks + '_>> {
    Ok(if bytes.start.starts_with(FILE_SIGNATURE) {
        Box::new(Batches(FileReader::try_new(SharedFile::of(bytes)?, None).map_err(damaged)?))
    } else {
        let stream = BufReader::new(bytes.stream);
        Box::new(Batches(StreamReader::try_new(stream, None).map_err(damaged)?))
    })
}

impl<R: RecordBatchReader + Send> Blocks for Batches<R> {
    fn schema(&self) -> SchemaRef {
        self.0.schema()
    }

    fn next_block(&mut self) -> io::Result<Option<RecordBatch>> {
        self.0.next().transpose().map_err(damaged)
    }
}
