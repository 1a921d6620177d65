//! Telling a header from titles and from damaged records.

use super::preamble::Preamble;
use super::sample::Sample;
use crate::grid::CELLS;
use crate::io::parse::cells::{is_remnant, may_be_lost_grid, resembles_grid};
use crate::io::parse::fields::Delimiter;
use crate::io::parse::names::{names_grids, words};
use crate::io::parse::spelling::{has_word, lone_number, owned_text};
use crate::io::parse::text::Text;

#[derive(Clone, Copy)]
pub(super) struct HeaderLine<'a> {
    pub start: Text<'a>,
    pub line: &'a [u8],
}

impl HeaderLine<'_> {
    /// The offset of its end in the text.
    pub fn end(self) -> usize {
        self.line.as_ptr().addr() - self.start.bytes.as_ptr().addr() + self.line.len()
    }
}

/// The header, and where the records start: lines between the header and the first sound record
/// are damaged records.
pub(super) fn find_header<'a>(
    sample: &Sample<'a>,
    above: &Preamble<'a>,
    record: Text<'a>,
) -> (Option<HeaderLine<'a>>, Text<'a>) {
    if let Some(body) = above.body {
        let header = above.titles().next().filter(|(title, _)| title.at < body.at);
        return (header.map(|(start, line)| HeaderLine { start, line }), body);
    }
    let start = above.first_damaged_record(sample.column.is_none()).unwrap_or(record);
    let titles: Vec<_> = above.titles().filter(|(text, _)| text.at < start.at).collect();
    let width = sample.fields.len();
    let fields = |line: &'a [u8]| sample.delimiter.split(line);
    let fits = |line| could_be_header(sample, line, titles.len() == 1);
    // A damaged record can look like a header too, but it does not name the puzzles.
    let sure = titles.iter().rposition(|&(_, line)| fits(line) && fields(line).any(names_grids));
    let Some(index) = sure.or_else(|| titles.iter().rposition(|&(_, line)| fits(line))) else {
        let has_id = |line| {
            fields(line).next().and_then(lone_number).is_some() && fields(line).count() == width
        };
        let numbered = titles
            .iter()
            .find(|(_, line)| width > 1 && has_id(line) && lone_number(sample.fields[0]).is_some());
        return (None, numbered.map_or(start, |&(text, _)| text));
    };
    let header = HeaderLine { start: titles[index].0, line: titles[index].1 };
    let is_data = |(_, line): &&(Text<'_>, &[u8])| {
        line.iter().any(u8::is_ascii_alphanumeric) && (width > 1 || lone_number(line).is_none())
    };
    let below = titles[index + 1..].iter().filter(is_data);
    let mut records = below.skip_while(|(_, line)| continues_header(sample, header.line, line));
    (Some(header), records.next().map_or(start, |&(text, _)| text))
}

/// The names that NumPy's `savetxt` writes behind a `#`, right above the records at `start`.
pub(super) fn commented_header<'a>(
    sample: &Sample<'a>,
    above: &Preamble<'a>,
    start: Text<'a>,
) -> Option<HeaderLine<'a>> {
    let mut last = Text { at: 0, line: 0, ..above.top };
    last.skip_lines(start.line.checked_sub(1)?).ok()?;
    let line = last.peek_line().ok()??;
    let names: Vec<_> = sample.delimiter.split(line.strip_prefix(b"#")?).collect();
    let is_header = names.len() == sample.fields.len()
        && names.len() > 1
        && (names.len() >= CELLS || names.iter().any(|name| names_grids(name)))
        && !names.iter().all(|name| name.len() < 2)
        && !names.iter().any(|name| is_remnant(name));
    is_header.then_some(HeaderLine { start: last, line })
}

/// Whether a line below the header gives units, types or further names, and is no damaged record.
fn continues_header(sample: &Sample<'_>, header: &[u8], line: &[u8]) -> bool {
    const TYPES: [&str; 12] = [
        "text",
        "string",
        "str",
        "object",
        "char",
        "chars",
        "chr",
        "character",
        "characters",
        "varchar",
        "digits",
        "cells",
    ];
    let fields: Vec<_> = sample.splitter().split(line).collect();
    let puzzle = sample.column.and_then(|column| fields.get(column)).copied().unwrap_or_default();
    let is_number = |field: &[u8]| matches!(field, [b'0'..=b'9', ..]) && field.len() < 30;
    let numeric: Vec<_> =
        sample.fields.iter().zip(&fields).filter(|(own, _)| is_number(own)).collect();
    let is_described = has_word(&owned_text(puzzle)) && !may_be_lost_grid(puzzle);
    // pandas gives the name of its index a row of its own.
    let names_index = header.first() == Some(&sample.delimiter.0)
        && fields[1..].iter().all(|field| field.is_empty());
    let has_no_numbers = numeric.iter().all(|(_, field)| !is_number(field))
        && numeric.iter().any(|(_, field)| !field.is_empty());
    // Other names for the grids differ from each other, as marks for a failure would not.
    let mut grids = sample.fields.iter().zip(&fields).filter(|(own, _)| resembles_grid(own));
    let renames_grids = numeric.is_empty()
        && is_described
        && !puzzle.contains(&b' ')
        && grids.any(|(_, name)| {
            *name != puzzle
                && has_word(&owned_text(name))
                && !may_be_lost_grid(name)
                && !name.contains(&b' ')
        });
    !fields.iter().any(|field| is_remnant(field))
        && ((words(puzzle).iter().any(|word| TYPES.contains(&&**word))
            && (numeric.is_empty() || has_no_numbers))
            || renames_grids
            || (has_no_numbers && (is_described || numeric.len() > 1 || names_index)))
}

fn could_be_header(sample: &Sample<'_>, line: &[u8], is_only_title: bool) -> bool {
    let names: Vec<_> = sample.delimiter.split(line).collect();
    let filled = names.iter().filter(|name| !name.is_empty());
    let named = filled.clone().filter(|name| lone_number(name).is_none()).count();
    // pandas numbers the columns that it has no names for.
    let is_numbered = filled.clone().zip(0..).all(|(name, index)| lone_number(name) == Some(index));
    let (count, filled, width) = (names.len(), filled.count(), sample.fields.len());
    let is_sure = names.iter().any(|name| names_grids(name));
    let lacks_row_names = count + 1 == width
        && named == count
        && sample.column != Some(0)
        && (line.starts_with(b"\"") || (is_sure && sample.fields[0] == b"1"));
    match width {
        _ if sample.column.is_none() => filled >= CELLS,
        _ if lacks_row_names || (is_numbered && count == width && filled + 1 >= count) => true,
        1 => count == 1 && named == 1,
        _ if sample.delimiter == Delimiter::SPACE => count == width && named == width,
        _ => {
            count > 1
                && (named == filled || (is_sure && count == width))
                && (filled > 1 || is_only_title)
        }
    }
}
