//! Tables, for people and for programs: a puzzle's number, its values, and its judgement.

use super::escape::printable;
use super::place::Place;
use super::row::{Field, Judgement, Row, Value};
use super::text::{Syntax, push_plain, spaced_number};
use crate::io::parse::Delimiter;

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableStyle {
    /// In columns, for people.
    Text,
    /// With tabs. Like the two that follow, it ends each row with `file`, `line` and `code`.
    Tsv,
    /// With commas.
    Csv,
    /// One JSON object a line.
    Jsonl,
}

const NUMBER_WIDTH: usize = 10;
const STATUS_WIDTH: usize = 11;

pub(super) struct Table {
    /// `None` for text.
    syntax: Option<Syntax>,
    fields: Vec<Field>,
    file: String,
    /// If a text table opens with the file: the width of that column.
    file_width: Option<usize>,
}

impl Table {
    /// `longest_name` is given if the table covers several files.
    pub fn new(
        style: TableStyle,
        fields: &[Field],
        file: &str,
        longest_name: Option<usize>,
    ) -> Self {
        let syntax = match style {
            TableStyle::Text => None,
            TableStyle::Tsv => Some(Syntax::Delimited(Delimiter::TAB)),
            TableStyle::Csv => Some(Syntax::Delimited(Delimiter::COMMA)),
            TableStyle::Jsonl => Some(Syntax::Json),
        };
        let file_width = longest_name.map(|length| length.max("file".len()) + 2);
        Self { syntax, fields: fields.to_vec(), file: file.into(), file_width }
    }

    pub fn header(&self) -> Vec<u8> {
        let own = self.fields.iter().map(|field| (field.name, field.width));
        let columns = [("puzzle", NUMBER_WIDTH)].into_iter().chain(own);
        let columns = columns.chain([("status", STATUS_WIDTH)]);
        if let Some(syntax) = self.syntax {
            let names = columns.map(|(name, _)| name);
            return syntax.header(names.chain(["reason", "file", "line", "code"]));
        }
        let file = self.file_width.map(|width| ("file", width));
        titles(file.into_iter().chain(columns).chain([("reason", 0)]))
    }

    /// The header of [`Table::push_values`].
    pub fn bare_header(&self) -> Vec<u8> {
        match self.syntax {
            Some(syntax) => syntax.header(self.fields.iter().map(|field| field.name)),
            None => titles(self.fields.iter().map(|field| (field.name, field.width))),
        }
    }

    /// Writes a row with no number and no judgement.
    pub fn push_values(&self, out: &mut Vec<u8>, row: &dyn Row) {
        let values = self.fields.iter().enumerate().map(|(nth, field)| (field, row.value(nth)));
        if let Some(syntax) = self.syntax {
            let mut line = syntax.line(out);
            values.for_each(|(field, value)| line.push(field.name, value));
            return line.end();
        }
        for (field, value) in values {
            match value {
                Value::Text(text) => push_padded(out, Value::Text(&printable(text)), field.width),
                _ => push_padded(out, value, field.width),
            }
        }
        end_padded_line(out);
    }

    /// Whether a row is its number and its judgement alone.
    pub fn is_bare_text(&self) -> bool {
        self.syntax.is_none() && self.file_width.is_none() && self.fields.is_empty()
    }

    #[inline(always)]
    pub fn push_bare(out: &mut Vec<u8>, number: u64, judgement: Judgement<'_>) {
        if let Some(text) = spaced_number(number) {
            out.extend_from_slice(&text[..NUMBER_WIDTH]);
        } else {
            push_padded(out, Value::Number(number), NUMBER_WIDTH);
        }
        push_judgement(out, judgement);
    }

    pub fn push(
        &self,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        row: &dyn Row,
        judgement: Judgement<'_>,
    ) {
        if let Some(syntax) = self.syntax {
            return self.push_for_programs(syntax, out, place, row, judgement);
        }
        if let Some(width) = self.file_width {
            push_padded(out, Value::Text(&self.file), width);
        }
        push_padded(out, Value::Number(place.number), NUMBER_WIDTH);
        for (index, field) in self.fields.iter().enumerate() {
            push_padded(out, row.value(index), field.width);
        }
        push_judgement(out, judgement);
    }

    fn push_for_programs(
        &self,
        syntax: Syntax,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        row: &dyn Row,
        judgement: Judgement<'_>,
    ) {
        let mut line = syntax.line(out);
        line.push("puzzle", Value::Number(place.number));
        for (index, field) in self.fields.iter().enumerate() {
            line.push(field.name, row.value(index));
        }
        line.push("status", Value::Text(judgement.status));
        line.push("reason", judgement.reason.map_or(Value::Text(""), Value::Shown));
        line.push("file", Value::Text(&self.file));
        line.push("line", Value::Number(place.line));
        line.push("code", Value::Text(judgement.code));
        line.end();
    }
}

fn titles<'a>(columns: impl Iterator<Item = (&'a str, usize)>) -> Vec<u8> {
    let mut header = Vec::new();
    for (name, width) in columns {
        let start = header.len();
        push_padded(&mut header, Value::Text(name), width);
        header[start].make_ascii_uppercase();
    }
    end_padded_line(&mut header);
    header
}

fn end_padded_line(out: &mut Vec<u8>) {
    while out.pop_if(|last| *last == b' ').is_some() {}
    out.push(b'\n');
}

#[inline(always)]
fn push_judgement(out: &mut Vec<u8>, judgement: Judgement<'_>) {
    if let Some(reason) = judgement.reason {
        push_padded(out, Value::Text(judgement.status), STATUS_WIDTH);
        push_plain(out, Value::Shown(reason));
    } else {
        out.extend_from_slice(judgement.status.as_bytes());
    }
    out.push(b'\n');
}

/// Rows are written as they come, so columns have fixed widths, which a long value widens.
#[inline(always)]
fn push_padded(out: &mut Vec<u8>, value: Value<'_>, width: usize) {
    let start = out.len();
    match value {
        Value::Missing => out.push(b'-'),
        _ => push_plain(out, value),
    }
    // A copy of a fixed size needs no call.
    let end = (start + width).max(out.len() + 2);
    while out.len() < end {
        out.extend_from_slice(&[b' '; 16]);
    }
    out.truncate(end);
}
