//! One-line records, written back unchanged with further fields.

use super::escape::push_field;
use super::place::Place;
use super::row::Value;
use super::text::push_delimited;
use crate::io::parse::{Format, Header};

pub(super) struct Appended(pub Header);

impl Appended {
    /// The input's preamble, with `names` added to its header if it has one.
    pub fn header<'a>(&self, format: &Format, names: impl Iterator<Item = &'a str>) -> Vec<u8> {
        let Header { delimiter, names_end, .. } = self.0;
        let Some(end) = names_end else { return format.preamble.clone() };
        let (above, below) = format.preamble.split_at(end);
        let mut header = above.to_vec();
        for name in names {
            header.push(delimiter.0);
            push_field(&mut header, format.unused_name(name).as_bytes(), delimiter);
        }
        header.extend_from_slice(below);
        header
    }

    pub fn push<'a>(
        &self,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        values: impl Iterator<Item = Value<'a>>,
    ) {
        let Header { delimiter, width, .. } = self.0;
        let (text, end) = place.text_and_end();
        out.extend_from_slice(text);
        // A short record is padded, so that the new fields stand under their names.
        let width = if delimiter.is_csv() { width } else { 0 };
        out.resize(out.len() + width - delimiter.split(text).take(width).count(), delimiter.0);
        for value in values {
            out.push(delimiter.0);
            push_delimited(out, value, delimiter);
        }
        out.extend_from_slice(end);
    }
}
