//! Leaves whose dictionary matters: pandas takes its strings, in their order, for a column's
//! categories. The crate's writer would leave out those that no row has, and reorder the others.

use std::collections::HashMap;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::data_type::ByteArray;
use parquet::errors::Result;
use parquet::file::metadata::{ColumnChunkMetaData, OffsetIndexBuilder};
use parquet::schema::types::ColumnDescPtr;

use crate::io::columnar::array::Categories;

/// The strings of a dictionary's page, where each follows its length.
pub(super) fn read(mut page: &[u8]) -> Categories {
    let strings = std::iter::from_fn(|| {
        let length = page.split_off(..4)?.try_into().map(u32::from_le_bytes).ok()?;
        page.split_off(..length as usize).map(<[u8]>::to_vec)
    });
    Arc::new(strings.collect::<Vec<_>>())
}

/// Writes a dictionary that starts with all the `categories`, and one page of keys into it.
pub(super) fn write(
    pages: &mut dyn PageWriter,
    column: ColumnDescPtr,
    levels @ [repeated, _]: [&[i16]; 2],
    strings: &[ByteArray],
    categories: &[Categories],
) -> Result<ColumnCloseResult> {
    let (mut known, mut dictionary) = (HashMap::new(), Vec::new());
    let listed = categories.iter().flat_map(|all| (0..all.count()).map(|at| all.get(at)));
    for string in listed.chain(strings.iter().map(ByteArray::data)) {
        let next = known.len() as u32;
        if *known.entry(string).or_insert(next) == next {
            dictionary.extend((string.len() as u32).to_le_bytes());
            dictionary.extend_from_slice(string);
        }
    }
    let mut data = Vec::new();
    for (levels, most) in levels.into_iter().zip([column.max_rep_level(), column.max_def_level()]) {
        if most > 0 {
            let levels: Vec<_> = levels.iter().map(|&level| level as u32).collect();
            let runs = runs(&levels, most as u32);
            data.extend((runs.len() as u32).to_le_bytes().into_iter().chain(runs));
        }
    }
    let keys: Vec<_> = strings.iter().map(|string| known[string.data()]).collect();
    let most = known.len().max(1) as u32;
    data.push(bits(most) as u8);
    data.extend(runs(&keys, most));

    let level = ZstdLevel::default();
    let pack =
        |bytes: &[u8]| zstd::bulk::compress(bytes, level.compression_level()).map(Bytes::from);
    let (buf, num_values) = (pack(&dictionary)?, known.len() as u32);
    let page =
        Page::DictionaryPage { buf, num_values, encoding: Encoding::PLAIN, is_sorted: false };
    let first = pages.write_page(CompressedPage::new(page, dictionary.len()))?;
    let page = Page::DataPage {
        buf: pack(&data)?,
        num_values: repeated.len() as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let second = pages.write_page(CompressedPage::new(page, data.len()))?;

    let rows = repeated.iter().filter(|&&level| level == 0).count();
    let mut offsets = OffsetIndexBuilder::new();
    offsets.append_row_count(rows as i64);
    offsets.append_offset_and_size(second.offset as i64, second.compressed_size as i32);
    let metadata = ColumnChunkMetaData::builder(column)
        .set_compression(Compression::ZSTD(level))
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(repeated.len() as i64)
        .set_total_compressed_size((first.compressed_size + second.compressed_size) as i64)
        .set_total_uncompressed_size((first.uncompressed_size + second.uncompressed_size) as i64)
        .set_dictionary_page_offset(Some(first.offset as i64))
        .set_data_page_offset(second.offset as i64);
    Ok(ColumnCloseResult {
        bytes_written: first.bytes_written + second.bytes_written,
        rows_written: rows as u64,
        metadata: metadata.build()?,
        bloom_filter: None,
        column_index: None,
        offset_index: Some(offsets.build()),
    })
}

fn bits(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}

/// Numbers up to `most`, as Parquet's runs: twice a length, seven bits to a byte, and the number.
fn runs(numbers: &[u32], most: u32) -> Vec<u8> {
    let mut out = Vec::new();
    for run in numbers.chunk_by(PartialEq::eq) {
        let mut header = 2 * run.len();
        while header >= 0x80 {
            out.push(header as u8 | 0x80);
            header >>= 7;
        }
        out.push(header as u8);
        out.extend_from_slice(&run[0].to_le_bytes()[..bits(most).div_ceil(8) as usize]);
    }
    out
}
