//! Detecting files of one puzzle a line: the delimiter, the header and the puzzle's field.

mod alike;
mod header;
mod members;
mod parser;
mod sample;
mod slots;
mod split;
mod spread;

use self::header::{HeaderLine, find_header};
use self::parser::{LineParser, Slot};
use self::sample::Sample;
use self::slots::choose_slots;
use self::split::Splitter;
use super::cells::leading_grid;
use super::error::ParseError;
use super::field_names::FieldNames;
use super::fields::Delimiter;
use super::format::{Format, Header, Schema};
use super::options::{Answers, Layout, Options};
use super::preamble::Preamble;
use super::spelling::owned_text;
use super::text::Text;
use crate::grid::CELLS;

/// Recognises a line that holds a grid, sound or not.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, ParseError> {
    let Some(sample) = Sample::of(text, last_title(above), options)? else { return Ok(None) };
    let (header, start) = find_header(&sample, above, text);
    if let Some(below) = below_false_record(&sample, header.is_some(), text)? {
        return probe(below, above, options);
    }
    let names = header.map(|header| sample.names_in(header.line)).unwrap_or_default();
    let width = sample.fields.len().max(names.len());
    let has_pairs = sample.fields.iter().filter(|field| leading_grid(field).is_some()).count() > 1;
    let mut parser = LineParser {
        header: header.map(|header| header.line.into()),
        named_width: names.len(),
        width,
        paired_width: if has_pairs && sample.delimiter.is_csv() { sample.fields.len() } else { 0 },
        ..LineParser::new(sample.splitter())
    };
    let columns = choose_slots(&mut parser, &sample, &names, text, options)?;
    let build = match parser.puzzle {
        // Among words, a grid is found wherever it stands.
        Slot::Found(_) if sample.delimiter == Delimiter::SPACE && !sample.splitter().joins => {
            String::new()
        }
        slot => format!("{:?} {slot:?} {width} {:?}", sample.splitter(), parser.order),
    };
    Ok(Some(Format {
        header: Some(Header {
            delimiter: if width > 1 { sample.delimiter } else { Delimiter::COMMA },
            names_end: header.map(HeaderLine::end),
            width: header
                .map_or(0, |header| sample.delimiter.split(header.line).count().max(names.len())),
        }),
        header_lines: Some(header.map_or(0, |header| header.start.line + 1)),
        schema: Schema { names: names.iter().map(|name| name.to_vec()).collect(), build },
        columns: Some(columns),
        field_names: FieldNames::of(
            names.iter().map(|name| unescaped(name)).collect(),
            width,
            parser.puzzle.field(),
        ),
        has_answers: true,
        ..Format::new(Layout::Line, parser, start)
    }))
}

/// The next line, if that shows the sample to be no record: a ruler or a row of units, all dashes,
/// or a grid behind the `;` of a comment.
fn below_false_record<'a>(
    sample: &Sample<'_>,
    has_header: bool,
    mut text: Text<'a>,
) -> Result<Option<Text<'a>>, ParseError> {
    let line = text.next_line()?.unwrap_or_default();
    let sign = match sample.column {
        None if has_header && sample.fields.iter().all(|field| *field == b"-") => b'-',
        Some(_) if has_header && line.trim_ascii().iter().all(|&byte| byte == b'-') => b'-',
        Some(1) if !has_header && line.starts_with(b";") && sample.fields.len() == 2 => b';',
        _ => return Ok(None),
    };
    Ok(text.peek_line()?.filter(|next| next.len() >= CELLS && !next.contains(&sign)).map(|_| text))
}

/// Recognises a first record that only looks like a comment, as one with the id `#1` does.
pub(super) fn probe_comment(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, ParseError> {
    let Some(sample) = Sample::of(text, last_title(above), options)? else { return Ok(None) };
    let (Some(header), _) = find_header(&sample, above, text) else { return Ok(None) };
    let parser = LineParser {
        puzzle: Slot::Found(sample.column.unwrap_or(0)),
        named_width: sample.names_in(header.line).len(),
        ..LineParser::new(sample.splitter())
    };
    let (record, _) = parser.next_record(&mut { text })?;
    if parser.is_skipped(record) { Ok(None) } else { probe(text, above, options) }
}

/// Reads every line from `start` on as a plain puzzle: for a text with no sound record in sight.
pub(super) fn plain_lines(start: Text<'_>, options: &Options) -> Format {
    let answer = (options.answers != Answers::Ignore).then_some(Slot::After(0));
    let parser = LineParser {
        answer,
        ..LineParser::new(Splitter { delimiter: Delimiter::SPACE, joins: false })
    };
    Format {
        header: Some(Header { delimiter: Delimiter::COMMA, names_end: None, width: 0 }),
        header_lines: Some(0),
        field_names: FieldNames::of(Vec::new(), 1, Some(0)),
        has_answers: true,
        ..Format::new(Layout::Line, parser, start)
    }
}

/// A table with no rows, whose `header` can still gain names.
pub(super) fn empty_table(header: (Text<'_>, &[u8]), end: Text<'_>, options: &Options) -> Format {
    let ((start, line), format) = (header, plain_lines(end, options));
    let delimiters = Delimiter::ALL.into_iter().filter(|delimiter| delimiter.is_csv());
    let delimiter = delimiters.rev().max_by_key(|delimiter| delimiter.split(line).count());
    let delimiter = delimiter.filter(|found| line.contains(&found.0)).unwrap_or(Delimiter::COMMA);
    let names: Vec<_> = delimiter.split(line).map(<[u8]>::to_vec).collect();
    let header =
        Header { delimiter, names_end: Some(HeaderLine { start, line }.end()), width: names.len() };
    let field_names = FieldNames::of(names.iter().map(|name| unescaped(name)).collect(), 0, None);
    Format {
        header: Some(header),
        field_names,
        schema: Schema { names, build: String::new() },
        ..format
    }
}

/// A name that was quoted still has its own quotes doubled.
fn unescaped(name: &[u8]) -> String {
    owned_text(name).replace("\"\"", "\"")
}

fn last_title<'a>(above: &Preamble<'a>) -> Option<&'a [u8]> {
    above.titles().next_back().map(|(_, line)| line)
}
