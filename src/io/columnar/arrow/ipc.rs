//! Arrow's IPC format: a stream of messages, or a file that also lists them, as Feather does.
//!
//! The crate decodes each message. Its own readers are not used: they trust the sizes that a file
//! claims, and they bring three megabytes of code for joining dictionaries.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, make_array};
use arrow_buffer::Buffer;
use arrow_data::transform::MutableArrayData;
use arrow_ipc::convert::try_fb_to_schema;
use arrow_ipc::reader::{read_footer_length, read_record_batch};
use arrow_ipc::{Message, root_as_footer, root_as_message};
use arrow_schema::{DataType, Field, SchemaRef};
use parquet::file::reader::{ChunkReader, Length};

use super::arrays::to_array;
use crate::io::columnar::file::SharedFile;
use crate::io::columnar::guard::damaged;
use crate::io::columnar::pandas::add_row_labels;
use crate::io::columnar::schema::Schema;
use crate::io::columnar::stream::Stream;
use crate::io::store::Opening;

/// The header of a message, and its body.
type Parts = (Vec<u8>, Buffer);
type NextMessage<'a> = Box<dyn FnMut() -> io::Result<Option<Parts>> + Send + 'a>;

pub(in crate::io::columnar) fn open_file(
    file: SharedFile,
    opening: &Opening<'_>,
) -> io::Result<Stream<'static>> {
    let (mut end, mut length) = (file.len().saturating_sub(10), [0; 10]);
    file.at(end).read_exact(&mut length).map_err(damaged)?;
    let length = read_footer_length(length).map_err(damaged)?;
    end = end.saturating_sub(length as u64);
    let footer = file.get_bytes(end, length).map_err(damaged)?;
    let footer = root_as_footer(&footer).map_err(damaged)?;
    let blocks = footer.dictionaries().into_iter().chain(footer.recordBatches()).flatten();
    let mut messages =
        blocks.map(|block| file.at(block.offset() as u64)).collect::<Vec<_>>().into_iter();
    let rows = messages.clone().map(|mut at| {
        let header = read_header(&mut at).ok()??;
        let batch = root_as_message(&header).ok()?.header_as_record_batch();
        batch.map_or(0, |batch| batch.length()).try_into().ok()
    });
    let next_message = move || {
        let read = |mut at| read_message(&mut at)?.ok_or_else(|| damaged("a message is missing"));
        messages.next().map(read).transpose()
    };
    stream_of(footer.schema(), Box::new(next_message), opening, || {
        { rows }.try_fold(0_u64, |sum, rows| sum.checked_add(rows?))
    })
}

pub(in crate::io::columnar) fn open_stream<'a>(
    mut stream: impl Read + Send + 'a,
    opening: &Opening<'_>,
) -> io::Result<Stream<'a>> {
    let (header, _) = read_message(&mut stream)?.unwrap_or_default();
    let schema = root_as_message(&header).map_err(damaged)?.header_as_schema();
    let mut messages = std::iter::from_fn(move || read_message(&mut stream).transpose()).fuse();
    stream_of(schema, Box::new(move || messages.next().transpose()), opening, || None)
}

/// Takes memory only as the bytes come.
fn read_bytes(input: &mut dyn Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length.min(16 << 20) as usize);
    let is_whole = input.take(length).read_to_end(&mut bytes)? as u64 == length;
    is_whole.then_some(bytes).ok_or_else(|| damaged(format!("a part of {length} bytes ends early")))
}

/// `None` at the end of a stream, which may or may not be marked.
fn read_header(input: &mut dyn Read) -> io::Result<Option<Vec<u8>>> {
    let mut length = [0; 4];
    match input.read_exact(&mut length) {
        Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => return Ok(None),
        read => read?,
    }
    // Since 2019, a length follows this marker.
    if length == [u8::MAX; 4] {
        input.read_exact(&mut length).map_err(damaged)?;
    }
    let length = u32::from_le_bytes(length);
    (length > 0).then(|| read_bytes(input, length.into())).transpose()
}

fn read_message(input: &mut dyn Read) -> io::Result<Option<Parts>> {
    let Some(header) = read_header(input)? else { return Ok(None) };
    let body = read_bytes(input, root_as_message(&header).map_err(damaged)?.bodyLength() as u64)?;
    Ok(Some((header, Buffer::from_vec(body))))
}

fn stream_of<'a>(
    schema: Option<arrow_ipc::Schema<'_>>,
    mut next_message: NextMessage<'a>,
    opening: &Opening<'_>,
    rows: impl FnOnce() -> Option<u64>,
) -> io::Result<Stream<'a>> {
    let own = schema.filter(|schema| schema.endianness().equals_to_target_endianness());
    let own = own.ok_or_else(|| damaged("it has no schema, or another byte order"))?;
    let own = Arc::new(try_fb_to_schema(own).map_err(damaged)?);
    let fields = own.fields().iter().map(|field| (**field).clone().into());
    let mut schema = Schema::new(fields.collect(), own.metadata.clone());
    add_row_labels(&mut schema, opening.earlier, rows);
    let mut decoder = Decoder { schema: own, dictionaries: HashMap::new() };
    let next_block = move |_: &[usize]| loop {
        let Some((header, body)) = next_message()? else { return Ok(None) };
        if let Some(batch) = decoder.decode(root_as_message(&header).map_err(damaged)?, &body)? {
            let columns = batch.columns().iter().zip(decoder.schema.fields());
            return Ok(Some((
                columns.map(|(it, field)| to_array(it, field)).collect(),
                batch.num_rows(),
            )));
        }
    };
    Ok(Stream::new(schema, Box::new(next_block)))
}

struct Decoder {
    schema: SchemaRef,
    dictionaries: HashMap<i64, ArrayRef>,
}

impl Decoder {
    /// `None` if the message is a dictionary, or adds to one.
    fn decode(&mut self, message: Message<'_>, body: &Buffer) -> io::Result<Option<RecordBatch>> {
        let read = |batch: Option<_>, schema| {
            let batch = batch.ok_or_else(|| damaged("a message holds no rows"))?;
            read_record_batch(body, batch, schema, &self.dictionaries, None, &message.version())
                .map_err(damaged)
        };
        let Some(dictionary) = message.header_as_dictionary_batch() else {
            return read(message.header_as_record_batch(), self.schema.clone()).map(Some);
        };
        #[expect(deprecated, reason = "the crate still numbers the dictionaries that it reads")]
        let is_its_field = |field: &&Field| field.dict_id() == Some(dictionary.id());
        let field = self.schema.flattened_fields().into_iter().find(is_its_field);
        let Some(DataType::Dictionary(_, values)) = field.map(Field::data_type) else {
            return Err(damaged("a dictionary belongs to no column"));
        };
        let alone = arrow_schema::Schema::new(vec![Field::new("", (**values).clone(), true)]);
        let mut values = read(dictionary.data(), alone.into())?.column(0).clone();
        if let Some(earlier) =
            self.dictionaries.get(&dictionary.id()).filter(|_| dictionary.isDelta())
        {
            let parts = [earlier.to_data(), values.to_data()];
            let mut joined = MutableArrayData::new(parts.iter().collect(), false, 0);
            for (nth, part) in parts.iter().enumerate() {
                joined.try_extend(nth, 0, part.len()).map_err(damaged)?;
            }
            values = make_array(joined.freeze());
        }
        self.dictionaries.insert(dictionary.id(), values);
        Ok(None)
    }
}
