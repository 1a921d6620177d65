//! Drawn grids of pencil marks, as forums and HoDoKu print them: the candidates of each cell side by
//! side, in nine rows or on one line. Plain puzzles and prose may stand among them.

mod line;

pub(crate) use self::line::NO_CANDIDATE;
use self::line::{Cell, Line};
use super::damage::Damage;
use super::error::ParseError;
use super::format::Format;
use super::options::{Layout, Options};
use super::parser::Parser;
use super::preamble::Preamble;
use super::record::{Record, Records};
use super::text::Text;
use crate::grid::{CELLS, Candidates, Digits};

/// With fewer cells of several digits, a first grid is more likely a full one with typos. No
/// position that singles leave open has fewer.
const FEWEST_LISTS: usize = 4;

/// A row's line, and its cells.
type Row = (u32, Vec<Cell>);

/// Moves past the rows of one grid and the borders round them.
fn next_rows(text: &mut Text<'_>) -> Result<Vec<Row>, ParseError> {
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

/// Recognises the first row of a grid that has no blank, and cells with several digits.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, ParseError> {
    let is_plain = |cells: &[Cell]| cells.contains(&Cell::Blank);
    let line = text.peek_line()?.filter(|_| options.takes_marks).map(Line::of);
    let is_pencil = match line {
        Some(Line::Row(_) | Line::Record(_)) if options.layout == Some(Layout::Pencil) => true,
        Some(Line::Row(cells)) if matches!(cells.len(), 9 | CELLS) && !is_plain(&cells) => {
            let cells = cells_of(&next_rows(&mut { text })?);
            let lists = cells.iter().filter(|cell| cell.is_list()).count();
            let damaged = cells.iter().filter(|&&cell| cell == Cell::Damaged).count();
            cells.len() > CELLS / 2 && lists >= FEWEST_LISTS.max(2 * damaged) && !is_plain(&cells)
        }
        _ => false,
    };
    // The border above belongs to the grid, and a damaged first row too.
    let is_part =
        |(_, line): &(Text<'_>, &[u8])| matches!(Line::of(line), Line::Border | Line::Row(_));
    let start = || above.titles().rev().take_while(is_part).last().map_or(text, |(start, _)| start);
    Ok(is_pencil.then(|| Format::new(Layout::Pencil, PencilParser, start())))
}

fn cells_of(rows: &[Row]) -> Vec<Cell> {
    rows.iter().flat_map(|(_, cells)| cells).copied().collect()
}

#[derive(Clone)]
struct PencilParser;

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
        match found {
            Ok((marks, true)) => records.push_marks(record, marks),
            plain => records.push(record, plain.map(|(marks, _)| marks.givens())),
        }
        Ok(())
    }

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(Self)
    }
}

/// As in [`Line::Record`]. Damage comes with its line.
fn read_rows(rows: &[Row]) -> Result<(Candidates, bool), (u32, Damage)> {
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
        (has_lists, _) => Ok((marks, has_lists)),
    }
}
