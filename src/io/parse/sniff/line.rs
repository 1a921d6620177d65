//! Recognising files of one puzzle a line: the delimiter, the header and the puzzle's field.

use super::header::{HeaderLine, commented_header, find_header};
use super::preamble::Preamble;
use super::sample::Sample;
use super::slots::choose_slots;
use crate::grid::CELLS;
use crate::io::parse::cells::leading_grid;
use crate::io::parse::error::ParseError;
use crate::io::parse::fields::Delimiter;
use crate::io::parse::format::{FieldNames, Format, Grammar, Header, Schema};
use crate::io::parse::line::parser::{GridCount, LineParser, Slot};
use crate::io::parse::line::split::Splitter;
use crate::io::parse::options::{Answers, Layout, Options};
use crate::io::parse::remarks::is_comment;
use crate::io::parse::spelling::owned_text;
use crate::io::parse::text::Text;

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
    let options = &options.as_far_as(|column| column.position(&names, width).is_ok());
    let commented = commented_header(&sample, above, start).filter(|_| header.is_none());
    let columns = choose_slots(&mut parser, &sample, &names, commented, text, options)?;
    parser.grids = (!options.holds_answers).then(|| usual_grids(&sample, &parser));
    let further = above.titles().filter(|(title, line)| {
        let is_within = header.is_some_and(|it| it.start.at < title.at) && title.at < start.at;
        is_within
            && sample.delimiter.is_csv()
            && line.contains(&sample.delimiter.0)
            && !is_comment(line)
    });
    let further = further.map(|(start, line)| HeaderLine { start, line });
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
            ends: header.or(commented).into_iter().chain(further).map(HeaderLine::end).collect(),
            width: header
                .map_or(0, |header| sample.delimiter.split(header.line).count().max(names.len())),
        }),
        header_lines: Some(header.map_or(0, |header| header.start.line + 1)),
        schema: Schema {
            names: names.iter().map(|name| name.to_vec()).collect(),
            build,
            types: Vec::new(),
        },
        columns: Some(columns),
        field_names: FieldNames::of(
            names.iter().map(|name| unescaped(name)).collect(),
            width,
            parser.puzzle.field(),
        ),
        has_answers: true,
        title_lines: header.map_or(start.line, |header| header.start.line),
        ..Format::new(Layout::Line, "a line holds a whole grid", Grammar::Line(parser), start)
    }))
}

/// Fields that the header does not name may be those of a second record. An answer that is wanted
/// may be missing from the first, or be unfinished.
fn usual_grids(sample: &Sample<'_>, parser: &LineParser) -> GridCount {
    let is_too_wide = (1..sample.fields.len()).contains(&parser.named_width);
    let named =
        sample.fields.iter().take(parser.named_width).filter(|it| leading_grid(it).is_some());
    let text = if is_too_wide {
        named.copied().collect::<Vec<_>>().join(&b" : "[..])
    } else {
        sample.record.into()
    };
    let (GridCount { puzzles, all }, answers) =
        (GridCount::of(&text, None), usize::from(parser.answer.is_some()));
    GridCount { puzzles: puzzles.max(1 + answers), all: all.max(1 + answers) }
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
    let grids = 1 + answer.iter().len();
    let parser = LineParser {
        answer,
        grids: (!options.holds_answers).then_some(GridCount { puzzles: grids, all: grids }),
        ..LineParser::new(Splitter {
            delimiter: options.delimiter.unwrap_or(Delimiter::SPACE),
            joins: false,
        })
    };
    Format {
        header: Some(Header { delimiter: Delimiter::COMMA, ends: Vec::new(), width: 0 }),
        header_lines: Some(0),
        field_names: FieldNames::of(Vec::new(), 1, Some(0)),
        has_answers: true,
        ..Format::new(
            Layout::Line,
            "its first lines hold no sound grid in any layout",
            Grammar::Line(parser),
            start,
        )
    }
}

/// A table with no rows, whose `header` can still gain names.
pub(super) fn empty_table(header: (Text<'_>, &[u8]), end: Text<'_>, options: &Options) -> Format {
    let ((start, line), format) = (header, plain_lines(end, options));
    let delimiters =
        options.delimiters(&Delimiter::ALL).into_iter().filter(|delimiter| delimiter.is_csv());
    let delimiter = delimiters.rev().max_by_key(|delimiter| delimiter.split(line).count());
    let delimiter = delimiter.filter(|found| line.contains(&found.0)).unwrap_or(Delimiter::COMMA);
    let names: Vec<_> = delimiter.split(line).map(<[u8]>::to_vec).collect();
    let header =
        Header { delimiter, ends: vec![HeaderLine { start, line }.end()], width: names.len() };
    let field_names = FieldNames::of(names.iter().map(|name| unescaped(name)).collect(), 0, None);
    Format {
        header: Some(header),
        title_lines: start.line,
        field_names,
        schema: Schema { names, ..Schema::default() },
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
