//! Detecting JSON: one record a line, or a document, and where its records keep their puzzles.

mod fields;
mod members;
mod parser;
mod scan;
mod shape;

use serde_json::Value;

use self::fields::FieldSurvey;
use self::parser::{LinesParser, is_remark, open_document, scattered};
use self::scan::{first_value, parse, value_length};
use self::shape::{
    Shape, Step, follow, grid_paths, is_table_row, is_unfinished_grid, read_value, role_of,
};
use super::damage::Damage;
use super::datum::Member;
use super::error::{ParseError, Refusal, Remedy};
use super::format::Format;
use super::limits::SURVEYED_RECORDS;
use super::names::Role;
use super::options::{Layout, Options};
use super::remarks::is_empty;
use super::spelling::read_cell;
use super::text::Text;
use crate::grid::Grid;

/// How much of a document is parsed to find its shape.
const SAMPLE: usize = 128 << 10;

/// The fields of a line that is one whole object.
pub(crate) fn members_of_object(json: &[u8]) -> Option<Vec<Member<'_>>> {
    json.trim_ascii_start().starts_with(b"{").then(|| members::members(json, false))?
}

/// Every string of a value, each on a line.
pub(super) fn strings_in(json: &[u8]) -> Option<String> {
    fn strings(value: &Value) -> String {
        match value {
            Value::String(text) => format!("{text}\n"),
            Value::Array(items) => items.iter().map(strings).collect(),
            Value::Object(fields) => fields.values().map(strings).collect(),
            _ => String::new(),
        }
    }
    parse(json).as_ref().map(strings)
}

pub(super) fn read_grid_in(json: &[u8]) -> Result<Grid, Damage> {
    read_value(Some(&parse(json).ok_or(Damage::Json)?))
}

/// Recognises text that opens an array or an object.
pub(super) fn probe(text: Text<'_>, options: &Options) -> Result<Option<Format>, ParseError> {
    let is_json = match text.rest().trim_ascii_start().first() {
        None => text.expect_end().map(|()| false)?,
        Some(_) if options.layout.is_some() => true,
        Some(b'[') => opens_array(text)?,
        Some(b'{') => opens_object(text)?,
        Some(_) => false,
    };
    if !is_json {
        return Ok(None);
    }
    let format = match probe_lines(text, options)? {
        Some(format) => format,
        None => probe_document(text, options)?,
    };
    Ok(Some(Format { has_answers: true, ..format }))
}

/// Whether a `{` opens JSON, and not the rows of an array in C.
fn opens_object(text: Text<'_>) -> Result<bool, ParseError> {
    let mut inner = text.rest().iter().filter(|&&byte| byte != b'{' && !byte.is_ascii_whitespace());
    match (inner.next(), inner.next()) {
        (Some(first), Some(second)) => Ok(!(first.is_ascii_digit() && *second == b',')),
        _ => text.expect_end().map(|()| true),
    }
}

/// Whether a `[` opens JSON, and not a title such as `[Puzzle]` or a row that a program printed.
fn opens_array(text: Text<'_>) -> Result<bool, ParseError> {
    let start = text.rest().trim_ascii_start();
    let line = match Text::new(start, text.complete).peek_line() {
        Err(_) if !text.can_grow() => return Ok(true),
        line => line?.unwrap_or_default(),
    };
    let cells = line.split(|byte| b"[], \t\"'".contains(byte)).filter(|cell| !cell.is_empty());
    let is_lone_row = !line.starts_with(b"[[")
        && cells.clone().count() == 9
        && cells.clone().all(|cell| read_cell(cell).is_some());
    let first_item = line.split(|byte| b",]".contains(byte)).next().unwrap_or_default();
    let first_item =
        first_item.rsplit(|&byte| byte == b'[').next().unwrap_or_default().trim_ascii();
    Ok(!is_lone_row
        && (matches!(first_item, [] | [b'"' | b'{', ..])
            || line.contains(&b'"')
            || parse(first_item).is_some()))
}

/// Recognises a line that is a whole record, after any damaged ones.
fn probe_lines(start: Text<'_>, options: &Options) -> Result<Option<Format>, ParseError> {
    let opener = start.rest().trim_ascii_start().first();
    let (mut text, mut survey, mut has_marks) = (start, None::<FieldSurvey<'_>>, false);
    for _ in 0..SURVEYED_RECORDS {
        let line = match text.next_line() {
            Ok(Some(line)) if is_remark(line) => continue,
            Ok(Some(line))
                if line.first() == opener && (2..=SAMPLE).contains(&line.trim_ascii().len()) =>
            {
                line
            }
            Err(stop) if text.can_grow() && survey.as_mut().is_none_or(FieldSurvey::must_wait) => {
                return Err(stop);
            }
            _ => break,
        };
        let value = match parse(line) {
            Some(value) => value,
            None if opener == Some(&b'[') && line.trim_ascii_end().ends_with(b",") => break,
            None => continue,
        };
        if let Some(survey) = &mut survey {
            survey.add(&value);
            if survey.wants_more() {
                continue;
            }
            break;
        }
        let Some(mut shape) = Shape::of(&value, options.column.as_ref()) else {
            // What we write in place of a damaged record is JSON Lines, though it holds no grid.
            has_marks |= value.get("malformed").is_some();
            continue;
        };
        if shape.record.len() == 1
            && is_table_row(&value)
            && text.peek_line()?.is_some_and(|next| next.first() == opener)
        {
            shape = Shape { field: [shape.record, shape.field].concat(), record: Vec::new() };
        }
        if !shape.record.is_empty() || is_scattered(&value, text, options)? {
            return Ok(None);
        }
        if !survey.insert(FieldSurvey::new(&value, &shape.field, options)).wants_more() {
            break;
        }
    }
    let unread = || FieldSurvey::new(&Value::Null, &[Step::Key("puzzle".into())], options);
    Ok(survey.or_else(|| has_marks.then(unread)).map(|survey| {
        let (fields, columns, schema, field_names) = survey.finish(None);
        let format = Format::new(Layout::Json, LinesParser(fields), start);
        Format {
            columns: Some(columns),
            schema,
            field_names,
            is_json_lines: true,
            header_lines: Some(0),
            ..format
        }
    }))
}

/// Whether the input is one value with several puzzles that no list holds.
fn is_scattered(value: &Value, after: Text<'_>, options: &Options) -> Result<bool, ParseError> {
    let mut paths = grid_paths(value);
    paths.retain(|path| is_unfinished_grid(follow(value, path)));
    let is_named = paths.iter().filter(|path| role_of(path) == Role::Puzzle).count() == 1;
    let mut puzzles: Vec<_> = paths.iter().map(|path| read_value(follow(value, path))).collect();
    puzzles.dedup();
    if options.column.is_some() || is_named || puzzles.len() < 2 || !is_empty(after.rest()) {
        return Ok(false);
    }
    after.expect_end().map(|()| true)
}

fn probe_document(mut text: Text<'_>, options: &Options) -> Result<Format, ParseError> {
    if text.rest().len() < SAMPLE {
        text.expect_end()?;
    }
    text.advance(text.rest().len() - text.rest().trim_ascii_start().len())?;
    let sample = Text {
        bytes: &text.bytes[..text.bytes.len().min(text.at + SAMPLE)],
        complete: true,
        ..text
    };
    let length = value_length(&sample, 0)?;
    let value = parse_sample(sample)?;
    let shape = match Shape::of(&value, options.column.as_ref()) {
        Some(shape) => shape,
        None if value.as_array().is_some_and(Vec::is_empty) => {
            Shape { record: vec![Step::Index(0)], field: Vec::new() }
        }
        None => {
            let place = options
                .column
                .as_ref()
                .map(|column| format!(" in column {column}"))
                .unwrap_or_default();
            let cause = format!(
                "found no 9x9 grid{place} in the JSON: its records hold no grid of 81 cells in a string or an array, or of nine rows of nine"
            );
            return Err(Refusal::new(cause).into());
        }
    };
    let after = Text { at: length.map_or(sample.bytes.len(), |length| text.at + length), ..sample };
    if shape.record.is_empty() && is_scattered(&value, after, options)? {
        return Err(scattered(None).into());
    }
    let first = follow(&value, &shape.record).unwrap_or(&Value::Null);
    let mut survey = FieldSurvey::new(first, &shape.field, options);
    let items: Vec<&Value> = match follow(&value, shape.list()).filter(|_| !shape.record.is_empty())
    {
        Some(Value::Array(items)) => items.iter().collect(),
        Some(Value::Object(fields)) => fields.values().collect(),
        _ => Vec::new(),
    };
    for item in items {
        if survey.wants_more() {
            survey.add(item);
        }
    }
    let (fields, columns, schema, field_names) = survey.finish(Some(shape.record.len()));
    Ok(Format {
        columns: Some(columns),
        schema,
        field_names,
        ..open_document(&shape, fields, text, options)?
    })
}

/// Parses as much of the start of a document as is sound.
fn parse_sample(sample: Text<'_>) -> Result<Value, Refusal> {
    let bytes = &sample.rest().to_vec();
    let lengths =
        std::iter::successors(Some(bytes.len()), |&length| (length > 0).then_some(length * 2 / 3));
    let mut values = lengths.filter_map(|length| parse(&first_value(&bytes[..length])));
    let is_whole = parse(&first_value(bytes)).is_some()
        && value_length(&sample, 0).is_ok_and(|length| length.is_some());
    match (values.next(), serde_json::from_slice::<Value>(bytes)) {
        (Some(value), Err(error))
            if error.is_eof() || is_whole || !grid_paths(&value).is_empty() =>
        {
            Ok(value)
        }
        (_, Ok(value)) => Ok(value),
        (_, Err(error)) if error.is_eof() && bytes.len() == SAMPLE => Err(Refusal::new(format!(
            "the JSON has no whole puzzle in its first {} KiB, which is the limit",
            SAMPLE >> 10
        ))),
        (_, Err(error)) => {
            Err(Refusal::new(format!("not valid JSON: {error}")).with(Remedy::ChooseLayout))
        }
    }
}
