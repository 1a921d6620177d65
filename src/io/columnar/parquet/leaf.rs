//! The values of one leaf, on their way into a row group.

use std::mem::take;
use std::sync::Arc;

use bytes::Bytes;
use parquet::data_type::ByteArray;

use crate::io::columnar::array::Categories;

/// The entries that a leaf has for some rows.
#[derive(Default)]
pub(super) struct Leaf {
    pub defined: Vec<i16>,
    pub repeated: Vec<i16>,
    /// The values that are not null and, unless they have one width, where each ends.
    pub bytes: Vec<u8>,
    pub ends: Vec<usize>,
    pub categories: Option<Categories>,
}

impl Leaf {
    #[inline]
    pub fn push_levels(&mut self, defined: i16, repeated: i16) {
        self.defined.push(defined);
        self.repeated.push(repeated);
    }

    /// About its bytes in memory.
    pub fn size(&self) -> usize {
        self.bytes.len() + 4 * self.defined.len() + 8 * self.ends.len()
    }

    pub fn shares_categories(&self, other: &Self) -> bool {
        match (&self.categories, &other.categories) {
            (Some(own), Some(other)) => Arc::ptr_eq(own, other) || own.all().eq(other.all()),
            (own, other) => own.is_none() && other.is_none(),
        }
    }

    pub fn append(&mut self, later: Self) {
        if self.defined.is_empty() {
            *self = later;
            return;
        }
        self.ends.extend(later.ends.iter().map(|end| self.bytes.len() + end));
        self.defined.extend(later.defined);
        self.repeated.extend(later.repeated);
        self.bytes.extend(later.bytes);
    }

    /// Takes out its values, if they are strings.
    pub fn strings(&mut self) -> Vec<ByteArray> {
        let bytes = if self.ends.is_empty() { Bytes::new() } else { take(&mut self.bytes).into() };
        let spans = [0].iter().chain(&self.ends).zip(&self.ends);
        spans.map(|(&start, &end)| bytes.slice(start..end).into()).collect()
    }

    /// Keeps so many rows, and gives the others if there are any. A value has the level
    /// `fully_defined`.
    pub fn split_off(&mut self, rows: usize, fully_defined: i16) -> Option<Self> {
        let entries = (0..self.repeated.len()).filter(|&at| self.repeated[at] == 0).nth(rows)?;
        let count = |levels: &[i16]| levels.iter().filter(|&&it| it == fully_defined).count();
        let (values, all) = (count(&self.defined[..entries]), count(&self.defined));
        let mut ends = self.ends.split_off(values.min(self.ends.len()));
        let by_width = self.bytes.len().checked_div(all).filter(|_| ends.is_empty());
        let size = self.ends.last().copied().or(by_width.map(|width| width * values)).unwrap_or(0);
        ends.iter_mut().for_each(|end| *end -= size);
        Some(Self {
            defined: self.defined.split_off(entries),
            repeated: self.repeated.split_off(entries),
            bytes: self.bytes.split_off(size),
            ends,
            categories: self.categories.clone(),
        })
    }
}
