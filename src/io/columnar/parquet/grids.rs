//! Leaves of grids, which are compressed in a way that suits them.
//!
//! Distinct grids share only short runs of blanks, and a match for each costs more than it saves.
//! With zstd's Huffman codes alone, a page is a tenth smaller, and twice as fast to read and write.

use std::collections::HashSet;

use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use zstd::zstd_safe::{CParameter, ParamSwitch};

use super::leaf::Leaf;
use super::pages::{Pages, plain};
use crate::grid::{CELLS, is_cell};

/// A page then stays in the cache while it is decoded.
const PAGE_ROWS: usize = 2048;
/// How many grids are looked at for repeats.
const SAMPLE: usize = 1024;
/// The compressor looks for a match only once in so many bytes, which is its limit.
const STRIDE: u32 = 1 << 17;

/// Whether the pieces of a leaf that is in no list hold grids, and the first are nearly all distinct.
pub(super) fn are_distinct_grids(pieces: &[Leaf]) -> bool {
    let has_grids = |leaf: &Leaf| {
        leaf.bytes.len() == CELLS * leaf.ends.len()
            && leaf.ends.iter().zip(1..).all(|(&end, nth)| end == nth * CELLS)
    };
    let first = pieces.iter().flat_map(|leaf| leaf.bytes.chunks(CELLS)).take(SAMPLE);
    let distinct = || HashSet::<_>::from_iter(first.filter(|it| it.iter().all(|&it| is_cell(it))));
    pieces.iter().all(has_grids) && 10 * distinct().len() > 9 * SAMPLE
}

pub(super) fn write(
    mut pages: Pages<'_>,
    leaf: &Leaf,
    fully_defined: i16,
) -> Result<ColumnCloseResult> {
    pages.compressor.set_parameter(CParameter::TargetLength(STRIDE))?;
    pages.compressor.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
    let mut grids = leaf.bytes.chunks(CELLS);
    for (repeated, defined) in leaf.repeated.chunks(PAGE_ROWS).zip(leaf.defined.chunks(PAGE_ROWS)) {
        let present = defined.iter().filter(|&&level| level == fully_defined).count();
        pages.write([repeated, defined], &plain(grids.by_ref().take(present)))?;
    }
    pages.close()
}
