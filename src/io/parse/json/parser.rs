//! Reading JSON Lines, and documents that hold lists of puzzles.

use serde_json::Value;

use super::fields::Fields;
use super::scan::{closer, is_filler, made_strict, parse, peek_token, value_length};
use super::shape::{Shape, Step, follow, is_unfinished_grid, role_of};
use crate::grid::{Candidates, Grid};
use crate::io::parse::cells::leading_grid;
use crate::io::parse::damage::Damage;
use crate::io::parse::datum::{Member, Spans};
use crate::io::parse::error::{ParseError, Refusal, Remedy};
use crate::io::parse::format::{Envelope, Format};
use crate::io::parse::limits::NESTING_LIMIT;
use crate::io::parse::options::{Layout, Options};
use crate::io::parse::parser::Parser;
use crate::io::parse::record::{Divider, Record, Records};
use crate::io::parse::remarks::{finish_remark, is_comment, is_empty, is_total};
use crate::io::parse::text::Text;

pub(super) fn is_remark(line: &[u8]) -> bool {
    let is_value = matches!(line.trim_ascii_start(), [b'{' | b'[' | b'"', ..]);
    is_empty(line) || is_comment(line) || (!is_value && is_total(line))
}

/// One value a line, so that a damaged line leaves the next one whole.
#[derive(Clone)]
pub(super) struct LinesParser(pub Fields);

impl Parser for LinesParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        let start = *text;
        let line = text.next_line()?.unwrap_or_default();
        if !is_remark(line) {
            value_length(&Text { line: start.line, ..Text::new(line.trim_ascii(), true) }, 0)?;
            self.0.read(line, Record::between(&start, text), records);
        }
        finish_remark(line, text)
    }

    fn skip(&mut self, text: &mut Text<'_>) -> Result<(), ParseError> {
        self.count(text, &mut Records::default()).map(drop)
    }

    fn count(&mut self, text: &mut Text<'_>, _: &mut Records) -> Result<u64, ParseError> {
        let line = text.next_line()?.unwrap_or_default();
        finish_remark(line, text).map(|()| u64::from(!is_remark(line)))
    }

    fn members<'a>(&self, record: &'a [u8]) -> Option<Vec<Member<'a>>> {
        self.0.members(record)
    }

    fn marks(&self, record: &[u8]) -> Option<(Candidates, Option<Result<Grid, Damage>>)> {
        self.0.marks(record)
    }

    fn grid_spans(&self, record: &[u8]) -> [Spans; 2] {
        self.0.grid_spans(record)
    }

    fn is_stateless(&self) -> bool {
        true
    }

    fn skips_quickly(&self) -> bool {
        true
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
    /// Whether the first list is named as one of answers, so that no list of puzzles may join it.
    reads_answers: bool,
    divider: Divider,
}

impl DocumentParser {
    /// Moves past a token, or past a record, which it returns.
    fn advance<'a>(&mut self, text: &mut Text<'a>) -> Result<Option<&'a [u8]>, ParseError> {
        let (start, token) = (*text, peek_token(text)?);
        let is_value = !self.expects_key && !b"]},:".contains(&token[0]) && !is_filler(token);
        if is_value && self.open.len() == self.depth {
            let length = value_length(text, self.depth)?.ok_or_else(|| cut_off(text.line))?;
            let json = &text.rest()[..length];
            text.advance(length)?;
            return Ok(self.is_record(json, start.line)?.then_some(json));
        }
        text.advance(token.len())?;
        if self.open.len() < self.depth || matches!(token, b"]" | b"}") {
            self.divider.extend(token);
            self.divider.divides = true;
        }
        // Items of an object go without their keys, and documents that were joined share one list.
        if self.open.is_empty()
            || (self.open.len() == self.depth
                && self.open.ends_with(b"{")
                && self.holds_puzzles == Some(true))
        {
            self.divider.abandon();
        }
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
            [b'"' | b'\'', ..] if self.expects_key && self.open.len() < self.depth => {
                self.key = made_strict(token)
            }
            [b'"', ref inner @ ..]
                if is_value
                    && !self.is_chosen
                    && leading_grid(inner).is_some_and(|grid| !grid.is_full()) =>
            {
                return Err(scattered(Some(start.line)).into());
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
        if is_puzzle && (self.holds_puzzles == Some(false) || self.reads_answers) {
            return Err(scattered(Some(line)));
        }
        Ok(*self.holds_puzzles.insert(is_puzzle))
    }
}

pub(super) fn scattered(line: Option<u32>) -> Refusal {
    let cause = "the JSON has puzzles in several places, not in one array, so it is ambiguous";
    Refusal { line, ..Refusal::new(cause).with(Remedy::ChooseColumn) }
}

fn cut_off(line: u32) -> Refusal {
    Refusal::at(line, "the JSON ends before its brackets close; the file may be truncated")
}

impl Parser for DocumentParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        let start = *text;
        if let Some(json) = self.advance(text)? {
            self.divider.end(records);
            self.fields.read(json, Record::between(&start, text), records);
        }
        Ok(())
    }

    fn skip(&mut self, text: &mut Text<'_>) -> Result<(), ParseError> {
        self.count(text, &mut Records::default()).map(drop)
    }

    fn count(&mut self, text: &mut Text<'_>, _: &mut Records) -> Result<u64, ParseError> {
        let is_record = self.advance(text)?.is_some();
        if is_record {
            self.divider.end(&mut Records::default());
        }
        Ok(is_record.into())
    }

    fn members<'a>(&self, record: &'a [u8]) -> Option<Vec<Member<'a>>> {
        self.fields.members(record)
    }

    fn marks(&self, record: &[u8]) -> Option<(Candidates, Option<Result<Grid, Damage>>)> {
        self.fields.marks(record)
    }

    fn grid_spans(&self, record: &[u8]) -> [Spans; 2] {
        self.fields.grid_spans(record)
    }

    fn finish(&self) -> Result<(), Refusal> {
        if self.open.is_empty() { Ok(()) } else { Err(cut_off(0)) }
    }

    fn skips_quickly(&self) -> bool {
        true
    }

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(self.clone())
    }
}

/// Makes a parser and moves it to the first record, so that what lies above is the preamble.
pub(super) fn open_document(
    shape: &Shape,
    fields: Fields,
    mut text: Text<'_>,
    options: &Options,
) -> Result<Format, ParseError> {
    let list_key = shape.record.iter().rev().skip(1).find_map(|step| match step {
        Step::Key(key) => Some(Value::from(key.as_str()).to_string().into_bytes()),
        Step::Index(_) => None,
    });
    let mut parser = DocumentParser {
        fields,
        depth: shape.record.len(),
        list_key: list_key.unwrap_or_default(),
        is_chosen: options.column.is_some(),
        open: Vec::new(),
        key: Vec::new(),
        expects_key: false,
        holds_puzzles: None,
        reads_answers: role_of(&shape.record).is_answer(),
        divider: Divider::default(),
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
