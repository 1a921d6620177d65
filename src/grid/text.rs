//! A grid as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::cells::Grid;
use super::unit::CELLS;

/// Why a text is not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseGridError(Problem);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("line {line}: {found:?} is not a digit or a blank")]
    Character { line: usize, found: char },
    #[error("line {line}: row has {cells} cells, expected 9")]
    RowLength { line: usize, cells: usize },
    #[error("grid has {0} cells, expected 81")]
    Length(usize),
}

/// Whether `byte` is a digit or one of the blanks `. 0 - _ x X *`.
pub(crate) const fn is_cell(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'_' | b'x' | b'X' | b'*')
}

/// The digit that `byte` stands for, 0 for a blank.
pub(crate) const fn cell_value(byte: u8) -> Option<u8> {
    match byte {
        b'1'..=b'9' => Some(byte - b'0'),
        _ if is_cell(byte) => Some(0),
        _ => None,
    }
}

/// Reads 81 cells on one line, or nine on each of nine. A blank is one of `. 0 - _ x X *`.
/// White space, empty lines and a byte-order mark are skipped.
impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        // Nearly every text is 81 digits and dots.
        let value = |byte: u8| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        let line = <[u8; CELLS]>::try_from(text.as_bytes());
        if let Some(grid) = line.ok().and_then(|line| Self::from_cells(line.map(value))) {
            return Ok(grid);
        }
        let text = text.trim_start_matches('\u{feff}');
        let one_line = !text.trim().contains('\n');
        let mut cells = Vec::with_capacity(CELLS);
        for (line, row) in (1..).zip(text.lines()) {
            let before = cells.len();
            for found in row.chars().filter(|found| !found.is_whitespace()) {
                let value = u8::try_from(found).ok().and_then(cell_value);
                cells.push(value.ok_or(ParseGridError(Problem::Character { line, found }))?);
            }
            let cells = cells.len() - before;
            if !one_line && cells != 0 && cells != 9 {
                return Err(ParseGridError(Problem::RowLength { line, cells }));
            }
        }
        let length = cells.len();
        cells.try_into().map(Self).map_err(|_| ParseGridError(Problem::Length(length)))
    }
}

impl Grid {
    /// The cells as ASCII, with `blank` for the blank ones.
    #[inline]
    pub(crate) fn to_ascii(self, blank: u8) -> [u8; CELLS] {
        let mut text = self.0;
        for cell in &mut text {
            *cell = if *cell == 0 { blank } else { b'0' + *cell };
        }
        text
    }
}

/// One line with `.` for blanks; `{:#}` gives nine lines, without a newline after the last.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.to_ascii(b'.').into_iter().enumerate() {
            if f.alternate() && index > 0 && index % 9 == 0 {
                f.write_char('\n')?;
            }
            f.write_char(cell.into())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
