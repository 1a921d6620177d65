//! The sum itself, for one way of the first stack at a time.
//!
//! That way fixes the columns of each band's first box. What is left of the band's fillings is a
//! table by the splits `y` and `z` of its other two boxes. The ways of the third stack then go along
//! the vector, and those of the second are taken one by one.

use fearless_simd::{prelude::*, u16x8};

use super::fits::Fits;
use super::ways::{Way, Ways};
use crate::cancel::{Cancelled, Poll};
use crate::engine::backend::Portable;
use crate::engine::vector::{Processor, Vector, transpose};
use crate::grid::Bits;

/// The most lanes in a vector.
const MOST_LANES: usize = 32;

pub(super) struct Sum<'a> {
    pub bands: [&'a Ways; 3],
    pub stacks: [&'a Ways; 3],
    /// Which of a band's boxes lies in each of the stacks.
    pub places: [usize; 3],
    pub fits: &'a [[Fits; 3]; 3],
    pub firsts: &'a [(Way, u32)],
    pub limit: u128,
    pub poll: Poll<'a>,
}

impl Portable for Sum<'_> {
    type Output = Result<u128, Cancelled>;

    #[inline(always)]
    fn run<S: Processor>(self, simd: S) -> Self::Output {
        let Self { bands, stacks, places, fits, firsts, limit, poll } = self;
        if bands.iter().chain(&stacks).any(|ways| ways.list.is_empty()) {
            return Ok(0);
        }
        let swaps: u32 = bands.iter().chain(&stacks).map(|ways| ways.weight).product();
        let none = S::Wide::splat(simd, 0);
        let mut tables = [0, 1, 2].map(|nth| Fillings::new(none, bands[nth], places, &fits[nth]));
        let mut total = 0;
        for &(first, weight) in firsts {
            for (table, x) in tables.iter_mut().zip(first) {
                table.fill(simd, x);
            }
            for thirds in stacks[2].list.chunks(S::Wide::LEN) {
                for (band, table) in tables.iter_mut().enumerate() {
                    table.spread(simd, thirds, band);
                }
                let lanes = [&tables[0].lanes[..], &tables[1].lanes, &tables[2].lanes];
                let found = products(lanes, &stacks[1].list);
                total += u128::from(found) * u128::from(u64::from(weight) * u64::from(swaps));
                if total >= limit {
                    return Ok(total);
                }
                poll()?;
            }
        }
        Ok(total)
    }
}

/// The numbers of fillings of one band. None is above 1,728, which is three Latin squares of three
/// by three.
struct Fillings<'a, V> {
    ways: &'a Ways,
    places: [usize; 3],
    fits: &'a [Fits; 3],
    /// The split of the first box that the table is for.
    x: Option<u16>,
    /// The vectors in a line, which has an entry for each `y`.
    width: usize,
    /// A line for each split of the third box into rows. They are all zeros between calls.
    by_rows: Vec<V>,
    /// A line for each `z`, and one of zeros for the lanes that have no way.
    by_columns: Vec<V>,
    /// For each `y`, the entries of some ways of the third stack.
    lanes: Vec<V>,
    /// Room for the ways that fit, and for their splits of the third box.
    fitting: Vec<Way>,
    is_used: Vec<bool>,
}

impl<'a, V: Copy> Fillings<'a, V> {
    fn new<S: Simd>(none: V, ways: &'a Ways, places: [usize; 3], fits: &'a [Fits; 3]) -> Self
    where
        V: Vector<S>,
    {
        let (width, rows) = (fits[1].stride() / V::LEN, ways.splits[places[2]].len());
        Self {
            ways,
            places,
            fits,
            x: None,
            width,
            by_rows: vec![none; rows * width],
            by_columns: vec![none; (fits[2].stride() + 1) * width],
            lanes: vec![none; fits[1].stride()],
            fitting: ways.list.clone(),
            is_used: vec![false; rows],
        }
    }

    /// Makes the table for a split of the first box into columns.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, x: u16)
    where
        V: Vector<S>,
    {
        if self.x.replace(x) == Some(x) {
            return;
        }
        let ([first, second, third], width, none) = (self.places, self.width, V::splat(simd, 0));
        // Whether a way fits is a toss-up, so it is written either way and kept if it does.
        let mut count = 0;
        for &way in &self.ways.list {
            self.fitting[count] = way;
            count += usize::from(self.fits[0].line(way[first % 3])[usize::from(x)]);
        }
        let fitting = &self.fitting[..count];
        for way in fitting {
            let rows = usize::from(way[third % 3]);
            let entries = self.fits[1].line(way[second % 3]).chunks_exact(V::LEN);
            for (sum, entries) in self.by_rows[rows * width..].iter_mut().zip(entries) {
                *sum += V::from_slice(simd, entries);
            }
            self.is_used[rows] = true;
        }
        self.by_columns.fill(none);
        for rows in fitting.iter().map(|way| way[third % 3]) {
            if !std::mem::take(&mut self.is_used[usize::from(rows)]) {
                continue;
            }
            let line = &mut self.by_rows[usize::from(rows) * width..][..width];
            for (nth, entries) in self.fits[2].line(rows).chunks_exact(V::LEN).enumerate() {
                for z in V::from_slice(simd, entries).simd_ne(none).to_bitmask().bits() {
                    let sums = &mut self.by_columns[(nth * V::LEN + z) * width..][..width];
                    for (sum, &entries) in sums.iter_mut().zip(&*line) {
                        *sum += entries;
                    }
                }
            }
            line.fill(none);
        }
    }

    /// Gives each of some ways of the third stack a lane, and the line of its `z` in that lane.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, thirds: &[Way], band: usize)
    where
        V: Vector<S>,
    {
        let mut lines = [&self.by_columns[self.by_columns.len() - self.width..]; MOST_LANES];
        for (line, way) in lines.iter_mut().zip(thirds) {
            *line = &self.by_columns[usize::from(way[band]) * self.width..][..self.width];
        }
        for (nth, lanes) in self.lanes.chunks_exact_mut(V::LEN).enumerate() {
            for (block, lanes) in lanes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                for (row, vector) in lanes.iter_mut().enumerate() {
                    *vector = V::from_blocks(
                        #[inline(always)]
                        |from| {
                            let entries = &lines[8 * from + row][nth].as_slice()[8 * block..][..8];
                            u16x8::from_slice(simd, entries).to_bytes()
                        },
                    );
                }
                *lanes = transpose(*lanes);
            }
        }
    }
}

/// The sum, over the lanes and over the ways of the second stack, of the three bands' product.
#[inline(always)]
fn products<S: Simd, V: Vector<S>>([top, middle, bottom]: [&[V]; 3], seconds: &[Way]) -> u64 {
    let mut totals = [0_u64; MOST_LANES];
    // At most 56 ways share their first split, so 32 bits hold the sum of the other two factors.
    let mut shared = [0_u32; MOST_LANES];
    for (nth, way) in seconds.iter().enumerate() {
        let (a, b) = (middle[usize::from(way[1])], bottom[usize::from(way[2])]);
        for lane in 0..V::LEN {
            shared[lane] += u32::from(a[lane]) * u32::from(b[lane]);
        }
        if seconds.get(nth + 1).is_none_or(|next| next[0] != way[0]) {
            let factors = top[usize::from(way[0])];
            for lane in 0..V::LEN {
                totals[lane] += u64::from(shared[lane]) * u64::from(factors[lane]);
            }
            shared = [0; MOST_LANES];
        }
    }
    totals.iter().sum()
}
