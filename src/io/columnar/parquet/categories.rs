//! Leaves whose dictionary matters: pandas takes its strings, in their order, for a column's
//! categories. The crate's writer would leave out those that no row has, and reorder the others.

use std::collections::HashMap;
use std::sync::Arc;

use parquet::column::writer::ColumnCloseResult;
use parquet::data_type::ByteArray;
use parquet::errors::Result;

use super::leaf::Leaf;
use super::pages::{Pages, bits, runs};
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
    mut pages: Pages<'_>,
    mut leaf: Leaf,
    categories: &Categories,
) -> Result<ColumnCloseResult> {
    let (strings, mut known, mut dictionary) = (leaf.strings(), HashMap::new(), Vec::new());
    for string in categories.all().chain(strings.iter().map(ByteArray::data)) {
        let next = known.len() as u32;
        dictionary.extend((*known.entry(string).or_insert(next) == next).then_some(string));
    }
    pages.write_dictionary(dictionary.into_iter())?;
    let keys: Vec<_> = strings.iter().map(|string| known[string.data()]).collect();
    let most = known.len().max(1) as u32;
    let values = [vec![bits(most) as u8], runs(&keys, most)].concat();
    pages.write([&leaf.repeated, &leaf.defined], &values)?;
    pages.close()
}
