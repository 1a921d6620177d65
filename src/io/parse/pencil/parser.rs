//! Gathering and reading the rows of pencil marks.

use super::line::{Cell, Line};
use crate::grid::{CELLS, Candidates, Digits};
use crate::io::parse::damage::Damage;
use crate::io::parse::error::ParseError;
use crate::io::parse::given::Given;
use crate::io::parse::parser::Parser;
use crate::io::parse::record::{Record, Records};
use crate::io::parse::text::Text;

/// A row's line, and its cells.
type Row = (u32, Vec<Cell>);

/// Moves past the rows of one grid and the borders round them.
pub(crate) fn next_rows(text: &mut Text<'_>) -> Result<Vec<Row>, ParseError> {
    let (mut rows, mut gaps) = (Vec::<Row>::new(), 0);
    while !matches!(&rows[..], [(_, cells)] if cells.len() > CELLS / 2) {
        let has_header = rows.first().is_some_and(|(_, cells)| are_column_numbers(cells));
        match text.peek_line()?.map(Line::of) {
            Some(Line::Row(cells)) if rows.len() < 9 => {
                rows.push((text.line, cells));
                gaps = 0;
            }
            // A further row is this grid's, unless a whole grid starts there.
            Some(Line::Row(cells)) if (gaps == 0 || has_header) && !starts_grid(*text)? => {
                rows.drain(..usize::from(has_header));
                rows.push((text.line, cells));
                gaps = 0;
            }
            // One line may part two rows. A second ends the grid.
            Some(Line::Border) if gaps == 0 => gaps += 1,
            Some(Line::Gap)
                if gaps == 0 && matches!(rows.len() - usize::from(has_header), 3 | 6) =>
            {
                gaps += 1
            }
            Some(Line::Gap) => return text.next_line().map(|_| rows),
            _ => break,
        }
        text.next_line()?;
    }
    Ok(rows)
}

fn are_column_numbers(cells: &[Cell]) -> bool {
    cells.iter().copied().eq((0..9).map(|digit| Cell::Digits(1 << digit)))
}

/// Whether nine rows follow, with nothing between them.
fn starts_grid(mut text: Text<'_>) -> Result<bool, ParseError> {
    for _ in 0..9 {
        if !matches!(text.next_line()?.map(Line::of), Some(Line::Row(_))) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(crate) fn cells_of(rows: &[Row]) -> Vec<Cell> {
    rows.iter().flat_map(|(_, cells)| cells).copied().collect()
}

#[derive(Clone)]
pub(crate) struct PencilParser;

impl Parser for PencilParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        let start = *text;
        let rows = next_rows(text)?;
        let line = if text.at == start.at { text.next_line()?.map(Line::of) } else { None };
        let mut record = Record::between(&start, text);
        let found = match line {
            Some(Line::Record(found)) => found,
            _ if rows.is_empty() => return Ok(()),
            _ => read_rows(&rows).map_err(|(line, damage)| {
                record.line = line;
                damage
            }),
        };
        records.push_given(record, found);
        Ok(())
    }
}

/// Damage comes with its line.
fn read_rows(rows: &[Row]) -> Result<Given, (u32, Damage)> {
    let cells = cells_of(rows);
    let is_one_line = rows.len() == 1 && cells.len() == CELLS;
    for (line, row) in rows {
        if row.len() != 9 && !is_one_line {
            return Err((*line, Damage::RowLength(row.len() as u32)));
        }
        if let Some(nth) = row.iter().position(|&cell| cell == Cell::Damaged) {
            return Err((*line, Damage::MarksCell(nth as u32 + 1)));
        }
    }
    let all = Digits::ALL.0;
    let masks = cells.iter().map(|&cell| if let Cell::Digits(mask) = cell { mask } else { all });
    let masks = masks.collect::<Vec<_>>().try_into();
    let marks = Candidates(masks.map_err(|_| (rows[0].0, Damage::Rows(rows.len() as u32)))?);
    // A post may show the givens too, or the solution.
    match (cells.iter().any(|cell| cell.is_list()), cells.contains(&Cell::Blank)) {
        (true, true) => Err((rows[0].0, Damage::BlankAmongMarks)),
        (true, false) => Ok(Given::Marks(marks)),
        (false, _) => Ok(Given::Grid(marks.givens())),
    }
}
