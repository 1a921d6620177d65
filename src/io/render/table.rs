//! Tables, for people and for programs.

use std::fmt::{self, Display};

use super::escape::{push_field, push_json_string};
use super::{push_number, push_text};
use crate::io::parse::Delimiter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TableStyle {
    Text,
    Tsv,
    Csv,
    Jsonl,
}

/// A cell of a table. Its text holds no control character.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    None,
    Number(u64),
    Flag(bool),
    Text(&'a str),
    Shown(&'a dyn Display),
}

impl Value<'_> {
    #[inline(always)]
    fn push_plain(self, out: &mut Vec<u8>) {
        match self {
            Self::Number(number) => push_number(out, number),
            Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            _ => push_text(out, self),
        }
    }

    pub fn push_delimited(self, out: &mut Vec<u8>, delimiter: Delimiter) {
        match self {
            Self::None => push_field(out, b"", delimiter),
            Self::Text(text) => push_field(out, text.as_bytes(), delimiter),
            Self::Shown(shown) => push_field(out, shown.to_string().as_bytes(), delimiter),
            Self::Number(_) | Self::Flag(_) => self.push_plain(out),
        }
    }

    fn push_json(self, out: &mut Vec<u8>) {
        match self {
            Self::None => out.extend_from_slice(b"null"),
            Self::Text(text) => push_json_string(out, text),
            Self::Shown(shown) => push_json_string(out, &shown.to_string()),
            Self::Number(_) | Self::Flag(_) => self.push_plain(out),
        }
    }
}

impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Shown(shown) => shown.fmt(f),
        }
    }
}

/// Rows are written as they come, so text columns have fixed widths, which a long value widens.
#[derive(Clone)]
pub(crate) struct Table {
    pub style: TableStyle,
    /// Each column's name, and its width as text.
    pub columns: Vec<(&'static str, usize)>,
}

impl Table {
    pub fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        let name = |&(name, _): &(&str, usize)| match self.style {
            TableStyle::Text => name[..1].to_uppercase() + &name[1..],
            _ => name.to_owned(),
        };
        let names: Vec<String> = self.columns.iter().map(name).collect();
        if self.style != TableStyle::Jsonl {
            self.push_row(
                &mut header,
                &names.iter().map(|name| Value::Text(name)).collect::<Vec<_>>(),
            );
        }
        header
    }

    #[inline(always)]
    pub fn push_row(&self, out: &mut Vec<u8>, values: &[Value<'_>]) {
        match self.style {
            TableStyle::Text => self.push_aligned(out, values),
            TableStyle::Tsv => push_delimited(out, values, Delimiter::TAB),
            TableStyle::Csv => push_delimited(out, values, Delimiter::COMMA),
            TableStyle::Jsonl => self.push_object(out, values),
        }
        out.push(b'\n');
    }

    #[inline(always)]
    fn push_aligned(&self, out: &mut Vec<u8>, values: &[Value<'_>]) {
        let filled =
            values.iter().rposition(|value| !matches!(value, Value::None | Value::Text("")));
        let Some(last) = filled else { return };
        for (value, &(_, width)) in values[..last].iter().zip(&self.columns) {
            let start = out.len();
            if let Value::None = value {
                out.push(b'-')
            } else {
                value.push_plain(out)
            }
            pad(out, (start + width).max(out.len() + 2));
        }
        values[last].push_plain(out);
    }

    fn push_object(&self, out: &mut Vec<u8>, values: &[Value<'_>]) {
        for (index, (value, (name, _))) in values.iter().zip(&self.columns).enumerate() {
            out.extend_from_slice(if index == 0 { b"{\"" } else { b",\"" });
            out.extend_from_slice(name.as_bytes());
            out.extend_from_slice(b"\":");
            value.push_json(out);
        }
        out.push(b'}');
    }
}

/// Adds spaces up to `length`. A copy of a fixed size needs no call.
#[inline(always)]
fn pad(out: &mut Vec<u8>, length: usize) {
    while out.len() < length {
        out.extend_from_slice(&[b' '; 16]);
    }
    out.truncate(length);
}

fn push_delimited(out: &mut Vec<u8>, values: &[Value<'_>], delimiter: Delimiter) {
    for (index, value) in values.iter().enumerate() {
        out.extend((index > 0).then_some(delimiter.0));
        value.push_delimited(out, delimiter);
    }
}
