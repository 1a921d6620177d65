//! Decoding the leaves of a row group, some rows at a time.

use std::io;
use std::sync::Arc;

use parquet::basic::CompressionCodec;
use parquet::column::page::{Page, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, ByteArray, DataType, SliceAsBytes};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;

use super::categories;
use crate::io::columnar::array::Categories;
use crate::io::columnar::file::SharedFile;
use crate::io::columnar::guard::damaged;

/// The entries that a leaf has for some rows.
#[derive(Default)]
pub(super) struct Decoded {
    pub defined: Vec<i16>,
    pub repeated: Vec<i16>,
    /// The values that are not null, in one of these two.
    pub packed: Vec<u8>,
    pub strings: Vec<ByteArray>,
    pub values: usize,
    pub categories: Option<Categories>,
}

pub(super) struct LeafReader {
    reader: ColumnReader,
    categories: Option<Categories>,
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
        Ok(Self { reader: get_column_reader(chunk.column_descr_ptr(), pages), categories })
    }

    /// Adds the entries of so many rows to `leaf`.
    pub fn read(&mut self, rows: usize, leaf: &mut Decoded) -> Result<()> {
        use ColumnReader::*;
        leaf.categories.clone_from(&self.categories);
        match &mut self.reader {
            Int32ColumnReader(reader) => leaf.read_numbers(reader, rows),
            Int64ColumnReader(reader) => leaf.read_numbers(reader, rows),
            FloatColumnReader(reader) => leaf.read_numbers(reader, rows),
            DoubleColumnReader(reader) => leaf.read_numbers(reader, rows),
            BoolColumnReader(reader) => leaf.read_others(reader, rows),
            Int96ColumnReader(reader) => leaf.read_others(reader, rows),
            FixedLenByteArrayColumnReader(reader) => leaf.read_others(reader, rows),
            ByteArrayColumnReader(reader) => {
                let earlier = std::mem::take(&mut leaf.strings);
                leaf.strings = leaf.read(reader, rows, earlier)?;
                Ok(())
            }
        }
    }
}

impl Decoded {
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        mut values: Vec<T::T>,
    ) -> Result<Vec<T::T>> {
        let before = self.defined.len();
        let (_, count, entries) = reader.read_records(
            rows,
            Some(&mut self.defined),
            Some(&mut self.repeated),
            &mut values,
        )?;
        // Levels that can only be 0 are not stored.
        self.defined.resize(before + entries, 0);
        self.repeated.resize(before + entries, 0);
        self.values += count;
        Ok(values)
    }

    fn read_numbers<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
    ) -> Result<()> {
        let numbers = self.read(reader, rows, Vec::new())?;
        self.packed.extend_from_slice(SliceAsBytes::slice_as_bytes(&numbers));
        Ok(())
    }

    fn read_others<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
    ) -> Result<()> {
        let values = self.read(reader, rows, Vec::new())?;
        values.iter().for_each(|value| self.packed.extend_from_slice(value.as_bytes()));
        Ok(())
    }
}
