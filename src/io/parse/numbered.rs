//! A number, nine rows in which a space is a blank, and an empty line.
//!
//! Rows are read by position, since editors strip trailing spaces: a row may be short, empty, or
//! look like a number. What vouches for a record is its frame, the number and the empty line.

use super::damage::Damage;
use super::error::ParseError;
use super::parser::Parser;
use super::record::{Record, Records};
use super::remarks::{finish_remark, is_comment, is_empty, is_malformed_mark, is_total};
use super::spelling::{first_character, lone_number};
use super::text::Text;
use crate::grid::{CELLS, Grid, cell_value, is_cell};

/// The lines from one record's number to the next's.
const PERIOD: usize = 11;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberedParser {
    /// Whether numbers may be indented, as the first is. If not, fewer rows look like one.
    pub is_indented: bool,
}

/// A number and the nine lines after it.
pub(crate) struct Frame<'a> {
    rows: [&'a [u8]; 9],
    /// Whether two of the rows could be the empty line and the number that start another record.
    pub has_seam: bool,
    /// After the record and its empty line.
    end: Text<'a>,
}

impl NumberedParser {
    pub fn number(self, line: &[u8]) -> Option<u64> {
        let is_padded_row = line.len() == 9 && line.ends_with(b" ");
        lone_number(line)
            .filter(|_| !is_padded_row && (self.is_indented || !line.starts_with(b" ")))
    }

    /// Reads a record whose rows all keep their nine characters, as programs write them.
    fn step_plainly(self, text: &mut Text<'_>, records: &mut Records) -> Option<()> {
        let (mut end, mut cells) = (*text, [0; CELLS]);
        text.prefetch();
        let number = self.number(end.next_line().ok()??)?;
        for row in cells.as_chunks_mut::<9>().0 {
            *row = *end.next_line_of()?;
        }
        end.next_line_of::<0>()?;
        let mut record = Record::between(text, &end);
        record.number = Some(number);
        records.push_plain(
            record,
            &cells.map(|cell| if cell == b' ' { b'0' } else { cell }),
            |_| true,
        )?;
        *text = end;
        Some(())
    }

    /// The number at the cursor and nine more lines, whatever follows them.
    fn open(self, mut text: Text<'_>) -> Result<Option<Frame<'_>>, ParseError> {
        if text.next_line()?.and_then(|line| self.number(line)).is_none() {
            return Ok(None);
        }
        let (mut rows, mut has_seam) = ([&[][..]; 9], false);
        for index in 0..9 {
            let Some(line) = text.next_line()? else { return Ok(None) };
            if index > 0 && rows[index - 1].is_empty() && self.number(line).is_some() {
                has_seam |= has_gap_after_nine_lines(text)?;
            }
            rows[index] = line;
        }
        Ok(Some(Frame { rows, has_seam, end: text }))
    }

    /// The record at the cursor, if an empty line or the end of the input closes it.
    pub fn closed(self, text: Text<'_>) -> Result<Option<Frame<'_>>, ParseError> {
        let Some(mut frame) = self.open(text)? else { return Ok(None) };
        let closed = match frame.end.next_line()? {
            // A row of blanks, with the empty line still to come, is a tenth row.
            Some(b"         ") if frame.end.peek_line()?.is_some_and(<[u8]>::is_empty) => false,
            Some(line) => is_empty(line) && !(frame.has_seam && self.spans_two_records(&frame)?),
            // Where rows keep their trailing spaces, an empty line is no row: one is missing.
            None => !(frame.rows[8].is_empty() && frame.keeps_spaces()),
        };
        Ok(closed.then_some(frame))
    }

    /// Whether a short record and the start of the next one only happen to fill the frame.
    fn spans_two_records(self, frame: &Frame<'_>) -> Result<bool, ParseError> {
        let follows = |line| {
            is_empty(line)
                || is_comment(line)
                || is_total(line)
                || is_malformed_mark(line)
                || self.number(line).is_some()
        };
        Ok(frame.keeps_spaces() || !frame.end.peek_line()?.is_none_or(follows))
    }

    /// The record at the cursor, even if the next one follows without an empty line.
    fn frame(self, text: Text<'_>) -> Result<Option<Frame<'_>>, ParseError> {
        if let Some(frame) = self.closed(text)? {
            return Ok(Some(frame));
        }
        let is_whole = |frame: &Frame<'_>| !frame.has_seam && !frame.rows[8].is_empty();
        let Some(frame) = self.open(text)?.filter(is_whole) else { return Ok(None) };
        let is_remark = |line| is_comment(line) || is_total(line);
        if frame.end.peek_line()?.is_some_and(is_remark)
            && !frame.rows.iter().any(|row| is_remark(row))
        {
            return Ok(Some(frame));
        }
        // A tenth row, an empty line and the next number must not pass for the next record.
        Ok(self.open(frame.end)?.filter(|next| !next.has_seam).map(|_| frame))
    }
}

impl Frame<'_> {
    fn keeps_spaces(&self) -> bool {
        self.rows.iter().any(|row| row.ends_with(b" "))
    }

    /// The grid, or the damage and the index of its row.
    fn grid(&self) -> Result<Grid, (usize, Damage)> {
        let mut grid = Grid::EMPTY;
        for (index, (cells, row)) in grid.0.chunks_mut(9).zip(self.rows).enumerate() {
            read_row(row, cells).map_err(|damage| (index, damage))?;
        }
        Ok(grid)
    }
}

fn has_gap_after_nine_lines(mut text: Text<'_>) -> Result<bool, ParseError> {
    for _ in 0..9 {
        if text.next_line()?.is_none() {
            return Ok(false);
        }
    }
    Ok(text.next_line()?.is_none_or(is_empty))
}

fn read_row(row: &[u8], cells: &mut [u8]) -> Result<(), Damage> {
    if let Some(at) = row.iter().position(|&byte| byte != b' ' && !is_cell(byte)) {
        return Err(Damage::Character(first_character(&row[at..])));
    }
    // Only spaces get stripped, so a row that writes its blanks out has no reason to be short.
    let length = row.trim_ascii_end().len();
    if length > 9
        || (row.len() < 9
            && !row.contains(&b' ')
            && row.iter().any(|&byte| cell_value(byte) == Some(0)))
    {
        return Err(Damage::RowLength(length as u32));
    }
    for (cell, &byte) in cells.iter_mut().zip(row) {
        *cell = cell_value(byte).unwrap_or(0);
    }
    Ok(())
}

/// Where the record after a damaged one starts, and how many lines the damaged one has before its
/// last empty ones.
fn recover(parser: NumberedParser, start: Text<'_>) -> Result<(Text<'_>, usize), ParseError> {
    let mut text = start;
    let mut after_gap = text.next_line()?.is_none_or(is_empty);
    let (mut filled, mut unframed) = (1, None);
    for distance in 1_usize.. {
        let here = text;
        let Some(line) = text.next_line()? else { break };
        // Rows of this record and the next can make a frame too, but it has a seam.
        let is_likely = |frame: Frame<'_>| match after_gap {
            true => !frame.has_seam || distance + 3 >= PERIOD,
            false => !frame.has_seam && distance + 1 >= PERIOD,
        };
        let is_marker = after_gap && (is_comment(line) || is_malformed_mark(line));
        if is_marker || parser.closed(here)?.is_some_and(is_likely) {
            // Two records' worth of lines: the one between is damaged too.
            return Ok(unframed.filter(|_| distance > PERIOD + 2).unwrap_or((here, filled)));
        }
        if after_gap && distance + 3 >= PERIOD {
            unframed = unframed.or(parser.number(line).map(|_| (here, filled)));
        }
        if let Some(next) = unframed.filter(|_| distance >= 2 * PERIOD) {
            return Ok(next);
        }
        after_gap = is_empty(line);
        filled = if after_gap && line.len() != 9 { filled } else { distance + 1 };
    }
    Ok(unframed.unwrap_or((text, filled)))
}

impl Parser for NumberedParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        if self.step_plainly(text, records).is_some() {
            return Ok(());
        }
        let start = *text;
        let first = text.next_line()?.unwrap_or_default();
        if is_empty(first) || is_comment(first) || is_total(first) {
            return finish_remark(first, text);
        }
        let (line, grid) = if is_malformed_mark(first) {
            (0, Err(Damage::Marked))
        } else if let Some(frame) = self.frame(start)? {
            *text = frame.end;
            frame
                .grid()
                .map_or_else(|(row, damage)| (row as u32 + 1, Err(damage)), |grid| (0, Ok(grid)))
        } else {
            let (next, lines) = recover(*self, start)?;
            *text = next;
            let rows = Damage::Rows(lines as u32 - 1);
            (0, Err(if self.number(first).is_some() { rows } else { Damage::NoNumber }))
        };
        let mut record = Record::between(&start, text);
        (record.line, record.number) = (start.line + line, self.number(first));
        records.push(record, grid);
        Ok(())
    }

    fn is_stateless(&self) -> bool {
        true
    }
}
