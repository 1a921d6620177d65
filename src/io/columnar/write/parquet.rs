//! Parquet, with row groups encoded on many threads.
//!
//! Groups, and the blocks that they are encoded in, have fixed lengths. So the file depends on the
//! rows alone, and not on the threads or batches that made them.

use std::io;
use std::sync::{Arc, Mutex, OnceLock};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use arrow_select::concat::concat_batches;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;

use super::encoder::Encoder;
use crate::io::columnar::arrays::BLOCK_ROWS;
use crate::io::columnar::guard::guarded;
use crate::io::render::{WriteBytes, WriteGroup};
use crate::io::sequence::Sequence;
use crate::run::lock;

const GROUP_ROWS: usize = 16 * BLOCK_ROWS;

pub(super) struct Parquet {
    /// Made for the columns of the first rows.
    file: OnceLock<File>,
    filling: Mutex<RowGroup>,
    encoded: Sequence<io::Result<Vec<ArrowColumnChunk>>>,
}

struct File {
    schema: SchemaRef,
    /// Its bytes are taken out after each group.
    writer: Mutex<SerializedFileWriter<Vec<u8>>>,
    encoders: ArrowRowGroupWriterFactory,
}

#[derive(Default)]
struct RowGroup {
    number: u64,
    /// The pieces of each block.
    blocks: Vec<Vec<RecordBatch>>,
    rows: usize,
}

impl Parquet {
    pub fn new() -> Self {
        Self { file: OnceLock::new(), filling: Mutex::default(), encoded: Sequence::new() }
    }

    fn file(&self, schema: SchemaRef) -> io::Result<&File> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            // Grids never repeat, so their columns should give up on a dictionary soon.
            .set_dictionary_page_size_limit(64 << 10);
        let writer = ArrowWriter::try_new(Vec::new(), schema.clone(), Some(properties.build()))?;
        let (writer, encoders) = writer.into_serialized_writer()?;
        Ok(self.file.get_or_init(|| File { schema, writer: writer.into(), encoders }))
    }

    fn store(&self, group: RowGroup, write: WriteBytes<'_>) -> io::Result<()> {
        let file = self.file.get().expect("a group has rows, and so its file has columns");
        let (number, chunks) = (group.number, guarded(|| Ok(file.encode(group)?)));
        self.encoded.put(number, chunks, |chunks| write(&file.append(chunks?)?)).map(drop)
    }
}

impl Encoder for Parquet {
    fn add(self: Arc<Self>, mut rows: RecordBatch) -> io::Result<Vec<WriteGroup>> {
        self.file(rows.schema())?;
        let (group, mut writes) = (&mut *lock(&self.filling), Vec::<WriteGroup>::new());
        while rows.num_rows() > 0 {
            let fitting = rows.num_rows().min(BLOCK_ROWS - group.rows % BLOCK_ROWS);
            group.blocks.resize_with(group.rows / BLOCK_ROWS + 1, Vec::new);
            group.blocks[group.rows / BLOCK_ROWS].push(rows.slice(0, fitting));
            (rows, group.rows) =
                (rows.slice(fitting, rows.num_rows() - fitting), group.rows + fitting);
            if group.rows == GROUP_ROWS {
                let next = RowGroup { number: group.number + 1, ..RowGroup::default() };
                let (full, parquet) = (std::mem::replace(group, next), self.clone());
                writes.push(Box::new(move |write| parquet.store(full, write)));
            }
        }
        Ok(writes)
    }

    fn finish(&self, schema: SchemaRef, write: WriteBytes<'_>) -> io::Result<()> {
        let (file, last) = (self.file(schema)?, std::mem::take(&mut *lock(&self.filling)));
        if last.rows > 0 {
            self.store(last, write)?;
        }
        let mut writer = lock(&file.writer);
        writer.finish()?;
        write(writer.inner())
    }
}

impl File {
    fn encode(&self, group: RowGroup) -> Result<Vec<ArrowColumnChunk>> {
        let mut encoders = self.encoders.create_column_writers(group.number as usize)?;
        for pieces in group.blocks {
            let (block, mut encoders) =
                (concat_batches(&self.schema, &pieces)?, encoders.iter_mut());
            for (field, column) in self.schema.fields().iter().zip(block.columns()) {
                let leaves = compute_leaves(field, column)?;
                leaves.iter().zip(&mut encoders).try_for_each(|(leaf, it)| it.write(leaf))?;
            }
        }
        encoders.into_iter().map(|encoder| encoder.close()).collect()
    }

    /// The bytes of the next group.
    fn append(&self, chunks: Vec<ArrowColumnChunk>) -> io::Result<Vec<u8>> {
        let mut writer = lock(&self.writer);
        let mut group = writer.next_row_group()?;
        chunks.into_iter().try_for_each(|chunk| chunk.append_to_row_group(&mut group))?;
        group.close()?;
        writer.flush()?;
        Ok(std::mem::take(writer.inner_mut()))
    }
}
