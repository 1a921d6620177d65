//! Decoding a leaf of strings that is in no list, as grids nearly always are.
//!
//! The crate's reader counts a reference to the page for every string, which costs a third as much
//! as solving an easy puzzle. So pages of plain strings are read here, and it gets only the others.

use std::sync::mpsc::{self, Receiver, Sender};

use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescPtr;

use super::pages::push_run;
use crate::io::columnar::array::Scalars;

#[derive(Default)]
pub(super) struct Strings {
    buffers: Vec<ByteArray>,
    /// Each string's buffer, start and end. A page has fewer than 2³¹ bytes.
    spans: Vec<[u32; 3]>,
}

impl Scalars for Strings {
    fn count(&self) -> usize {
        self.spans.len()
    }

    fn get(&self, at: usize) -> &[u8] {
        let [buffer, start, end] = self.spans[at].map(|it| it as usize);
        &self.buffers[buffer].data()[start..end]
    }
}

impl Strings {
    /// Takes so many strings, each after its length, from the start of `page`.
    fn take_plain(&mut self, page: &mut Bytes, count: usize) -> Option<()> {
        let (buffer, mut end) = (self.buffers.len() as u32, 0);
        for _ in 0..count {
            let start = end + 4;
            end = start + u32::from_le_bytes(*page.get(end..)?.first_chunk()?) as usize;
            self.spans.push([buffer, start as u32, end as u32]);
        }
        (end <= page.len()).then(|| self.buffers.push(page.split_to(end).into()))
    }

    fn push(&mut self, string: ByteArray) {
        self.spans.push([self.buffers.len() as u32, 0, string.len() as u32]);
        self.buffers.push(string);
    }
}

pub(super) struct StringReader {
    pages: Box<dyn PageReader>,
    fully_defined: i16,
    /// The rows that are left of the open page and, if that is plain, their bytes.
    left: usize,
    plain: Option<Bytes>,
    others: ColumnReaderImpl<ByteArrayType>,
    to_others: Sender<Page>,
}

impl StringReader {
    pub fn new(column: ColumnDescPtr, pages: Box<dyn PageReader>) -> Self {
        let (fully_defined, (to_others, handed)) = (column.max_def_level(), mpsc::channel());
        let others = ColumnReaderImpl::new(column, Box::new(Handed(handed)));
        Self { pages, fully_defined, left: 0, plain: None, others, to_others }
    }

    /// The level of each of the next so many rows, and the strings of those that are not null.
    pub fn read(&mut self, rows: usize) -> Result<(Vec<i16>, Strings)> {
        let (mut defined, mut strings) = (Vec::new(), Strings::default());
        let cut = || ParquetError::EOF("a page ends early".into());
        strings.spans.reserve(rows);
        while defined.len() < rows && self.open_page()? {
            let count = self.left.min(rows - defined.len());
            let end = defined.len() + count;
            if let Some(page) = &mut self.plain {
                strings.take_plain(page, count).ok_or_else(cut)?;
            } else {
                let mut values = Vec::new();
                let read =
                    self.others.read_records(count, Some(&mut defined), None, &mut values)?;
                (read.0 == count).then_some(()).ok_or_else(cut)?;
                values.into_iter().for_each(|string| strings.push(string));
            }
            defined.resize(end, self.fully_defined);
            self.left -= count;
        }
        Ok((defined, strings))
    }

    /// Whether there is a page with rows left.
    fn open_page(&mut self) -> Result<bool> {
        while self.left == 0 {
            let Some(page) = self.pages.get_next_page()? else { return Ok(false) };
            self.left = if page.is_data_page() { page.num_values() as usize } else { 0 };
            self.plain = self.plain_values(&page);
            if page.is_dictionary_page() || (self.left > 0 && self.plain.is_none()) {
                self.to_others.send(page).expect("the other reader lives as long");
            }
        }
        Ok(true)
    }

    /// `None` unless the page is plain, and it is plain to see that it has no null.
    fn plain_values(&self, page: &Page) -> Option<Bytes> {
        let levels = match *page {
            _ if page.encoding() != Encoding::PLAIN => return None,
            Page::DataPage { .. } if self.fully_defined == 0 => 0,
            Page::DataPage { num_values, def_level_encoding: Encoding::RLE, .. } => {
                let (mut run, most) = (Vec::new(), self.fully_defined as u32);
                push_run(&mut run, num_values as usize, most, most);
                let levels = [&(run.len() as u32).to_le_bytes()[..], &run].concat();
                page.buffer().starts_with(&levels).then_some(levels.len())?
            }
            Page::DataPageV2 { num_nulls: 0, def_levels_byte_len, rep_levels_byte_len, .. } => {
                def_levels_byte_len as usize + rep_levels_byte_len as usize
            }
            _ => return None,
        };
        (levels <= page.buffer().len()).then(|| page.buffer().slice(levels..))
    }
}

/// The pages that the crate's reader is given. It looks ahead and skips only within lists.
struct Handed(Receiver<Page>);

impl Iterator for Handed {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.try_recv().ok().map(Ok)
    }
}

impl PageReader for Handed {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.next().transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        Ok(None)
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.get_next_page().map(drop)
    }
}
