//! Lines that all have one length and start with a grid, as programs write them.
//!
//! Each is tested with a few vector operations at a known place. Nothing is searched for, so no
//! line waits for the one before it.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};
use memchr::memchr2;

use crate::grid::{CELLS, Grid, is_cell};
use crate::io::parse::cells::{LARGEST_USUAL_RANK, usual_rank};
use crate::io::parse::parser::Pass;
use crate::io::parse::text::{Text, prefetch};

/// Few enough to be still in the nearest cache when they are read, after they were tested.
const LINES_AT_ONCE: usize = 32;

/// Takes the lines from the cursor on, while they start before `until` with digits and dots, have
/// no quote, and are as long as the first, which must be one record. Where there is room for a second
/// grid, they must also have their delimiters where the first does.
pub(super) fn take_alike(
    text: &mut Text<'_>,
    until: usize,
    pass: &mut Pass<'_>,
    delimiter: u8,
    is_one_record: impl Fn(&[u8]) -> bool,
) {
    let Some(shape) = Shape::of(text.rest(), delimiter).filter(|it| is_one_record(it.first)) else {
        return;
    };
    let length = shape.length;
    let wanted = until.saturating_sub(text.at).div_ceil(length).min(text.rest().len() / length);
    dispatch!(Level::new(), simd => {
        for lines in text.rest()[..wanted * length].chunks(LINES_AT_ONCE * length) {
            let all_fit = shape.fits(simd, lines);
            let mut count = if all_fit { lines.len() / length } else { 0 };
            for line in lines.chunks_exact(length) {
                if all_fit || !shape.fits(simd, line) {
                    break;
                }
                count += 1;
            }
            match pass {
                Pass::Read(records) => {
                    let grids = (0..count).map(#[inline(always)] |nth| grid_of(simd, &lines[nth * length..]));
                    records.push_alike(text, length, grids);
                }
                Pass::Count(total) => **total += count as u64,
                Pass::Skip => {}
            }
            (text.at, text.line) = (text.at + count * length, text.line + count as u32);
            if !all_fit {
                break;
            }
        }
    });
}

#[derive(Clone, Copy)]
struct Shape<'a> {
    first: &'a [u8],
    delimiter: u8,
    length: usize,
    /// The length without the line end, and the first byte of that.
    content: usize,
    end: u8,
    /// What follows the cells, and is no cell.
    after_cells: u8,
}

impl<'a> Shape<'a> {
    fn of(text: &'a [u8], delimiter: u8) -> Option<Self> {
        let content = memchr2(b'\n', b'\r', text).filter(|&content| content >= CELLS)?;
        let length = content + 1 + usize::from(text[content] == b'\r');
        (!is_cell(text[CELLS])).then_some(Self {
            first: &text[..content],
            delimiter: if content < 2 * CELLS { b'"' } else { delimiter },
            length,
            content,
            end: text[content],
            after_cells: text[CELLS],
        })
    }

    /// Whether all of some lines have this shape.
    #[inline(always)]
    fn fits<S: Simd>(self, simd: S, lines: &[u8]) -> bool {
        let (mut rank, mut misfit) = (u8x32::splat(simd, 0), 0);
        let mut special = rank.simd_ne(0);
        for line in lines.chunks_exact(self.length) {
            prefetch(line);
            let load = |start: usize| u8x32::from_slice(simd, &line[start..start + 32]);
            rank = rank.max(
                usual_rank(load(0)).max(usual_rank(load(32))).max(usual_rank(load(CELLS - 32))),
            );
            misfit |= (line[CELLS] ^ self.after_cells) | (line[self.content] ^ self.end);
            misfit |= line[self.length - 1] ^ b'\n';
            let mut checked = CELLS;
            while checked < self.content {
                checked = self.content.min(checked + 32);
                let bytes = load(checked - 32);
                special |= bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'"');
                let first = u8x32::from_slice(simd, &self.first[checked - 32..checked]);
                special |= bytes.simd_eq(self.delimiter) ^ first.simd_eq(self.delimiter);
            }
        }
        misfit == 0 && special.all_false() && rank.simd_le(LARGEST_USUAL_RANK).all_true()
    }
}

/// No cell comes out above 9, even if a mapped file has changed since the line was tested.
#[inline(always)]
fn grid_of<S: Simd>(simd: S, line: &[u8]) -> Grid {
    let (cells, mut grid) = (&line[..CELLS], Grid::EMPTY);
    for part in [0..32, 32..64] {
        let bytes = u8x32::from_slice(simd, &cells[part.clone()]);
        bytes.saturating_sub(b'0').min(9).store_slice(&mut grid.0[part]);
    }
    let bytes = u8x16::from_slice(simd, &cells[64..80]);
    bytes.saturating_sub(b'0').min(9).store_slice(&mut grid.0[64..80]);
    // As a vector too, or a 9 there would be a mispredicted branch.
    grid.0[80] = u8x16::from_slice(simd, &cells[CELLS - 16..]).saturating_sub(b'0').min(9)[15];
    grid
}
