//! A drawing with holes for its cells. A file draws all its grids alike, so comparing a grid with
//! the first is enough to read it, in whatever style.

use super::run::PlacedRow;
use crate::grid::{CELLS, Grid};
use crate::io::parse::error::ParseError;
use crate::io::parse::spelling::{owned_text, plain, symbol_value};
use crate::io::parse::text::Text;

#[derive(Debug)]
pub(crate) struct Stencil {
    /// From the first row to the end of the record, with one zero byte for each cell.
    drawing: Vec<u8>,
    holes: [u16; CELLS],
    /// The bytes of a blank.
    blank: Vec<u8>,
    lines: u32,
    ends_with_row: bool,
}

impl Stencil {
    /// Cuts the cells out of a record that has these `rows`, ends at `end`, and holds `grid`.
    pub fn cut(rows: &[PlacedRow<'_>], end: Text<'_>, grid: &Grid) -> Option<Self> {
        let columns = cell_columns(rows)?;
        let start = rows[0].start;
        let (mut drawing, mut holes, mut blank, mut done) = (Vec::new(), Vec::new(), '.', start.at);
        for placed in rows {
            let line = owned_text(&start.bytes[placed.start.at..placed.end.at]);
            let cells =
                line.char_indices().enumerate().filter(|(column, _)| columns.contains(column));
            for (_, (offset, symbol)) in cells {
                drawing.extend_from_slice(start.bytes.get(done..placed.start.at + offset)?);
                holes.push(u16::try_from(drawing.len()).ok()?);
                drawing.push(0);
                done = placed.start.at + offset + symbol.len_utf8();
                blank = if matches!(symbol, '1'..='9') { blank } else { symbol };
            }
        }
        drawing.extend_from_slice(start.bytes.get(done..end.at)?);
        let is_blank = blank == ' '
            || symbol_value(plain(blank)).is_some_and(|value| !(1..=9).contains(&value));
        let is_usable = is_blank
            && drawing.ends_with(b"\n")
            && drawing.iter().filter(|&&byte| byte == 0).count() == CELLS;
        let (holes, lines) = (holes.try_into().ok()?, end.line - start.line);
        let stencil = Self {
            drawing,
            holes,
            blank: blank.to_string().into(),
            lines,
            ends_with_row: end.at == rows[8].end.at,
        };
        let (read, _) = stencil.read(start).ok()??;
        (is_usable && read == *grid).then_some(stencil)
    }

    /// The grid at the cursor and the cursor after it, if it is drawn as the stencil is.
    #[inline]
    pub fn read<'a>(&self, text: Text<'a>) -> Result<Option<(Grid, Text<'a>)>, ParseError> {
        let read = match (&self.blank[..], text.rest().get(..self.drawing.len())) {
            (&[blank], Some(drawn)) => {
                self.read_in_place(drawn, blank).map(|grid| (grid, drawn.len()))
            }
            _ => self.read_bytewise(text)?,
        };
        let after = |length| Text { at: text.at + length, line: text.line + self.lines, ..text };
        Ok(read.map(|(grid, length)| (grid, after(length))))
    }

    #[inline]
    fn read_in_place(&self, drawn: &[u8], blank: u8) -> Option<Grid> {
        let bytes = self.drawing.iter().zip(drawn);
        let is_alike =
            bytes.fold(true, |is_alike, (&own, &found)| is_alike & ((own == 0) | (own == found)));
        let mut cells = [0; CELLS];
        for (cell, &hole) in cells.iter_mut().zip(&self.holes) {
            *cell = drawn[usize::from(hole)];
        }
        let mut is_sound = true;
        for cell in &mut cells {
            is_sound &= (*cell == blank) | (cell.wrapping_sub(b'1') < 9);
            *cell = if *cell == blank { 0 } else { cell.wrapping_sub(b'0') };
        }
        (is_alike && is_sound).then_some(Grid(cells))
    }

    /// For a blank of several bytes, and for a text that may end within the grid.
    fn read_bytewise(&self, text: Text<'_>) -> Result<Option<(Grid, usize)>, ParseError> {
        let (mut grid, mut cell, mut rest) = (Grid::EMPTY, 0, text.rest());
        for &own in &self.drawing {
            let length = match *rest {
                [found, ..] if own != 0 => usize::from(found == own),
                [digit @ b'1'..=b'9', ..] => {
                    grid.0[cell] = digit - b'0';
                    1
                }
                _ if !rest.iter().zip(&self.blank).all(|(found, own)| found == own) => 0,
                _ if rest.len() < self.blank.len() => return text.expect_end().map(|()| None),
                _ => self.blank.len(),
            };
            if length == 0 {
                return Ok(None);
            }
            (cell, rest) = (cell + usize::from(own == 0), &rest[length..]);
        }
        Ok(Some((grid, text.rest().len() - rest.len())))
    }

    /// Whether no border and no empty line closes the drawing, so that a tenth row could follow.
    pub fn ends_with_row(&self) -> bool {
        self.ends_with_row
    }

    /// The text from the first blank of a grid that was read at `start`, if that is one byte.
    pub fn first_blank<'a>(&self, start: Text<'a>, grid: &Grid) -> Option<&'a [u8]> {
        let cell = grid.0.iter().position(|&cell| cell == 0)?;
        let is_written = !matches!(self.blank[..], [b' ' | b'?'] | [_, _, ..]);
        is_written.then(|| &start.rest()[self.holes[cell].into()..])
    }
}

/// The places in a line, counted in characters, where some row has a cell, if there are nine.
fn cell_columns(rows: &[PlacedRow<'_>]) -> Option<Vec<usize>> {
    let mut columns = Vec::new();
    for placed in rows {
        let line = owned_text(&placed.start.bytes[placed.start.at..placed.end.at]);
        let cells =
            line.chars().enumerate().filter(|&(_, symbol)| symbol_value(plain(symbol)).is_some());
        columns.extend(cells.map(|(column, _)| column));
    }
    columns.sort_unstable();
    columns.dedup();
    (columns.len() == 9).then_some(columns)
}
