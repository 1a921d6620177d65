//! Lines that all have one length and start with a grid, as programs write them.
//!
//! Each is tested with a few vector operations at a known place. Nothing is searched for, so no
//! line waits for the one before it.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use memchr::memchr2;

use crate::grid::{CELLS, is_cell};
use crate::io::parse::cells::{LARGEST_USUAL_RANK, usual_rank};
use crate::io::parse::parser::Pass;
use crate::io::parse::text::Text;

/// Few enough to be still in the nearest cache when they are read, after they were tested.
const LINES_AT_ONCE: usize = 32;

/// Takes the lines from the cursor on, while they start before `until` with digits and dots, have
/// no quote, and are as long as the first.
pub(super) fn take_alike(text: &mut Text<'_>, until: usize, pass: &mut Pass<'_>) {
    let Some(shape) = Shape::of(text.rest()) else { return };
    let length = shape.content + shape.end.len();
    dispatch!(Level::new(), simd => loop {
        let wanted = until.saturating_sub(text.at).div_ceil(length).min(LINES_AT_ONCE);
        let mut after = *text;
        for line in text.rest().chunks_exact(length).take(wanted) {
            after.prefetch();
            if !shape.fits(simd, line) {
                break;
            }
            (after.at, after.line) = (after.at + length, after.line + 1);
        }
        let taken = after.line - text.line;
        match pass {
            Pass::Read(records) => records.push_alike(text, taken, length),
            Pass::Count(total) => **total += u64::from(taken),
            Pass::Skip => {}
        }
        *text = after;
        if (taken as usize) < LINES_AT_ONCE {
            break;
        }
    });
}

struct Shape {
    /// The length without the line end.
    content: usize,
    end: &'static [u8],
    /// What follows the cells, and is no cell.
    after_cells: u8,
}

impl Shape {
    fn of(text: &[u8]) -> Option<Self> {
        let content = memchr2(b'\n', b'\r', text).filter(|&content| content >= CELLS)?;
        let end = [&b"\n"[..], b"\r\n"].into_iter().find(|end| text[content..].starts_with(end))?;
        Some(Self { content, end, after_cells: text[CELLS] }).filter(|_| !is_cell(text[CELLS]))
    }

    #[inline(always)]
    fn fits<S: Simd>(&self, simd: S, line: &[u8]) -> bool {
        let load = |start: usize| u8x32::from_slice(simd, &line[start..start + 32]);
        let rank = usual_rank(load(0)).max(usual_rank(load(32))).max(usual_rank(load(CELLS - 32)));
        let mut fits = rank.simd_le(LARGEST_USUAL_RANK).all_true();
        let mut checked = CELLS;
        while checked < self.content {
            checked = self.content.min(checked + 32);
            let bytes = load(checked - 32);
            fits &= (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') | bytes.simd_eq(b'"')).all_false();
        }
        fits && line[CELLS] == self.after_cells
            && line[self.content] == self.end[0]
            && line.last() == Some(&b'\n')
    }
}
