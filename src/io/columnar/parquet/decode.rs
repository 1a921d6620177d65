//! Decoding the leaves of a row group, some rows at a time.

use std::io;
use std::ops::Deref;
use std::sync::Arc;

use parquet::basic::{CompressionCodec, Type as Physical};
use parquet::column::page::{Page, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, DataType, SliceAsBytes};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;

use super::categories;
use super::strings::StringReader;
use crate::io::columnar::array::{Categories, Packed, Scalars};
use crate::io::columnar::file::SharedFile;
use crate::io::columnar::guard::damaged;

/// The entries that a leaf has for some rows.
pub(super) struct Decoded {
    pub defined: Vec<i16>,
    pub repeated: Vec<i16>,
    /// Those that are not null.
    pub values: Box<dyn Scalars>,
    pub categories: Option<Categories>,
}

pub(super) struct LeafReader {
    reader: Reader,
    categories: Option<Categories>,
}

enum Reader {
    Strings(Box<StringReader>),
    Any(Box<ColumnReader>),
}

impl LeafReader {
    pub fn open(
        file: &Arc<SharedFile>,
        chunk: &ColumnChunkMetaData,
        rows: usize,
        is_categorical: bool,
    ) -> io::Result<Self> {
        if let codec @ (CompressionCodec::BROTLI | CompressionCodec::LZO) =
            chunk.compression_codec()
        {
            let (name, codec) = (chunk.column_path(), format!("{codec:?}").to_lowercase());
            return Err(io::Error::other(format!(
                "the column {name} is compressed with {codec}, which is not read; write it with zstd or snappy"
            )));
        }
        // Some writers give an offset of 0 for no dictionary.
        let dictionary = chunk.dictionary_page_offset().filter(|&offset| offset > 0);
        let chunk = chunk.clone().into_builder().set_dictionary_page_offset(dictionary).build()?;
        let pages = || SerializedPageReader::new(file.clone(), &chunk, rows, None);
        let first =
            is_categorical.then(|| pages()?.get_next_page()).transpose().map_err(damaged)?;
        let categories = match first.flatten() {
            Some(Page::DictionaryPage { buf, .. }) => Some(categories::read(&buf)),
            _ => None,
        };
        let pages = Box::new(pages().map_err(damaged)?);
        let column = chunk.column_descr_ptr();
        let reader = match (column.physical_type(), column.max_rep_level()) {
            (Physical::BYTE_ARRAY, 0) => Reader::Strings(StringReader::new(column, pages).into()),
            _ => Reader::Any(get_column_reader(column, pages).into()),
        };
        Ok(Self { reader, categories })
    }

    /// The entries of the next so many rows.
    pub fn read(&mut self, rows: usize) -> Result<Decoded> {
        use ColumnReader::*;
        let categories = self.categories.clone();
        let reader = match &mut self.reader {
            Reader::Any(reader) => &mut **reader,
            Reader::Strings(reader) => {
                let (defined, strings) = reader.read(rows)?;
                let (repeated, values) = (vec![0; defined.len()], Box::new(strings));
                return Ok(Decoded { defined, repeated, values, categories });
            }
        };
        let leaf = match reader {
            Int32ColumnReader(reader) => read(reader, rows, numbers),
            Int64ColumnReader(reader) => read(reader, rows, numbers),
            FloatColumnReader(reader) => read(reader, rows, numbers),
            DoubleColumnReader(reader) => read(reader, rows, numbers),
            BoolColumnReader(reader) => read(reader, rows, copied),
            Int96ColumnReader(reader) => read(reader, rows, copied),
            FixedLenByteArrayColumnReader(reader) => read(reader, rows, |all| Box::new(all)),
            ByteArrayColumnReader(reader) => read(reader, rows, |all| Box::new(all)),
        };
        Ok(Decoded { categories, ..leaf? })
    }
}

fn read<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    rows: usize,
    keep: fn(Vec<T::T>) -> Box<dyn Scalars>,
) -> Result<Decoded> {
    let (mut defined, mut repeated, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let (.., entries) =
        reader.read_records(rows, Some(&mut defined), Some(&mut repeated), &mut values)?;
    // Levels that can only be 0 are not stored.
    defined.resize(entries, 0);
    repeated.resize(entries, 0);
    Ok(Decoded { defined, repeated, values: keep(values), categories: None })
}

fn numbers<T: SliceAsBytes + Send + Sync + 'static>(all: Vec<T>) -> Box<dyn Scalars> {
    struct Numbers<T>(Vec<T>);

    impl<T: SliceAsBytes> Deref for Numbers<T> {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            T::slice_as_bytes(&self.0)
        }
    }
    Box::new(Packed(Numbers(all), size_of::<T>()))
}

fn copied<T: AsBytes>(all: Vec<T>) -> Box<dyn Scalars> {
    let bytes: Vec<_> = all.iter().flat_map(AsBytes::as_bytes).copied().collect();
    Box::new(Packed(bytes, size_of::<T>()))
}
