//! Grids in each layout that can be written. All of them read back, record for record.

use std::fmt::Display;

use super::{Table, TableStyle, Value, push_number, push_text};
use crate::grid::{CELLS, Grid, Reason};
use crate::io::parse::Layout;

/// The layouts that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Style {
    /// 81 cells on a line
    Line,
    /// Nine lines of nine cells
    Block,
    /// Nine lines of nine numbers separated by spaces
    Matrix,
    /// A number, then nine lines in which a space is a blank
    Numbered,
    /// Nine lines with borders round the boxes
    Pretty,
    /// One puzzle a row, under a header
    Csv,
    /// One JSON object a line
    Jsonl,
}

impl From<Layout> for Style {
    fn from(layout: Layout) -> Self {
        match layout {
            Layout::Line | Layout::Json | Layout::Xml => Self::Line,
            Layout::Block => Self::Block,
            Layout::Matrix => Self::Matrix,
            Layout::Numbered => Self::Numbered,
        }
    }
}

/// A grid to write, with what goes beside it.
#[derive(Clone, Copy)]
pub(crate) struct GridEntry<'a> {
    pub grid: &'a Grid,
    /// Whether it opens the output. Nine-line grids have an empty line before all others.
    pub is_first: bool,
    pub number: u64,
    /// `None` for the layout's own.
    pub blank: Option<u8>,
    pub answer: Option<&'a Grid>,
    /// Why this is the puzzle as given, and not a result.
    pub reason: Option<Reason>,
}

impl<'a> GridEntry<'a> {
    pub fn new(grid: &'a Grid, is_first: bool, number: u64) -> Self {
        Self { grid, is_first, number, blank: None, answer: None, reason: None }
    }
}

pub(crate) struct GridWriter {
    style: Style,
    /// Whether every layout shows the puzzle's number, not just `numbered`.
    shows_numbers: bool,
    table: Table,
}

impl GridWriter {
    /// `fields` name the columns of CSV and the keys of JSON: the grid's own name, with any of
    /// `number` before it, and the answer's name and `reason` after it.
    pub fn new(style: Style, fields: &[&'static str]) -> Self {
        let columns = fields.iter().map(|&name| (name, 0)).collect();
        let table_style = if style == Style::Csv { TableStyle::Csv } else { TableStyle::Jsonl };
        Self {
            style,
            shows_numbers: fields[0] == "number",
            table: Table { style: table_style, columns },
        }
    }

    pub fn header(&self) -> Vec<u8> {
        self.table.header()
    }

    #[inline(always)]
    pub fn push(&self, out: &mut Vec<u8>, entry: &GridEntry<'_>) {
        match self.style {
            Style::Line => self.push_line(out, entry),
            Style::Csv | Style::Jsonl => self.push_fields(out, entry),
            Style::Block | Style::Matrix | Style::Numbered | Style::Pretty => {
                self.push_rows(out, entry)
            }
        }
    }

    /// Writes what stands in for a record that could not be read.
    pub fn push_malformed(&self, out: &mut Vec<u8>, is_first: bool, cause: &dyn Display) {
        match self.style {
            Style::Jsonl => {
                let table = Table { style: TableStyle::Jsonl, columns: vec![("malformed", 0)] };
                table.push_row(out, &[Value::Shown(cause)]);
            }
            Style::Csv => {
                let mut values = vec![Value::None; self.table.columns.len()];
                let mark = format!("malformed # {cause}");
                values[0] = Value::Text(&mark);
                self.table.push_row(out, &values);
            }
            style => {
                out.extend(
                    (!is_first && !matches!(style, Style::Line | Style::Numbered)).then_some(b'\n'),
                );
                push_malformed(out, cause);
                out.extend((style == Style::Numbered).then_some(b'\n'));
            }
        }
    }

    #[inline(always)]
    fn push_line(&self, out: &mut Vec<u8>, entry: &GridEntry<'_>) {
        if self.shows_numbers {
            push_number(out, entry.number);
            out.push(b' ');
        }
        let blank = entry.blank.unwrap_or(b'.');
        out.extend_from_slice(&entry.grid.to_ascii(blank));
        if let Some(answer) = entry.answer {
            out.push(b',');
            out.extend_from_slice(&answer.to_ascii(blank));
        }
        if let Some(reason) = entry.reason {
            push_text(out, format_args!(" # {reason}"));
        }
        out.push(b'\n');
    }

    fn push_fields(&self, out: &mut Vec<u8>, entry: &GridEntry<'_>) {
        fn text(cells: &[u8; CELLS]) -> Value<'_> {
            str::from_utf8(cells).map_or(Value::None, Value::Text)
        }
        let blank = entry.blank.unwrap_or(b'.');
        let (grid, answer) =
            (entry.grid.to_ascii(blank), entry.answer.map(|answer| answer.to_ascii(blank)));
        let mut values = [Value::None; 4];
        let mut grids = [Some(&grid), answer.as_ref()].into_iter().flatten();
        for (value, (name, _)) in values.iter_mut().zip(&self.table.columns) {
            *value = match *name {
                "number" => Value::Number(entry.number),

                "reason" => {
                    entry.reason.as_ref().map_or(Value::None, |reason| Value::Shown(reason))
                }
                _ => grids.next().map_or(Value::None, text),
            };
        }
        self.table.push_row(out, &values[..self.table.columns.len()]);
    }

    fn push_rows(&self, out: &mut Vec<u8>, entry: &GridEntry<'_>) {
        let is_numbered = self.style == Style::Numbered;
        out.extend((!entry.is_first && !is_numbered).then_some(b'\n'));
        if let Some(reason) = entry.reason {
            push_text(out, format_args!("# {reason}\n"));
        }
        if is_numbered || self.shows_numbers {
            push_text(
                out,
                format_args!("{}{}\n", if is_numbered { "" } else { "Puzzle " }, entry.number),
            );
        }
        let own_blank = match self.style {
            Style::Matrix => b'0',
            Style::Numbered => b' ',
            _ => b'.',
        };
        let cells = entry.grid.to_ascii(entry.blank.unwrap_or(own_blank));
        for (index, &[a, b, c, d, e, f, g, h, i]) in cells.as_chunks().0.iter().enumerate() {
            const S: u8 = b' ';
            match self.style {
                Style::Matrix => {
                    out.extend_from_slice(&[a, S, b, S, c, S, d, S, e, S, f, S, g, S, h, S, i])
                }
                Style::Pretty => {
                    out.extend_from_slice(if index % 3 == 0 { BORDER } else { b"" });
                    for [x, y, z] in [[a, b, c], [d, e, f], [g, h, i]] {
                        out.extend_from_slice(&[b'|', S, x, S, y, S, z, S]);
                    }
                    out.push(b'|');
                }
                _ => out.extend_from_slice(&[a, b, c, d, e, f, g, h, i]),
            }
            out.push(b'\n');
        }
        out.extend_from_slice(if self.style == Style::Pretty { BORDER } else { b"" });
        out.extend(is_numbered.then_some(b'\n'));
        if let Some(answer) = entry.answer {
            self.push_rows(out, &GridEntry::new(answer, false, entry.number));
        }
    }
}

pub(crate) const BORDER: &[u8] = b"+-------+-------+-------+\n";

/// Writes the line that stands in for a record that could not be read.
pub(crate) fn push_malformed(out: &mut Vec<u8>, cause: &dyn Display) {
    push_text(out, format_args!("malformed # {cause}\n"));
}
