//! Writing a file, with row groups encoded on many threads.
//!
//! A group ends after a number of rows or of bytes, or where the categories change. So the file depends on the rows alone, and not
//! on the threads or batches that made them.

use std::io;
use std::mem::{replace, take};
use std::sync::{Arc, Mutex};

use parquet::basic::{Compression, ZstdLevel};
use parquet::file::properties::{WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::ColumnDescPtr;

use super::encode::{Chunk, encode};
use super::leaf::Leaf;
use super::metadata;
use super::shred::{Levels, note_categories, shred};
use crate::io::columnar::array::{Array, Value};
use crate::io::columnar::encoder::{Encoder, Piece};
use crate::io::columnar::guard::guarded;
use crate::io::columnar::rows::BLOCK_ROWS;
use crate::io::columnar::schema::{Field, Schema};
use crate::io::columnar::shape::{Placed, Shape};
use crate::io::render::{WriteBytes, WriteGroup};
use crate::io::sequence::Sequence;
use crate::run::lock;

const GROUP_ROWS: usize = 1 << 16;
const GROUP_SIZE: usize = 24 << 20;

pub(in crate::io::columnar) struct Writer {
    columns: Vec<Placed>,
    leaves: Vec<ColumnDescPtr>,
    properties: WriterPropertiesPtr,
    /// Its bytes are taken out after each group.
    file: Mutex<SerializedFileWriter<Vec<u8>>>,
    filling: Mutex<RowGroup>,
    encoded: Sequence<io::Result<Vec<Chunk>>>,
}

#[derive(Default)]
struct RowGroup {
    number: u64,
    /// The leaves of each piece.
    pieces: Vec<Vec<Leaf>>,
    rows: usize,
    size: usize,
}

struct Shredded {
    writer: Arc<Writer>,
    leaves: Vec<Leaf>,
    /// The bytes of each row, and of all.
    sizes: Vec<usize>,
    size: usize,
}

impl Writer {
    pub fn new(schema: Schema) -> io::Result<Self> {
        let columns = Shape::side_by_side(schema.fields.iter().filter_map(Field::shape));
        let (root, metadata) = metadata::write(schema)?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            // Grids never repeat, so their columns should give up on a dictionary soon.
            .set_dictionary_page_size_limit(64 << 10)
            .set_write_batch_size(BLOCK_ROWS)
            .set_key_value_metadata(Some(metadata));
        let properties = Arc::new(properties.build());
        let file = SerializedFileWriter::new(Vec::new(), root, properties.clone())?;
        let (leaves, file) = (file.schema_descr().columns().to_vec(), file.into());
        let (filling, encoded) = (Mutex::default(), Sequence::new());
        Ok(Self { columns, leaves, properties, file, filling, encoded })
    }

    fn store(&self, mut group: RowGroup, write: WriteBytes<'_>) -> io::Result<()> {
        let chunks = self.leaves.iter().enumerate().map(|(nth, leaf)| {
            let pieces = group.pieces.iter_mut().map(|piece| take(&mut piece[nth])).collect();
            guarded(|| Ok(encode(pieces, leaf.clone(), self.properties.clone())?))
        });
        let chunks = chunks.collect();
        self.encoded.put(group.number, chunks, |chunks| write(&self.append(chunks?)?)).map(drop)
    }

    /// The bytes of the next group.
    fn append(&self, chunks: Vec<Chunk>) -> io::Result<Vec<u8>> {
        let mut file = lock(&self.file);
        let mut group = file.next_row_group()?;
        chunks.into_iter().try_for_each(|(bytes, closed)| group.append_column(&bytes, closed))?;
        group.close()?;
        file.flush()?;
        Ok(take(file.inner_mut()))
    }
}

impl Encoder for Writer {
    fn piece(self: Arc<Self>) -> Box<dyn Piece> {
        let leaves = self.leaves.iter().map(|_| Leaf::default()).collect();
        Box::new(Shredded { writer: self, leaves, sizes: Vec::new(), size: 0 })
    }

    fn finish(&self, write: WriteBytes<'_>) -> io::Result<()> {
        let last = take(&mut *lock(&self.filling));
        if last.rows > 0 {
            self.store(last, write)?;
        }
        let mut file = lock(&self.file);
        file.finish()?;
        write(file.inner())
    }
}

impl Piece for Shredded {
    fn see(&mut self, column: usize, array: &Array) {
        let (shape, leaves) = &self.writer.columns[column];
        note_categories(shape, array, &mut self.leaves[leaves.clone()]);
    }

    fn push(&mut self, column: usize, value: Value<'_>) -> Option<()> {
        let (shape, leaves) = &self.writer.columns[column];
        shred(shape, value, &mut self.leaves[leaves.clone()], Levels::default())
    }

    fn end_row(&mut self) -> usize {
        let before = replace(&mut self.size, self.leaves.iter().map(Leaf::size).sum());
        self.sizes.push(self.size - before);
        self.size
    }

    fn add(self: Box<Self>) -> io::Result<Vec<WriteGroup>> {
        let Self { writer, mut leaves, sizes, .. } = *self;
        let (group, mut writes) = (&mut *lock(&writer.filling), Vec::<WriteGroup>::new());
        let mut close = |group: &mut RowGroup| {
            let next = RowGroup { number: group.number + 1, ..RowGroup::default() };
            let (full, writer) = (replace(group, next), writer.clone());
            writes.push(Box::new(move |write| writer.store(full, write)));
        };
        // Two sets of categories together could be too many for the type of their keys.
        let differs =
            |last: &Vec<Leaf>| last.iter().zip(&leaves).any(|(a, b)| !a.shares_categories(b));
        if group.pieces.last().is_some_and(differs) {
            close(group);
        }
        let mut held = 0;
        for size in sizes {
            (held, group.rows, group.size) = (held + 1, group.rows + 1, group.size + size);
            if group.rows == GROUP_ROWS || group.size >= GROUP_SIZE {
                let (rows, described) = (take(&mut held), leaves.iter_mut().zip(&writer.leaves));
                let later = described
                    .map(|(it, leaf)| it.split_off(rows, leaf.max_def_level()).unwrap_or_default())
                    .collect();
                group.pieces.push(replace(&mut leaves, later));
                close(group);
            }
        }
        group.pieces.extend((held > 0).then_some(leaves));
        Ok(writes)
    }
}
