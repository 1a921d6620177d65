//! Writing the pages of a leaf by hand, where the crate's writer would not do.

use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::{ColumnChunkMetaData, OffsetIndexBuilder};
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;

pub(super) struct Pages<'a> {
    out: &'a mut dyn PageWriter,
    column: ColumnDescPtr,
    pub compressor: Compressor<'static>,
    dictionary: Option<PageWriteSpec>,
    /// Each with its number of rows.
    data: Vec<(PageWriteSpec, usize)>,
}

impl<'a> Pages<'a> {
    pub fn new(out: &'a mut dyn PageWriter, column: ColumnDescPtr) -> Result<Self> {
        let compressor = Compressor::new(ZstdLevel::default().compression_level())?;
        Ok(Self { out, column, compressor, dictionary: None, data: Vec::new() })
    }

    /// The pages that follow then hold keys into these strings.
    pub fn write_dictionary<'s>(
        &mut self,
        strings: impl ExactSizeIterator<Item = &'s [u8]>,
    ) -> Result<()> {
        let (num_values, plain) = (strings.len() as u32, plain(strings));
        let buf = self.compressor.compress(&plain)?.into();
        let page =
            Page::DictionaryPage { buf, num_values, encoding: Encoding::PLAIN, is_sorted: false };
        self.dictionary = Some(self.out.write_page(CompressedPage::new(page, plain.len()))?);
        Ok(())
    }

    pub fn write(&mut self, levels @ [repeated, _]: [&[i16]; 2], values: &[u8]) -> Result<()> {
        let mut data = Vec::new();
        let highest = [self.column.max_rep_level(), self.column.max_def_level()];
        for (levels, most) in levels.into_iter().zip(highest).filter(|&(_, most)| most > 0) {
            let runs = runs(&Vec::from_iter(levels.iter().map(|&it| it as u32)), most as u32);
            data.extend((runs.len() as u32).to_le_bytes().into_iter().chain(runs));
        }
        data.extend_from_slice(values);
        let page = Page::DataPage {
            buf: self.compressor.compress(&data)?.into(),
            num_values: repeated.len() as u32,
            encoding: self.encoding(),
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let rows = repeated.iter().filter(|&&level| level == 0).count();
        self.data.push((self.out.write_page(CompressedPage::new(page, data.len()))?, rows));
        Ok(())
    }

    fn encoding(&self) -> Encoding {
        if self.dictionary.is_some() { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN }
    }

    /// There must be a page of data.
    pub fn close(self) -> Result<ColumnCloseResult> {
        let mut offsets = OffsetIndexBuilder::new();
        for (page, rows) in &self.data {
            offsets.append_row_count(*rows as i64);
            offsets.append_offset_and_size(page.offset as i64, page.compressed_size as i32);
        }
        let all = || self.dictionary.iter().chain(self.data.iter().map(|it| &it.0));
        let metadata = ColumnChunkMetaData::builder(self.column.clone())
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, self.encoding()])
            .set_num_values(self.data.iter().map(|it| i64::from(it.0.num_values)).sum())
            .set_total_compressed_size(all().map(|it| it.compressed_size as i64).sum())
            .set_total_uncompressed_size(all().map(|it| it.uncompressed_size as i64).sum())
            .set_dictionary_page_offset(self.dictionary.as_ref().map(|it| it.offset as i64))
            .set_data_page_offset(self.data[0].0.offset as i64);
        Ok(ColumnCloseResult {
            bytes_written: all().map(|it| it.bytes_written).sum(),
            rows_written: self.data.iter().map(|it| it.1 as u64).sum(),
            metadata: metadata.build()?,
            bloom_filter: None,
            column_index: None,
            offset_index: Some(offsets.build()),
        })
    }
}

/// Each string after its length.
pub(super) fn plain<'s>(strings: impl Iterator<Item = &'s [u8]>) -> Vec<u8> {
    let mut out = Vec::new();
    for string in strings {
        out.extend((string.len() as u32).to_le_bytes());
        out.extend_from_slice(string);
    }
    out
}

pub(super) fn bits(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}

/// Numbers up to `most`, as Parquet's runs.
pub(super) fn runs(numbers: &[u32], most: u32) -> Vec<u8> {
    let mut out = Vec::new();
    numbers.chunk_by(PartialEq::eq).for_each(|run| push_run(&mut out, run.len(), run[0], most));
    out
}

/// Twice the length, seven bits to a byte, and then the number.
pub(super) fn push_run(out: &mut Vec<u8>, length: usize, number: u32, most: u32) {
    let mut header = 2 * length;
    while header >= 0x80 {
        out.push(header as u8 | 0x80);
        header >>= 7;
    }
    out.push(header as u8);
    out.extend_from_slice(&number.to_le_bytes()[..bits(most).div_ceil(8) as usize]);
}
