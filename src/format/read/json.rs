//! JSON Lines, and JSON documents that hold lists of puzzles.

use serde_json::Value;

use super::cells::leading_grid;
use super::detect::{Answers, Envelope, Format, Layout, Options};
use super::json_scan::{closer, first_value, peek_token, value_length};
use super::json_shape::{
    Shape, Step, follow, grid_paths, is_unfinished_grid, path_is_in, read_value,
};
use super::text::{is_empty, last_line_start};
use super::{Damage, NESTING_LIMIT, Reader, Record, Records, Refusal, Stop, Text};

/// How much of a document is parsed to find its shape.
const SAMPLE: usize = 128 << 10;

/// Where a record has its puzzle, and its answer.
#[derive(Clone)]
struct Fields {
    puzzle: Vec<Step>,
    answers: Answers,
}

impl Fields {
    fn read(&self, json: &[u8], record: Record, records: &mut Records) {
        let Some(value) = parse(json) else { return records.push(record, Err(Damage::Json)) };
        let grid = read_value(follow(&value, &self.puzzle));
        records.push(record, grid);
        if grid.is_ok() && self.answers != Answers::Ignore {
            let paths = grid_paths(&value);
            let path = match self.answers.column() {
                Some(column) => paths.iter().find(|path| path_is_in(&value, path, column)),
                None => paths.iter().skip_while(|path| **path != self.puzzle).nth(1),
            };
            records.answers.push(read_value(path.and_then(|path| follow(&value, path))));
        }
    }
}

/// Bytes that are not UTF-8 do no harm in a field that holds no puzzle.
fn parse(json: &[u8]) -> Option<Value> {
    serde_json::from_str(&String::from_utf8_lossy(json)).ok()
}

/// One value a line, so that a damaged line leaves the next one whole.
#[derive(Clone)]
struct LinesReader(Fields);

impl Reader for LinesReader {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), Stop> {
        let start = *text;
        let line = text.next_line()?.unwrap_or_default();
        if !is_empty(line) {
            value_length(&Text { line: start.line, ..Text::new(line.trim_ascii(), true) }, 0)?;
            self.0.read(line, Record::between(&start, text), records);
        }
        Ok(())
    }

    fn skip(&mut self, text: &mut Text<'_>) -> Result<(), Stop> {
        text.next_line().map(drop)
    }

    fn landmark(&self, bytes: &[u8]) -> Option<usize> {
        last_line_start(bytes)
    }

    fn fork(&self) -> Box<dyn Reader> {
        Box::new(self.clone())
    }
}

/// Walks a document a token at a time, and takes the items of its lists as records.
#[derive(Clone)]
struct DocumentReader {
    fields: Fields,
    /// How many arrays and objects lie round a record.
    depth: usize,
    /// The key of the first list of puzzles, as it is written.
    list_key: Vec<u8>,
    /// Whether the user chose among the document's lists.
    is_chosen: bool,
    /// The brackets that are open.
    open: Vec<u8>,
    /// The last key above the records, and whether a key comes next.
    key: Vec<u8>,
    expects_key: bool,
    /// Whether the open list holds puzzles, once that is known.
    holds_puzzles: Option<bool>,
}

impl DocumentReader {
    /// Moves past a token, or past a record, which it returns.
    fn advance<'a>(&mut self, text: &mut Text<'a>) -> Result<Option<&'a [u8]>, Stop> {
        let (start, token) = (*text, peek_token(text)?);
        let is_value =
            !self.expects_key && !b"]},:".contains(&token[0]) && !token[0].is_ascii_whitespace();
        if is_value && self.open.len() == self.depth {
            let length = value_length(text, self.depth)?.ok_or_else(|| cut_off(text.line))?;
            let json = &text.rest()[..length];
            text.advance(length)?;
            return Ok(self.is_record(json).then_some(json));
        }
        text.advance(token.len())?;
        match *token {
            [b'[' | b'{'] if self.open.len() == NESTING_LIMIT => {
                return Err(Refusal::too_deep(start.line).into());
            }
            [opener @ (b'[' | b'{')] => {
                self.open.push(opener);
                (self.expects_key, self.holds_puzzles) = (opener == b'{', None);
            }
            [found @ (b']' | b'}')]
                if self.open.last().map(|&opener| closer(opener)) != Some(found) =>
            {
                return Err(Refusal::at(
                    start.line,
                    "the JSON closes a bracket that is not open; repair it",
                )
                .into());
            }
            [b']' | b'}'] => (_, self.expects_key) = (self.open.pop(), false),
            [b','] => self.expects_key = self.open.last() == Some(&b'{'),
            [b':'] => self.expects_key = false,
            [b'"', ..] if self.expects_key && self.open.len() < self.depth => {
                self.key = token.to_vec()
            }
            [b'"', ref inner @ ..]
                if is_value
                    && !self.is_chosen
                    && leading_grid(inner).is_some_and(|grid| !grid.is_full()) =>
            {
                return Err(Refusal::at(start.line, SCATTERED).into());
            }
            _ => {}
        }
        Ok(None)
    }

    /// A list beside the first holds puzzles too if it starts with one. Full grids are answers.
    fn is_record(&mut self, json: &[u8]) -> bool {
        *self.holds_puzzles.get_or_insert_with(|| {
            let starts_with_puzzle = || {
                parse(json)
                    .is_some_and(|item| is_unfinished_grid(follow(&item, &self.fields.puzzle)))
            };
            self.key == self.list_key || (!self.is_chosen && starts_with_puzzle())
        })
    }
}

const SCATTERED: &str = "the JSON has puzzles in several places, so it is ambiguous; choose one with --column, or put them in one array";

fn cut_off(line: u32) -> Refusal {
    Refusal::at(line, "the JSON ends before its brackets close; the file may be truncated")
}

impl Reader for DocumentReader {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), Stop> {
        let start = *text;
        if let Some(json) = self.advance(text)? {
            self.fields.read(json, Record::between(&start, text), records);
        }
        Ok(())
    }

    fn skip(&mut self, text: &mut Text<'_>) -> Result<(), Stop> {
        self.advance(text).map(drop)
    }

    fn finish(&self) -> Result<(), Refusal> {
        if self.open.is_empty() { Ok(()) } else { Err(cut_off(0)) }
    }

    fn fork(&self) -> Box<dyn Reader> {
        Box::new(self.clone())
    }
}

/// Recognises text that opens an array or an object, unlike a title such as `[Puzzle]`.
pub(super) fn probe(text: Text<'_>, options: &Options) -> Result<Option<Format>, Stop> {
    let start = text.rest().trim_ascii_start();
    let second = start.get(1..).unwrap_or_default().trim_ascii_start().first();
    let is_json = match (start.first(), second) {
        (None, _) | (Some(b'[' | b'{'), None) => text.expect_end().map(|()| false)?,
        (Some(b'['), Some(second)) => b"[]{\"n0123456789".contains(second),
        (Some(b'{'), Some(second)) => b"}\"".contains(second),
        (Some(_), _) => options.layout.is_some(),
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

/// Recognises a line that is a whole record, after at most a few damaged ones.
fn probe_lines(start: Text<'_>, options: &Options) -> Result<Option<Format>, Stop> {
    let opener = start.rest().trim_ascii_start().first();
    let mut text = start;
    for _ in 0..16 {
        let line = match text.next_line() {
            Ok(Some(line)) if is_empty(line) => continue,
            Ok(Some(line))
                if line.len() <= SAMPLE
                    && line.first() == opener
                    && line.trim_ascii().len() > 1 =>
            {
                line
            }
            Err(stop) if text.can_grow() => return Err(stop),
            _ => break,
        };
        let Some(value) = parse(line) else {
            if line.trim_ascii_end().ends_with(b",") && opener == Some(&b'[') {
                break;
            }
            continue;
        };
        if let Some(shape) = Shape::of(&value, options.column.as_ref()) {
            if !shape.record.is_empty() || is_scattered(&value, text, options)? {
                break;
            }
            let fields = Fields { puzzle: shape.field, answers: options.answers.clone() };
            return Ok(Some(Format::new(Layout::Json, LinesReader(fields), start)));
        }
    }
    Ok(None)
}

/// Whether the input is one value with several puzzles that no list holds.
fn is_scattered(value: &Value, after: Text<'_>, options: &Options) -> Result<bool, Stop> {
    let puzzles =
        grid_paths(value).into_iter().filter(|path| is_unfinished_grid(follow(value, path)));
    if options.column.is_some() || puzzles.count() < 2 || !is_empty(after.rest()) {
        return Ok(false);
    }
    after.expect_end().map(|()| true)
}

fn probe_document(mut text: Text<'_>, options: &Options) -> Result<Format, Stop> {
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
                "found no 9x9 grid{place} in the JSON; a grid is 81 cells in a string or an array, or nine rows of nine"
            );
            return Err(Refusal::new(cause).into());
        }
    };
    let after = Text { at: length.map_or(sample.bytes.len(), |length| text.at + length), ..sample };
    if shape.record.is_empty() && is_scattered(&value, after, options)? {
        return Err(Refusal::new(SCATTERED).into());
    }
    let list_key = shape.record.iter().rev().skip(1).find_map(|step| match step {
        Step::Key(key) => Some(Value::from(key.as_str()).to_string().into_bytes()),
        Step::Index(_) => None,
    });
    let reader = DocumentReader {
        fields: Fields { puzzle: shape.field, answers: options.answers.clone() },
        depth: shape.record.len(),
        list_key: list_key.unwrap_or_default(),
        is_chosen: options.column.is_some(),
        open: Vec::new(),
        key: Vec::new(),
        expects_key: false,
        holds_puzzles: None,
    };
    enter_list(reader, text)
}

/// Parses as much of the start of a document as is sound.
fn parse_sample(sample: Text<'_>) -> Result<Value, Refusal> {
    let bytes = sample.rest();
    let lengths =
        std::iter::successors(Some(bytes.len()), |&length| (length > 0).then_some(length * 2 / 3));
    let mut values = lengths.filter_map(|length| parse(&first_value(&bytes[..length])));
    match (values.next(), serde_json::from_slice::<Value>(bytes)) {
        (Some(value), Err(error)) if error.is_eof() || !grid_paths(&value).is_empty() => Ok(value),
        (_, Ok(value)) => Ok(value),
        (_, Err(error)) => Err(Refusal::new(format!(
            "not valid JSON: {error}; repair it, or name the layout with --from"
        ))),
    }
}

/// Moves the reader to the first record, so that what lies above it is the preamble.
fn enter_list(mut reader: DocumentReader, mut text: Text<'_>) -> Result<Format, Stop> {
    loop {
        let (mut next, mut after) = (reader.clone(), text);
        let is_empty_list =
            reader.open.len() == 1 && reader.depth == 1 && text.rest().starts_with(b"]");
        if text.rest().is_empty() {
            text.expect_end()?;
        } else if !is_empty_list && next.advance(&mut after)?.is_none() {
            (reader, text) = (next, after);
            continue;
        }
        let footer = reader.open.iter().rev().map(|&opener| closer(opener)).chain(*b"\n").collect();
        // Records that are the values of an object would need their keys, so they go without.
        let envelope = match reader.open.last() {
            Some(b'[') => Envelope { separator: b",\n", footer, keeps_preamble: true },
            _ => Envelope { separator: b"\n", footer: b"\n".into(), keeps_preamble: false },
        };
        return Ok(Format { envelope: Some(envelope), ..Format::new(Layout::Json, reader, text) });
    }
}
