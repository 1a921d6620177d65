//! Tables for people: a puzzle's number, its values, and its judgement.

use super::escape::printable;
use super::outline::{NUMBER_WIDTH, Outline, OwnColumn, Part, STATUS_WIDTH};
use super::place::Place;
use super::row::{Judgement, Row, Value};
use super::text::{push_plain, spaced_number};

/// The columns of an outline up to the reason, each padded to its width.
pub(super) struct Table {
    /// If it opens with the file: the width of that column.
    file_width: Option<usize>,
    /// Whether a row has a number and a judgement round its values.
    is_judged: bool,
}

impl Table {
    /// `longest_name` is given if the table covers several files.
    pub fn new(longest_name: Option<usize>, is_judged: bool) -> Self {
        let longest_name = longest_name.filter(|_| is_judged);
        Self { file_width: longest_name.map(|length| length.max("file".len()) + 2), is_judged }
    }

    pub fn header(&self, outline: &Outline) -> Vec<u8> {
        let shown = outline.own.iter().take_while(|own| own.part != Part::File);
        let file = self.file_width.map(|width| ("file", width));
        let mut header = Vec::new();
        for (name, width) in file.into_iter().chain(shown.map(|it| (&*it.name, it.field.width))) {
            let start = header.len();
            push_padded(&mut header, Value::Text(name), width);
            header[start].make_ascii_uppercase();
        }
        end_padded_line(&mut header);
        header
    }

    /// Whether a row is its number and its judgement alone.
    pub fn is_bare(&self, fields: usize) -> bool {
        self.is_judged && self.file_width.is_none() && fields == 0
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
        outline: &Outline,
        place: &Place<'_>,
        row: &dyn Row,
        judgement: Judgement<'_>,
    ) {
        if let Some(width) = self.file_width {
            push_padded(out, Value::Text(&outline.file), width);
        }
        for OwnColumn { field, part, .. } in &outline.own {
            match outline.value(*part, place, row, judgement) {
                _ if *part == Part::Status => return push_judgement(out, judgement),
                Value::Text(text) if !self.is_judged => {
                    push_padded(out, Value::Text(&printable(text)), field.width)
                }
                value => push_padded(out, value, field.width),
            }
        }
        end_padded_line(out);
    }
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
