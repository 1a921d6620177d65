//! Arrow's IPC format: a file, which Feather is too, or a stream.

use std::io::{self, Read};

use arrow_array::RecordBatchReader;
use arrow_ipc::reader::{FileReader, StreamReader};

use super::arrays::to_array;
use crate::io::columnar::file::SharedFile;
use crate::io::columnar::guard::damaged;
use crate::io::columnar::pandas::add_row_labels;
use crate::io::columnar::schema::Schema;
use crate::io::columnar::stream::Stream;
use crate::io::store::Opening;

pub(in crate::io::columnar) fn open_file(
    file: SharedFile,
    opening: &Opening<'_>,
) -> io::Result<Stream<'static>> {
    let rows = || {
        let batches = FileReader::try_new(file.clone(), Some(Vec::new())).ok()?;
        batches.map(|batch| Some(batch.ok()?.num_rows() as u64)).sum()
    };
    Ok(stream_of(FileReader::try_new(file.clone(), None).map_err(damaged)?, opening, rows))
}

pub(in crate::io::columnar) fn open_stream<'a>(
    stream: impl Read + Send + 'a,
    opening: &Opening<'_>,
) -> io::Result<Stream<'a>> {
    Ok(stream_of(StreamReader::try_new(stream, None).map_err(damaged)?, opening, || None))
}

fn stream_of<'a>(
    mut reader: impl RecordBatchReader + Send + 'a,
    opening: &Opening<'_>,
    rows: impl FnOnce() -> Option<u64>,
) -> Stream<'a> {
    let own = reader.schema();
    let fields = own.fields().iter().map(|field| (**field).clone().into());
    let mut schema = Schema::new(fields.collect(), own.metadata.clone());
    add_row_labels(&mut schema, opening.earlier, rows);
    let next_block = move |_: &[usize]| {
        let Some(batch) = reader.next().transpose().map_err(damaged)? else { return Ok(None) };
        let columns = batch.columns().iter().zip(own.fields());
        Ok(Some((columns.map(|(it, field)| to_array(it, field)).collect(), batch.num_rows())))
    };
    Stream::new(schema, Box::new(next_block))
}
