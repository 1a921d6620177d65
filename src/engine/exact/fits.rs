//! Which splits into rows go with which splits into columns, in one box.
//!
//! Together they fix every digit's cell. So they fill the box, in exactly one way, if each cell's row
//! and column share one of its candidates.

use fearless_simd::prelude::*;

use super::splits::Split;
use crate::engine::vector::Processor;

/// A table with 1 where two splits fit and 0 elsewhere, and a line for each split into rows.
#[derive(Default)]
pub(super) struct Fits {
    entries: Vec<u16>,
    /// The length of a line, which is padded to whole vectors.
    stride: usize,
    share: f64,
}

impl Fits {
    #[inline(always)]
    pub fn new<S: Processor>(
        simd: S,
        cells: [[u16; 3]; 3],
        rows: &[Split],
        columns: &[Split],
    ) -> Self {
        let (none, one) = (S::Wide::splat(simd, 0), S::Wide::splat(simd, 1));
        let mut vectors = vec![[none; 3]; columns.len().div_ceil(S::Wide::LEN)];
        for (nth, split) in columns.iter().enumerate() {
            for (column, digits) in vectors[nth / S::Wide::LEN].iter_mut().enumerate() {
                digits[nth % S::Wide::LEN] = split.line(column);
            }
        }
        let stride = vectors.len() * S::Wide::LEN;
        let (mut entries, mut fitting) = (vec![0; rows.len() * stride], 0);
        for (split, line) in rows.iter().zip(entries.chunks_exact_mut(stride.max(1))) {
            let mut allowed = [[none; 3]; 3];
            for cell in 0..9 {
                let digits = cells[cell / 3][cell % 3] & split.line(cell / 3);
                allowed[cell / 3][cell % 3] = S::Wide::splat(simd, digits);
            }
            for (columns, entries) in vectors.iter().zip(line.chunks_exact_mut(S::Wide::LEN)) {
                let mut fits = one;
                for cell in 0..9 {
                    fits = fits.min(allowed[cell / 3][cell % 3] & columns[cell % 3]);
                }
                fitting += fits.simd_eq(one).to_bitmask().count_ones();
                fits.store_slice(entries);
            }
        }
        Self {
            entries,
            stride,
            share: f64::from(fitting) / (rows.len() * columns.len()).max(1) as f64,
        }
    }

    /// The entries of one split into rows.
    #[inline(always)]
    pub fn line(&self, rows: u16) -> &[u16] {
        &self.entries[usize::from(rows) * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The share of the pairs that fit.
    pub fn share(&self) -> f64 {
        self.share
    }
}
