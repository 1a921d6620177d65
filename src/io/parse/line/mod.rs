//! Detecting files of one puzzle a line: the delimiter, the header and the puzzle's field.

mod header;
mod parser;
mod sample;
mod slots;

use self::header::{HeaderLine, find_header};
use self::parser::{LineParser, Slot};
use self::sample::Sample;
use self::slots::choose_slots;
use super::cells::leading_grid;
use super::preamble::Preamble;
use super::{Answers, Delimiter, Format, Header, Layout, Options, Schema, Stop, Text};

/// Recognises a line that holds a grid, sound or not.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, Stop> {
    let Some(sample) = Sample::of(text, options)? else { return Ok(None) };
    let (header, start) = find_header(&sample, above, text);
    let names = header.map(|header| sample.names_in(header.line)).unwrap_or_default();
    let width = sample.fields.len().max(names.len());
    let has_pairs = sample.fields.iter().filter(|field| leading_grid(field).is_some()).count() > 1;
    let mut parser = LineParser {
        header: header.map(|header| header.line.into()),
        named_width: names.len(),
        paired_width: if has_pairs && sample.delimiter.is_csv() { sample.fields.len() } else { 0 },
        ..LineParser::new(sample.delimiter)
    };
    let columns = choose_slots(&mut parser, &sample, &names, text, options)?;
    let build = match parser.puzzle {
        // Among words, a grid is found wherever it stands.
        Slot::Found(_) if sample.delimiter == Delimiter::SPACE => String::new(),
        slot => format!("{:?} {slot:?} {width}", sample.delimiter),
    };
    Ok(Some(Format {
        header: Some(Header {
            delimiter: if width > 1 { sample.delimiter } else { Delimiter::COMMA },
            names_end: header.map(HeaderLine::end),
            width: names.len(),
        }),
        header_lines: Some(header.map_or(0, |header| header.start.line + 1)),
        schema: Schema { names: names.iter().map(|name| name.to_vec()).collect(), build },
        columns: Some(columns),
        has_answers: true,
        ..Format::new(Layout::Line, parser, start)
    }))
}

/// Recognises a first record that only looks like a comment, as one with the id `#1` does.
pub(super) fn probe_comment(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, Stop> {
    let Some(sample) = Sample::of(text, options)? else { return Ok(None) };
    let (Some(header), _) = find_header(&sample, above, text) else { return Ok(None) };
    let parser = LineParser {
        puzzle: Slot::Found(sample.column.unwrap_or(0)),
        named_width: sample.names_in(header.line).len(),
        ..LineParser::new(sample.delimiter)
    };
    let (record, _) = parser.next_record(&mut { text })?;
    if parser.is_skipped(record) { Ok(None) } else { probe(text, above, options) }
}

/// Reads every line from `start` on as a plain puzzle: for a text with no sound record in sight.
pub(super) fn plain_lines(start: Text<'_>, options: &Options) -> Format {
    let answer = (options.answers != Answers::Ignore).then_some(Slot::After(0));
    let parser = LineParser { answer, ..LineParser::new(Delimiter::SPACE) };
    Format {
        header: Some(Header { delimiter: Delimiter::COMMA, names_end: None, width: 0 }),
        header_lines: Some(0),
        has_answers: true,
        ..Format::new(Layout::Line, parser, start)
    }
}
