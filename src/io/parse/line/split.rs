//! The fields of a record, where one grid may run across several.

use crate::io::parse::fields::Delimiter;
use crate::io::parse::spelling::{plain_text, symbol_value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Splitter {
    pub delimiter: Delimiter,
    /// Whether the delimiter also stands within a grid: between its rows, or in a list that has no
    /// quotes round it. Such a grid counts as one field.
    pub joins: bool,
}

impl Splitter {
    pub fn split(self, line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
        let mut fields = self.delimiter.split(line);
        std::iter::from_fn(move || {
            let further = if self.joins { span(fields.clone()) - 1 } else { 0 };
            let first = fields.next()?;
            let Some(last) = fields.by_ref().take(further).last() else { return Some(first) };
            let offset = |field: &[u8]| field.as_ptr().addr() - line.as_ptr().addr();
            Some(&line[offset(first)..offset(last) + last.len()])
        })
    }
}

/// How many of these fields belong to the first.
fn span<'a>(fields: impl Iterator<Item = &'a [u8]> + Clone) -> usize {
    if fields.clone().next().is_some_and(|first| first.starts_with(b"[")) {
        let mut depth = 0;
        let is_closed = |field: &[u8]| {
            depth += field
                .iter()
                .map(|&byte| i32::from(byte == b'[') - i32::from(byte == b']'))
                .sum::<i32>();
            depth <= 0
        };
        return { fields }.take(200).position(is_closed).map_or(1, |last| last + 1);
    }
    let widths: Vec<usize> =
        fields.map(row_width).take_while(|width| (7..=11).contains(width)).take(40).collect();
    let whole_grids = |widths: &[usize]| {
        let rows = widths.iter().take_while(|&&width| width == 9).count();
        rows > 0 && rows % 9 == 0
    };
    match widths.len() {
        _ if whole_grids(&widths) => 9,
        // A row too many or too few, or a damaged one, stays with its grid.
        rows @ 5.. if widths[0] == 9 || !whole_grids(&widths[1..]) => rows,
        _ => 1,
    }
}

/// How many characters a field has, if all but one are cells. Otherwise 0.
fn row_width(field: &[u8]) -> usize {
    let text = plain_text(&field[..field.len().min(40)]);
    let typos = text.chars().filter(|&symbol| symbol_value(symbol).is_none()).count();
    if typos <= 1 { text.chars().count() } else { 0 }
}
