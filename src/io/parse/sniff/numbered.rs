//! Recognising numbered grids.

use super::preamble::Preamble;
use crate::grid::{cell_value, is_cell};
use crate::io::parse::error::ParseError;
use crate::io::parse::format::{Format, Grammar};
use crate::io::parse::numbered::NumberedParser;
use crate::io::parse::options::{Layout, Options};
use crate::io::parse::remarks::{is_comment, is_empty, is_malformed_mark};
use crate::io::parse::spelling::lone_number;
use crate::io::parse::text::Text;

/// Recognises a number above rows that are not simply a grid under a count.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, ParseError> {
    let is_forced = options.layout.is_some();
    if !is_forced && !starts_record(text)? {
        return Ok(None);
    }
    if is_forced && text.peek_line()?.and_then(lone_number).is_none() {
        return Ok(None);
    }
    let parser = NumberedParser { is_indented: text.rest().starts_with(b" ") };
    if parser.is_indented && parser.closed(text)?.is_none_or(|frame| frame.has_seam) {
        return Ok(None);
    }
    // Rows above are a first record that has lost its number.
    let has_rows = |line: &[u8]| {
        is_malformed_mark(line) || (is_positional(line) && parser.number(line).is_none())
    };
    let damaged = above.titles().any(|(_, line)| has_rows(line));
    let is_part = |(_, line): &(Text<'_>, &[u8])| has_rows(line) || is_positional(line);
    let start = above.titles().find(is_part).filter(|_| damaged).map_or(text, |(start, _)| start);
    let reason = "a number stands above nine rows that have spaces for blanks";
    Ok(Some(Format::new(Layout::Numbered, reason, Grammar::Numbered(parser), start)))
}

fn is_positional(row: &[u8]) -> bool {
    row.trim_ascii_end().len() <= 9 && row.iter().all(|&byte| byte == b' ' || byte.is_ascii_digit())
}

fn starts_record(mut text: Text<'_>) -> Result<bool, ParseError> {
    let first = text.next_line()?.unwrap_or_default();
    if lone_number(first).is_none() {
        return Ok(false);
    }
    let mut rows = Vec::new();
    while let Some(row) = if rows.len() < 9 { text.next_line()? } else { None } {
        if row.trim_ascii_end().len() > 30 {
            return Ok(false);
        }
        rows.push(row);
    }
    let is_plain = |row: &[u8]| {
        let cells = row.trim_ascii_end();
        cells.len() == 9 && cells.iter().all(|&byte| is_cell(byte))
    };
    let plain = rows.iter().filter(|row| is_plain(row)).count();
    let spaced = rows.iter().filter(|row| is_positional(row) && !is_plain(row)).count();
    let writes_blanks =
        |row: &&&[u8]| is_plain(row) && row.iter().any(|&byte| cell_value(byte) == Some(0));
    if is_list_of_numbers(&rows, text)? {
        return Ok(false);
    }
    Ok(match first.trim_ascii().len() {
        _ if rows.len() < 3 || plain + spaced + 2 < rows.len() => false,
        _ if spaced > 2 && !rows.iter().any(|row| writes_blanks(&row)) => true,
        // As long as a row, so more likely the first row of a plain grid.
        8.. => false,
        _ => {
            rows.len() == 9
                && !(rows[0].is_empty() && plain == 8 && !text.peek_line()?.is_none_or(is_empty))
                && next_is_numbered(text)?
        }
    })
}

/// Whether rows are mere numbers, such as ratings, that no empty line closes as it would a grid.
fn is_list_of_numbers(rows: &[&[u8]], after: Text<'_>) -> Result<bool, ParseError> {
    let is_number =
        |row: &[u8]| row.len() < 9 && !row.ends_with(b" ") && lone_number(row).is_some();
    let numbers = rows.iter().filter(|row| is_number(row)).count();
    if numbers < 2 || !rows.iter().all(|row| row.is_empty() || is_number(row)) {
        return Ok(false);
    }
    Ok(match after.peek_line()? {
        Some(line) => !is_empty(line),
        None => rows.len() < 9 || numbers > 4,
    })
}

/// Whether the input ends here or goes on with a number, as it would not under a count.
fn next_is_numbered(mut text: Text<'_>) -> Result<bool, ParseError> {
    while let Some(line) = text.next_line()? {
        if !is_empty(line) && !is_comment(line) {
            return Ok(is_malformed_mark(line)
                || (lone_number(line).is_some() && line.trim_ascii().len() < 8));
        }
    }
    Ok(true)
}
