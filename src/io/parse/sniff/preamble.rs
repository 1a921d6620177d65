//! The lines above the first sound record: titles, a count, a header, or damaged records.

use crate::grid::CELLS;
use crate::io::parse::cells::{has_long_run, is_scientific};
use crate::io::parse::error::ParseError;
use crate::io::parse::fields::{Delimiter, all_fields};
use crate::io::parse::names::names_grids;
use crate::io::parse::remarks::{is_fence, is_malformed_mark, is_total};
use crate::io::parse::spelling::{
    has_word, is_run_of_cells, is_spreadsheet_error, lone_number, owned_text, plain_text, read_cell,
};
use crate::io::parse::text::Text;

pub(super) struct Preamble<'a> {
    /// The start of the text, below any lines that the user has had skipped.
    pub top: Text<'a>,
    /// Where the records start, if the user has said how many lines the header takes.
    pub body: Option<Text<'a>>,
    /// Each line that is neither empty nor a comment, with a cursor at its start.
    lines: Vec<(Text<'a>, &'a [u8])>,
}

impl<'a> Preamble<'a> {
    pub fn new(top: Text<'a>) -> Self {
        Self { top, body: None, lines: Vec::new() }
    }

    /// Takes any lines that the user has called the header. Gives a cursor below them.
    pub fn take_header(&mut self, lines: Option<u32>) -> Result<Text<'a>, ParseError> {
        let (Some(lines), mut below) = (lines, self.top) else { return Ok(self.top) };
        if lines > 0 {
            self.lines.extend(self.top.peek_line()?.map(|names| (self.top, names)));
        }
        below.skip_lines(lines)?;
        Ok(*self.body.insert(below))
    }

    /// Whether a line opens a bracket or ends a statement, as no title or header does.
    pub fn is_code(&self) -> bool {
        self.titles().any(|(_, line)| match line.trim_ascii() {
            [_, .., b'[' | b'{' | b'('] => true,
            [text @ .., b';'] => {
                text.contains(&b' ')
                    && !text.contains(&b';')
                    && text.iter().any(|it| b"(`'\"=".contains(it))
            }
            _ => false,
        })
    }

    pub fn push(&mut self, start: Text<'a>, line: &'a [u8]) {
        self.lines.push((start, line));
    }

    pub fn titles(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Text<'a>, &'a [u8])> + ExactSizeIterator + '_ {
        self.lines.iter().copied()
    }

    /// The first line that is more likely what is left of a puzzle than a title.
    pub fn first_damaged_record(&self, cells_have_fields: bool) -> Option<Text<'a>> {
        let is_damaged = |line: &[u8]| {
            !is_total(line)
                && (is_malformed_mark(line)
                    || is_spreadsheet_error(line)
                    || has_lost_grid(line)
                    || has_stump(line)
                    || has_long_run(line)
                    || (cells_have_fields && is_short_spread(line)))
        };
        self.titles().find(|(_, line)| is_damaged(line)).map(|(start, _)| start)
    }

    pub fn first_lost_grid(&self) -> Option<Text<'a>> {
        self.titles().find(|(_, line)| has_lost_grid(line)).map(|(start, _)| start)
    }

    /// Whether these lines are ratings, counts or the like, one a line, under any heading.
    pub fn is_list_of_numbers(&self) -> bool {
        let is_number =
            |line: &[u8]| line.len() < 25 && owned_text(line).trim().parse::<f64>().is_ok();
        self.lines.len() > 1 && self.titles().skip(1).all(|(_, line)| is_number(line))
    }

    /// Whether these lines are those of a table of puzzles that has no rows.
    pub fn is_empty_table(&self) -> bool {
        self.titles().next_back().is_none_or(|(_, line)| {
            let is_header = |delimiter: &Delimiter| {
                delimiter.is_csv()
                    && (delimiter.split(line).any(names_grids) || names_cells(*delimiter, line))
            };
            (lone_number(line) == Some(0) && !self.is_list_of_numbers())
                || Delimiter::ALL.iter().any(is_header)
        })
    }
}

/// Whether a line is a count or a date, which hold only cells but are titles.
pub(super) fn is_count_or_date(line: &[u8]) -> bool {
    let line = line.trim_ascii_end();
    let is_count =
        lone_number(line).is_some() && line.len() < 11 && !matches!(line, [b'0' | b' ', _, ..]);
    is_count
        || matches!(
            line,
            [_, _, _, _, b'-', _, _, b'-', _, _] | [_, _, b'.', _, _, b'.', b'2', b'0', _, _]
        )
}

/// Whether a line has a name such as `c17` for each of 81 cells.
fn names_cells(delimiter: Delimiter, line: &[u8]) -> bool {
    let is_name =
        |name: &&[u8]| matches!(name, [first, .., b'0'..=b'9'] if first.is_ascii_alphabetic());
    delimiter.split(line).filter(is_name).count() >= CELLS
}

fn has_lost_grid(line: &[u8]) -> bool {
    all_fields(line).any(is_scientific)
}

/// Whether a line holds a run of cells that is no count, date or version.
fn has_stump(line: &[u8]) -> bool {
    let line = plain_text(line).replace('?', ".");
    let line = line.as_bytes();
    let line = line.trim_ascii();
    let digits = line.iter().filter(|byte| byte.is_ascii_digit()).count();
    let is_bare =
        !has_word(&owned_text(line)) && !line.iter().any(|byte| b",;:/|\t".contains(byte));
    (is_run_of_cells(line) && !is_count_or_date(line))
        || (is_bare && digits >= 5 && line.len() > 15)
        || all_fields(line).any(|field| field.len() > 15 && is_run_of_cells(field))
}

fn is_short_spread(line: &[u8]) -> bool {
    Delimiter::ALL.into_iter().any(|delimiter| {
        let mut filled = delimiter.split(line).filter(|field| !field.is_empty());
        filled.clone().count() > 3 && filled.all(|field| read_cell(field).is_some())
    })
}

/// The line that would close a fence which `text` leaves open, or nothing.
pub(super) fn open_fence(text: &[u8]) -> Vec<u8> {
    let fences: Vec<_> =
        text.split_inclusive(|byte| b"\r\n".contains(byte)).filter(|it| is_fence(it)).collect();
    let Some(fence) = fences.last().filter(|_| fences.len() % 2 == 1) else { return Vec::new() };
    let end: &[u8] = if text.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
    fence.iter().filter(|byte| b"`~".contains(byte)).chain(end).copied().collect()
}
