//! Drawn grids of pencil marks, as forums and HoDoKu print them: the candidates of each cell side by
//! side, in nine rows or on one line.

use super::damage::Damage;
use super::format::Format;
use super::options::{Layout, Options};
use super::parser::Parser;
use super::preamble::Preamble;
use super::record::{Record, Records};
use super::remarks::{is_comment, is_malformed_mark};
use super::stop::Stop;
use super::text::Text;
use crate::grid::{CELLS, Candidates, Grid, cell_value};

/// A cell with no candidate. A dot or a 0 would read as a blank, which has them all.
pub(crate) const NO_CANDIDATE: &str = "()";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Digits(u16),
    Blank,
    Damaged,
}

enum Line {
    Border,
    Gap,
    Row(Vec<Cell>),
    Other,
}

impl Cell {
    fn of(word: &[u8]) -> Self {
        let digits = word.iter().try_fold(0_u16, |mask, byte| {
            let digit = 1 << cell_value(*byte)?.checked_sub(1)?;
            // Any other order is a number, and no list.
            (digit > mask).then_some(mask | digit)
        });
        match word {
            _ if word == NO_CANDIDATE.as_bytes() => Self::Digits(0),
            &[byte] if cell_value(byte) == Some(0) => Self::Blank,
            _ => digits.map_or(Self::Damaged, Self::Digits),
        }
    }

    fn is_list(self) -> bool {
        matches!(self, Self::Digits(mask) if !mask.is_power_of_two())
    }
}

impl Line {
    fn of(text: &[u8]) -> Self {
        // Whatever is not ASCII draws the boxes.
        let is_gap = |byte: &u8| b" \t|,;:".contains(byte) || !byte.is_ascii();
        let words = text.split(is_gap).filter(|word| !word.is_empty());
        let has_digit = |word: &[u8]| word.iter().any(u8::is_ascii_digit);
        let cells: Vec<_> = words.clone().map(Cell::of).collect();
        let likely =
            words.zip(&cells).filter(|(word, cell)| **cell != Cell::Damaged || has_digit(word));
        match likely.count() {
            _ if text.trim_ascii().is_empty() => Self::Gap,
            _ if is_comment(text) && text.iter().any(u8::is_ascii_alphanumeric) => Self::Other,
            count @ 5.. if 2 * count > cells.len() => Self::Row(cells),
            _ if !text.iter().any(u8::is_ascii_alphanumeric) => Self::Border,
            _ => Self::Other,
        }
    }
}

/// Moves past the rows of one grid and the borders round them, and gives their cells.
fn next_rows(text: &mut Text<'_>) -> Result<Vec<Vec<Cell>>, Stop> {
    let (mut rows, mut gaps) = (Vec::<Vec<Cell>>::new(), 0);
    loop {
        let is_whole = rows.len() == 9 || rows.first().is_some_and(|row| row.len() > CELLS / 2);
        if rows.len() == 1 && is_whole {
            return Ok(rows);
        }
        match text.peek_line()?.map(Line::of) {
            Some(Line::Row(cells)) if !is_whole => (gaps, _) = (0, rows.push(cells)),
            // One line may part two rows. A second ends the grid.
            Some(Line::Border) if gaps == 0 => gaps += 1,
            Some(Line::Gap) if gaps == 0 && matches!(rows.len(), 3 | 6) => gaps += 1,
            Some(Line::Gap) => return text.next_line().map(|_| rows),
            _ => return Ok(rows),
        }
        text.next_line()?;
    }
}

/// Recognises the first row of a grid that has no blank, and several cells with several digits.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, Stop> {
    let is_plain = |cells: &[Cell]| cells.contains(&Cell::Blank);
    let is_forced = options.layout == Some(Layout::Pencil);
    let starts_grid = match text.peek_line()?.map(Line::of) {
        Some(Line::Row(cells)) => {
            is_forced || (matches!(cells.len(), 9 | CELLS) && !is_plain(&cells))
        }
        _ => false,
    };
    if !starts_grid || !options.takes_marks {
        return Ok(None);
    }
    let cells = next_rows(&mut { text })?.concat();
    let lists = cells.iter().filter(|cell| cell.is_list()).count();
    let damaged = cells.iter().filter(|&&cell| cell == Cell::Damaged).count();
    let is_pencil = is_forced || (lists > 1 && lists > 2 * damaged && !is_plain(&cells));
    // The border above belongs to the grid, and a damaged first row too.
    let is_part =
        |(_, line): &(Text<'_>, &[u8])| matches!(Line::of(line), Line::Border | Line::Row(_));
    let start = above.titles().rev().take_while(is_part).last().map_or(text, |(start, _)| start);
    Ok(is_pencil.then(|| Format::new(Layout::Pencil, PencilParser, start)))
}

#[derive(Clone)]
struct PencilParser;

impl Parser for PencilParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), Stop> {
        let start = *text;
        let rows = next_rows(text)?;
        if text.at == start.at && text.next_line()?.is_some_and(is_malformed_mark) {
            records.push(Record::between(&start, text), Err(Damage::Marked));
        }
        let (record, cells) = (Record::between(&start, text), rows.concat());
        let digit = |cell: &Cell| match *cell {
            Cell::Digits(mask) => mask.is_power_of_two().then(|| mask.ilog2() as u8 + 1),
            _ => (*cell == Cell::Blank).then_some(0),
        };
        let mask = |cell: &Cell| if let Cell::Digits(mask) = *cell { Some(mask) } else { None };
        let damage = match (rows.len(), rows.iter().find(|row| row.len() != 9)) {
            (0, _) => return Ok(()),
            (1, _) if cells.len() == CELLS => Damage::MarksCell,
            (_, Some(row)) => Damage::RowLength(row.len() as u32),
            (9, None) => Damage::MarksCell,
            (rows, None) => Damage::Rows(rows as u32),
        };
        if damage != Damage::MarksCell {
            records.push(record, Err(damage));
        } else if let Some(digits) = all(&cells, digit) {
            // A post may show the givens too, or the solution.
            records.push(record, Ok(Grid(digits)));
        } else if let Some(marks) = all(&cells, mask).and_then(Candidates::from_masks) {
            records.push_marks(record, marks);
        } else {
            records.push(record, Err(damage));
        }
        Ok(())
    }

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(Self)
    }
}

fn all<T>(cells: &[Cell], value: impl Fn(&Cell) -> Option<T>) -> Option<[T; CELLS]> {
    cells.iter().map(value).collect::<Option<Vec<_>>>()?.try_into().ok()
}
