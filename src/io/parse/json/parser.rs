//! Reading JSON Lines, and documents that hold lists of puzzles.

use serde_json::Value;

use super::scan::{closer, peek_token, value_length};
use super::shape::{Shape, Step, follow, grid_paths, is_unfinished_grid, path_is_in, read_value};
use crate::io::parse::cells::leading_grid;
use crate::io::parse::detect::{Answers, Envelope, Format, Layout, Options};
use crate::io::parse::text::{is_empty, last_line_start};
use crate::io::parse::{Damage, NESTING_LIMIT, Parser, Record, Records, Refusal, Stop, Text};

/// Where a record has its puzzle, and its answer.
#[derive(Clone)]
pub(super) struct Fields {
    pub puzzle: Vec<Step>,
    pub answers: Answers,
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
pub(super) fn parse(json: &[u8]) -> Option<Value> {
    serde_json::from_str(&String::from_utf8_lossy(json)).ok()
}

/// One value a line, so that a damaged line leaves the next one whole.
#[derive(Clone)]
pub(super) struct LinesParser(pub Fields);

impl Parser for LinesParser {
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

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(self.clone())
    }
}

/// Walks a document a token at a time, and takes the items of its lists as records.
#[derive(Clone)]
struct DocumentParser {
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

impl DocumentParser {
    /// Moves past a token, or past a record, which it returns.
    fn advance<'a>(&mut self, text: &mut Text<'a>) -> Result<Option<&'a [u8]>, Stop> {
        let (start, token) = (*text, peek_token(text)?);
        let is_value =
            !self.expects_key && !b"]},:".contains(&token[0]) && !token[0].is_ascii_whitespace();
        if is_value && self.open.len() == self.depth {
            let length = value_length(text, self.depth)?.ok_or_else(|| cut_off(text.line))?;
            let json = &text.rest()[..length];
            text.advance(length)?;
            return Ok(self.is_record(json, start.line)?.then_some(json));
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
    fn is_record(&mut self, json: &[u8], line: u32) -> Result<bool, Refusal> {
        if self.holds_puzzles == Some(true) || self.key == self.list_key || self.is_chosen {
            self.holds_puzzles = self.holds_puzzles.or(Some(self.key == self.list_key));
            return Ok(self.holds_puzzles == Some(true));
        }
        let is_puzzle =
            parse(json).is_some_and(|item| is_unfinished_grid(follow(&item, &self.fields.puzzle)));
        if is_puzzle && self.holds_puzzles == Some(false) {
            return Err(Refusal::at(line, SCATTERED));
        }
        Ok(*self.holds_puzzles.insert(is_puzzle))
    }
}

pub(super) const SCATTERED: &str = "the JSON has puzzles in several places, so it is ambiguous; choose one with --column, or put them in one array";

fn cut_off(line: u32) -> Refusal {
    Refusal::at(line, "the JSON ends before its brackets close; the file may be truncated")
}

impl Parser for DocumentParser {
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

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(self.clone())
    }
}

/// Makes a parser and moves it to the first record, so that what lies above is the preamble.
pub(super) fn open_document(
    shape: Shape,
    mut text: Text<'_>,
    options: &Options,
) -> Result<Format, Stop> {
    let list_key = shape.record.iter().rev().skip(1).find_map(|step| match step {
        Step::Key(key) => Some(Value::from(key.as_str()).to_string().into_bytes()),
        Step::Index(_) => None,
    });
    let mut parser = DocumentParser {
        fields: Fields { puzzle: shape.field, answers: options.answers.clone() },
        depth: shape.record.len(),
        list_key: list_key.unwrap_or_default(),
        is_chosen: options.column.is_some(),
        open: Vec::new(),
        key: Vec::new(),
        expects_key: false,
        holds_puzzles: None,
    };
    loop {
        let (mut next, mut after) = (parser.clone(), text);
        let is_empty_list =
            parser.open.len() == 1 && parser.depth == 1 && text.rest().starts_with(b"]");
        if text.rest().is_empty() {
            text.expect_end()?;
        } else if !is_empty_list && next.advance(&mut after)?.is_none() {
            (parser, text) = (next, after);
            continue;
        }
        let footer = parser.open.iter().rev().map(|&opener| closer(opener)).chain(*b"\n").collect();
        // Records that are the values of an object would need their keys, so they go without.
        let envelope = match parser.open.last() {
            Some(b'[') => Envelope { separator: b",\n", footer, keeps_preamble: true },
            _ => Envelope { separator: b"\n", footer: b"\n".into(), keeps_preamble: false },
        };
        return Ok(Format { envelope: Some(envelope), ..Format::new(Layout::Json, parser, text) });
    }
}
