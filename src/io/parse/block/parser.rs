//! Nine-line grids: plain, spaced, drawn with borders, or saved from a sheet.

use super::row::{Line, Row};
use super::run::{PlacedRow, Run};
use crate::grid::{CELLS, Grid, cell_value};
use crate::io::parse::text::lone_number;
use crate::io::parse::{Damage, Parser, Record, Records, Stop, Text};

#[derive(Clone, Copy)]
pub(super) struct BlockParser;

/// What stands between two runs of rows within a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Empty,
    Rule,
    Comment,
    Text,
}

/// The rows of one record.
pub(super) struct Block<'a> {
    pub rows: Vec<PlacedRow<'a>>,
    /// Damage to the record as a whole.
    damage: Option<Damage>,
    end: Text<'a>,
}

impl<'a> Block<'a> {
    /// Takes further runs, a band or a row at a time, until there are rows enough.
    pub fn gather(mut rows: Vec<PlacedRow<'a>>) -> Result<Self, Stop> {
        let mut end = rows[rows.len() - 1].end;
        let (mut lengths, mut style) = (vec![rows.len()], None);
        while rows.len() < 9 {
            let Some((gap, mut next)) = Self::after_gap(end)? else { break };
            // With borders between bands alone, the last band runs into the next grid's first.
            if lengths == [3, 3] && next.len() == 6 {
                next.truncate(3);
            }
            let total = rows.len() + next.len();
            let fits = next.len() < 9
                && (total <= 9 || (total == 10 && next.len() <= 4 && rows.len() < 8));
            if !fits || style.is_some_and(|style| style != gap) {
                break;
            }
            (style, end) = (Some(gap), next[next.len() - 1].end);
            lengths.push(next.len());
            rows.extend(next);
        }
        // Other lengths that add up to nine are more likely the remains of two grids.
        let is_regular = lengths.iter().all(|length| length % 3 == 0)
            || lengths.iter().all(|&length| length == 1);
        let damage = match rows.len() {
            _ if style == Some(Gap::Text) => Some(Damage::Interrupted),
            9 => (!is_regular).then_some(Damage::Interrupted),
            count => Some(Damage::Rows(count as u32)),
        };
        // A grid keeps its lower border and its empty line, so that it can be copied whole.
        if style == Some(Gap::Rule) && matches!(end.peek_line()?.map(Line::of), Some(Line::Rule)) {
            end.next_line()?;
        }
        if matches!(end.peek_line()?.map(Line::of), Some(Line::Empty)) {
            end.next_line()?;
        }
        Ok(Self { rows, damage, end })
    }

    /// The run that follows a gap of one line.
    fn after_gap(mut text: Text<'a>) -> Result<Option<(Gap, Vec<PlacedRow<'a>>)>, Stop> {
        let gap = match text.next_line()?.map(Line::of) {
            Some(Line::Empty) => Gap::Empty,
            Some(Line::Rule | Line::Row(_)) => Gap::Rule,
            Some(Line::Comment) => Gap::Comment,
            Some(Line::Title(None)) => Gap::Text,
            Some(Line::Title(Some(_)) | Line::Marked) | None => return Ok(None),
        };
        Ok(if let Some(Run::Rows(rows)) = Run::at(text)? { Some((gap, rows)) } else { None })
    }

    /// The grid, or the damage and the line that it is on.
    fn grid(&self) -> Result<Grid, (u32, Damage)> {
        if let Some(damage) = self.damage {
            return Err((self.rows[0].start.line, damage));
        }
        let (first, width) = self.columns();
        let mut grid = Grid::EMPTY;
        for (PlacedRow { row, start, .. }, cells) in self.rows.iter().zip(grid.0.chunks_mut(9)) {
            let length = Damage::RowLength((row.width + 9).saturating_sub(width) as u32);
            let read = if row.width == width { row.read(first, cells) } else { Err(length) };
            read.map_err(|damage| (start.line, damage))?;
        }
        Ok(grid)
    }

    /// Where the cells start, after any labels or margin, and how wide every row must be.
    fn columns(&self) -> (usize, usize) {
        let rows = || self.rows.iter().map(|placed| &placed.row);
        let width = self.rows[0].row.width.min(self.rows[1].row.width);
        let is_margin = |column: usize| rows().all(|row| row.is_empty_at(column));
        let has_labels = rows().enumerate().all(|(index, row)| row.has_label(index));
        let fits = |&first: &usize| {
            (0..first).all(|column| is_margin(column) || (column == 0 && has_labels))
                && (first + 9..width).all(is_margin)
        };
        let starts: Vec<usize> = (0..(width + 1).saturating_sub(9).min(8)).filter(fits).collect();
        match starts[..] {
            [first] => (first, width),
            [0, 1] if has_labels => (1, width),
            _ => (0, 9),
        }
    }

    /// A row that shows how the grid writes its blanks.
    fn row_with_blank(&self) -> &'a [u8] {
        let is_written =
            |blank: char| u8::try_from(blank).is_ok_and(|blank| cell_value(blank) == Some(0));
        let placed = self.rows.iter().find(|placed| placed.row.blanks().any(is_written));
        placed.map_or(self.end.rest(), |placed| placed.start.rest())
    }
}

/// Whether a line that reads as a row is really a puzzle's number or a line of column labels.
fn is_heading(line: &[u8], row: &Row, mut after: Text<'_>) -> Result<bool, Stop> {
    if row.is_sheet && row.filler().is_some() {
        // Empty rows above the labels belong to no grid.
        for _ in 0..9 {
            let Some(line) = after.next_line()? else { break };
            match Line::of(line) {
                Line::Row(next) if next.filler().is_some() => {}
                Line::Row(next) if next.width > 9 => return is_heading(line, &next, after),
                _ => break,
            }
        }
        return Ok(false);
    }
    let is_number = row.width < 7 && lone_number(line).is_some();
    if !is_number && !row.counts_columns() {
        return Ok(false);
    }
    if matches!(after.peek_line()?.map(Line::of), Some(Line::Rule)) {
        after.next_line()?;
    }
    let Some(Run::Rows(rows)) = Run::at(after)? else { return Ok(false) };
    let has_labels =
        rows.iter().take(3).enumerate().all(|(index, below)| below.row.has_label(index));
    let is_whole = || Block::gather(rows.clone()).map(|block| block.damage.is_none());
    // Rows that follow without a gap would make a whole grid with or without this line.
    let stands_alone = || {
        Ok::<_, Stop>(
            !matches!(rows[rows.len() - 1].end.peek_line()?.map(Line::of), Some(Line::Row(next)) if next.filler().is_none()),
        )
    };
    Ok(if is_number {
        is_whole()? && stands_alone()?
    } else {
        (has_labels && !(row.has_label(0) && rows[0].row.has_label(1)))
            || (row.is_sheet && is_whole()? && stands_alone()?)
    })
}

/// Reads nine bare rows of digits and dots and the empty line after them: the core layouts, as
/// nearly all files have them. Anything else takes the long way.
fn step_plainly(text: &mut Text<'_>, records: &mut Records) -> Option<()> {
    let (mut end, mut cells) = (*text, [0; CELLS]);
    text.prefetch();
    for row in cells.as_chunks_mut::<9>().0 {
        *row = match end.next_line_of::<9>() {
            Some(line) => *line,
            None => {
                let spaced = end.next_line_of::<17>()?;
                (1..17).step_by(2).all(|at| spaced[at] == b' ').then_some(())?;
                std::array::from_fn(|cell| spaced[2 * cell])
            }
        };
    }
    end.next_line_of::<0>()?;
    records.push_plain(
        Record::between(text, &end).spelled_in(text, text.rest()),
        &cells,
        |_| true,
    )?;
    *text = end;
    Some(())
}

impl Parser for BlockParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), Stop> {
        if step_plainly(text, records).is_some() {
            return Ok(());
        }
        let start = *text;
        let (mut number, mut is_progress) = (None, false);
        let block = loop {
            let here = *text;
            let Some(line) = text.next_line()? else { return Ok(()) };
            match Line::of(line) {
                Line::Empty if here.at == start.at => return Ok(()),
                Line::Empty | Line::Rule | Line::Comment => {}
                Line::Title(given) => {
                    (number, is_progress) = (given.or(number), line.starts_with(b"[State]"))
                }
                Line::Marked => {
                    records.push(Record::between(&here, text), Err(Damage::Marked));
                    return Ok(());
                }
                Line::Row(row) if is_heading(line, &row, *text)? => {
                    number = lone_number(line).filter(|_| row.width < 7).or(number);
                }
                Line::Row(_) => match Run::at(here)? {
                    Some(Run::Rows(rows)) => break Block::gather(rows)?,
                    Some(Run::Unclear(rows)) => {
                        break Block { damage: Some(Damage::UnclearRows), ..Block::gather(rows)? };
                    }
                    Some(Run::Gap(end)) => *text = end,
                    None => {}
                },
            }
        };
        *text = block.end;
        // An .sdk file may go on with the player's progress, which is no second puzzle.
        if !is_progress {
            let grid = block.grid();
            let mut record = Record::between(&start, text).spelled_in(text, block.row_with_blank());
            record.line = grid.map_or_else(|(line, _)| line, |_| block.rows[0].start.line);
            record.number = number;
            records.push(record, grid.map_err(|(_, damage)| damage));
        }
        Ok(())
    }

    fn is_stateless(&self) -> bool {
        true
    }

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(*self)
    }
}
