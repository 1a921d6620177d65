//! Nine-line grids: plain, spaced, drawn with borders, or saved from a sheet.

use std::sync::Arc;

use memchr::memrchr2;

use super::gather::Block;
use super::line::Line;
use super::row::Row;
use super::run::Run;
use super::save::{opens_progress, opens_save, skip_sections};
use super::stencil::Stencil;
use crate::grid::{CELLS, Grid};
use crate::io::parse::damage::Damage;
use crate::io::parse::error::ParseError;
use crate::io::parse::free_text::take_stray;
use crate::io::parse::parser::Parser;
use crate::io::parse::record::{Record, Records};
use crate::io::parse::remarks::is_comment;
use crate::io::parse::scan::{Found, Scanner};
use crate::io::parse::spelling::lone_number;
use crate::io::parse::text::Text;

#[derive(Clone, Debug, Default)]
pub(crate) struct BlockParser {
    /// How the first grid is drawn.
    stencil: Option<Arc<Stencil>>,
    /// The border above that grid, with its line end.
    top: Option<Arc<[u8]>>,
    /// Whether the stencil ends with an empty line, so that nothing after it can matter.
    is_closed: bool,
}

impl BlockParser {
    /// For a text that has `first` as its first grid, and whose records start at `start`.
    pub fn new(first: &Block<'_>, mut start: Text<'_>) -> Self {
        let Ok(grid) = first.grid() else { return Self::default() };
        let (mut top, mut is_closed) = (None, false);
        while let (before, Ok(Some(line))) = (start.at, start.next_line())
            && before < first.end.at
        {
            let kind = Line::of(line);
            if start.at == first.rows[0].start.at && matches!(kind, Line::Rule) {
                top = Some(start.bytes[before..start.at].into());
            }
            is_closed = matches!(kind, Line::Empty);
        }
        let top = top.filter(|top: &Arc<[u8]>| top.ends_with(b"\n"));
        Self { stencil: Stencil::cut(&first.rows, first.end, &grid).map(Arc::new), top, is_closed }
    }

    /// Reads a grid that is drawn as the first is. Returns it with its first row and its end.
    #[inline]
    fn read_alike<'a>(
        &self,
        mut text: Text<'a>,
    ) -> Result<Option<(Grid, Text<'a>, Text<'a>)>, ParseError> {
        let Some(stencil) = &self.stencil else { return Ok(None) };
        text.prefetch();
        if let Some(top) = self.top.as_deref().filter(|top| text.rest().starts_with(top)) {
            (text.at, text.line) = (text.at + top.len(), text.line + 1);
        }
        let Some((grid, mut end)) = stencil.read(text)? else { return Ok(None) };
        let has_next_top = || self.top.as_deref().is_some_and(|top| end.rest().starts_with(top));
        if !self.is_closed && (stencil.ends_with_row() || !has_next_top()) {
            match end.peek_line()?.map(Line::of) {
                Some(Line::Empty) => drop(end.next_line()?),
                Some(Line::Row(_) | Line::Rule) if stencil.ends_with_row() => return Ok(None),
                _ => {}
            }
        }
        Ok(Some((grid, text, end)))
    }
}

/// Whether a line that reads as a row is really a puzzle's number or a line of column labels.
fn is_heading(line: &[u8], row: &Row, mut after: Text<'_>) -> Result<bool, ParseError> {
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
    let is_next_heading = |next: &Row| !is_number && next.is_sheet && next.counts_columns();
    // Rows that follow without a gap would make a whole grid with or without this line.
    let stands_alone = || {
        Ok::<_, ParseError>(
            !matches!(rows[rows.len() - 1].end.peek_line()?.map(Line::of), Some(Line::Row(next)) if next.filler().is_none() && !is_next_heading(&next)),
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

/// A grid in another layout, from the cursor up to `end`, that is not commented out.
fn stray(text: Text<'_>, end: Text<'_>) -> Option<Found> {
    let is_comment = |found: &Found| {
        let start =
            memrchr2(b'\n', b'\r', &text.bytes[..found.span.start]).map_or(0, |end| end + 1);
        matches!(Text { at: start, ..text.up_to(end.at) }.peek_line(), Ok(Some(line)) if is_comment(line))
    };
    (end.at - text.at >= CELLS)
        .then(|| Scanner::for_records().all(text.up_to(end.at)).find(|it| !is_comment(it)))?
}

impl Parser for BlockParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        if step_plainly(text, records).is_some() {
            return Ok(());
        }
        let start = *text;
        let (mut number, mut is_save, mut has_titles) = (None, false, false);
        let block = loop {
            let here = *text;
            let is_above = |line| {
                matches!(Line::of(line), Line::Empty | Line::Rule | Line::Comment | Line::Title(_))
                    && !opens_progress(line)
            };
            if has_titles && !here.peek_line()?.is_some_and(is_above) {
                has_titles = false;
                if let Some(found) = stray(start, here) {
                    *text = start;
                    return take_stray(&found, text, None, records);
                }
            }
            if let Some((grid, rows, end)) = self.read_alike(here)?.filter(|_| !is_save) {
                let blank =
                    self.stencil.as_ref().and_then(|stencil| stencil.first_blank(rows, &grid));
                let mut record =
                    Record::between(&start, &end).spelled_in(text, blank.unwrap_or(end.rest()));
                (record.line, record.number, *text) = (rows.line, number, end);
                records.push(record, Ok(grid));
                return Ok(());
            }
            let Some(line) = text.next_line()? else { return Ok(()) };
            match Line::of(line) {
                Line::Empty if here.at == start.at => return Ok(()),
                Line::Empty | Line::Rule | Line::Comment => {}
                Line::Title(_) if opens_progress(line) => {
                    *text = here;
                    return skip_sections(text);
                }
                Line::Title(given) => {
                    (number, is_save, has_titles) = (given.or(number), opens_save(line), true)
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
        let grid = block.grid();
        // Rows this wide may be pencil marks, or a whole grid each.
        let is_wide =
            grid.is_err() && block.rows.iter().any(|it| it.row.width > 10 && !it.row.is_sheet);
        let (first, last) = (block.rows[0], block.rows[block.rows.len() - 1]);
        if let Some(found) = is_wide.then(|| stray(start, block.end)).flatten()
            && found.given.is_ok()
            && found.span.start < first.end.at
        {
            *text = start;
            return take_stray(
                &found,
                text,
                (found.span.end > last.start.at).then_some(block.end),
                records,
            );
        }
        *text = block.end;
        let mut record = Record::between(&start, text).spelled_in(text, block.row_with_blank());
        record.line = grid.map_or_else(|(line, _)| line, |_| block.rows[0].start.line);
        record.number = number;
        if is_save {
            skip_sections(text)?;
        }
        records.push(record, grid.map_err(|(_, damage)| damage));
        Ok(())
    }

    fn is_stateless(&self) -> bool {
        true
    }
}
