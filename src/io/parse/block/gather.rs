//! Gathering the rows of one grid across the gaps between its bands, and reading them.

use super::line::Line;
use super::row::Row;
use super::run::{PlacedRow, Run};
use crate::grid::{CELLS, Grid, cell_value};
use crate::io::parse::damage::Damage;
use crate::io::parse::error::ParseError;
use crate::io::parse::given::is_one_puzzle;
use crate::io::parse::spelling::settle;
use crate::io::parse::text::Text;

/// What stands between two runs of rows within a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Empty,
    Rule,
    Comment,
    Text,
}

/// The rows of one record.
pub(crate) struct Block<'a> {
    pub rows: Vec<PlacedRow<'a>>,
    /// Damage to the record as a whole.
    pub damage: Option<Damage>,
    pub end: Text<'a>,
}

impl<'a> Block<'a> {
    /// Takes further runs, a band or a row at a time, until there are rows enough.
    pub fn gather(mut rows: Vec<PlacedRow<'a>>) -> Result<Self, ParseError> {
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
        let is_regular = lengths.iter().all(|&length| length == lengths[0]);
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
        let block = Self { rows, damage: None, end };
        let is_one_grid = || {
            lengths.len() == 2
                && (matches!(style, Some(Gap::Empty | Gap::Comment))
                    || (style == Some(Gap::Rule) && lengths[0] % 3 == 0))
                && block.grid().is_ok_and(|grid| is_one_puzzle(&grid))
        };
        let damage = damage.filter(|&damage| damage != Damage::Interrupted || !is_one_grid());
        Ok(Self { damage, ..block })
    }

    /// The run that follows a gap of one line.
    fn after_gap(mut text: Text<'a>) -> Result<Option<(Gap, Vec<PlacedRow<'a>>)>, ParseError> {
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
    pub fn grid(&self) -> Result<Grid, (u32, Damage)> {
        if let Some(damage) = self.damage {
            return Err((self.rows[0].start.line, damage));
        }
        let (first, width) = self.columns();
        let mut values = [0; CELLS];
        for (PlacedRow { row, start, .. }, cells) in self.rows.iter().zip(values.chunks_mut(9)) {
            let length = Damage::RowLength((row.width + 9).saturating_sub(width) as u32);
            let read = if row.width == width { row.read(first, cells) } else { Err(length) };
            read.map_err(|damage| (start.line, damage))?;
        }
        settle(values).map_err(|damage| (self.rows[0].start.line, damage))
    }

    /// Where the cells start, after any labels or margin, and how wide every row must be.
    fn columns(&self) -> (usize, usize) {
        let rows = || self.rows.iter().map(|placed| &placed.row);
        let width = self.rows[0].row.width.min(self.rows[1].row.width);
        let is_margin = |column: usize| {
            let holds_rating =
                |index, row: &Row| index == 8 && column >= 9 && row.is_long_at(column);
            rows()
                .enumerate()
                .all(|(index, row)| row.is_empty_at(column) || holds_rating(index, row))
        };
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
    pub fn row_with_blank(&self) -> &'a [u8] {
        let is_written =
            |blank: char| u8::try_from(blank).is_ok_and(|blank| cell_value(blank) == Some(0));
        let placed = self.rows.iter().find(|placed| placed.row.blanks().any(is_written));
        placed.map_or(self.end.rest(), |placed| placed.start.rest())
    }
}
