//! A run of neighbouring rows, and how many of them belong to the next grid.

use super::line::Line;
use super::row::{ODD, Row};
use crate::io::parse::error::ParseError;
use crate::io::parse::text::Text;

/// How far to look for the end of a run: three grids and a row.
const LOOKAHEAD: usize = 28;

/// A row with its place in the text.
#[derive(Clone, Copy)]
pub(crate) struct PlacedRow<'a> {
    pub row: Row,
    pub start: Text<'a>,
    pub end: Text<'a>,
}

/// What starts at a line that reads as a row.
pub(crate) enum Run<'a> {
    /// The rows of one grid or of one band, sound or not.
    Rows(Vec<PlacedRow<'a>>),
    /// Lines that only look like rows of blanks, up to this cursor.
    Gap(Text<'a>),
    /// Rows whose grid could start at more than one of them.
    Unclear(Vec<PlacedRow<'a>>),
}

impl<'a> Run<'a> {
    /// `None` if the line at the cursor is no row.
    pub fn at(mut text: Text<'a>) -> Result<Option<Self>, ParseError> {
        let mut rows: Vec<PlacedRow<'a>> = Vec::with_capacity(10);
        while rows.len() < LOOKAHEAD {
            let start = text;
            let classify = |line| match rows.last() {
                Some(above) if rows.len() % 3 == 2 => Line::below(&above.row, line),
                _ => Line::of(line),
            };
            let Some(Line::Row(row)) = text.next_line()?.map(classify) else { break };
            rows.push(PlacedRow { row, start, end: text });
        }
        Ok((!rows.is_empty()).then(|| Self::of(rows)))
    }

    /// A line of nine dashes, or an empty row of a sheet, is a row of blanks or a gap. How the
    /// rows round it write their blanks tells which.
    fn of(mut rows: Vec<PlacedRow<'a>>) -> Self {
        let Some((first, filler)) =
            rows.iter().enumerate().find_map(|(index, placed)| Some((index, placed.row.filler()?)))
        else {
            return Self::one_grid(rows);
        };
        let is_filler = |placed: &PlacedRow<'_>| placed.row.filler().is_some();
        let solid = rows.iter().filter(|placed| !is_filler(placed));
        let blanks: Vec<char> =
            solid.clone().take(9).flat_map(|placed| placed.row.blanks()).collect();
        let are_gaps = match (solid.count(), blanks.is_empty()) {
            (0, _) => !matches!(rows.len(), 3 | 9) || (rows.len() == 3 && rows[0].row.is_sheet),
            // Spaces between borders may just give the rows of a full grid more room.
            (solid, true) if filler == ODD => {
                !matches!(rows.len(), 3 | 9) || (first == 1 && 2 * solid == rows.len() + 1)
            }
            (solid, true) => solid % 9 == 0 || rows.len() == LOOKAHEAD,
            (_, false) => {
                blanks.iter().any(|&blank| blank != filler)
                    && (filler == ' ' || !blanks.contains(&filler))
            }
        };
        if are_gaps && first == 0 {
            let gap = rows.iter().take_while(|placed| is_filler(placed)).last();
            return Self::Gap(gap.map_or(rows[0].end, |placed| placed.end));
        }
        if are_gaps {
            rows.truncate(first);
            return Self::one_grid(rows);
        }
        if !rows[first].row.is_sheet || rows.len() <= 9 {
            return Self::one_grid(rows);
        }
        // In a sheet with empty cells, only the count can tell: nine rows, then a gap or the end.
        let margin = rows.iter().take_while(|placed| is_filler(placed)).count();
        let fits = |&skip: &usize| {
            rows.get(skip + 9).map_or(rows.len() == skip + 9, is_filler) && skip + 9 > margin
        };
        let starts: Vec<usize> = (0..=margin).filter(fits).collect();
        match starts[..] {
            [] => Self::one_grid(rows),
            [0] => Self::Rows(rows[..9].to_vec()),
            [skip] if !rows.len().is_multiple_of(9) => Self::Gap(rows[skip].start),
            [.., last] => Self::Unclear(rows[..last + 9].to_vec()),
        }
    }

    /// Grids may follow each other without a gap, but 10 to 17 rows are one damaged grid.
    fn one_grid(mut rows: Vec<PlacedRow<'a>>) -> Self {
        if rows.len() >= 18 {
            rows.truncate(9);
        }
        Self::Rows(rows)
    }
}
