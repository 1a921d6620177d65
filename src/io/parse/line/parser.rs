//! One puzzle a line: alone, in any field, or spread over 81 fields.

use memchr::{memchr, memchr_iter, memchr3};

use super::alike::take_alike;
use super::members::{cell_spans, members};
use super::plain::PlainLine;
use super::split::Splitter;
use super::spread::spread_grid;
use crate::grid::{CELLS, Grid};
use crate::io::parse::cells::{
    is_link, is_remnant, leading_grid, parse_grid, read_given, resembles_grid,
};
use crate::io::parse::damage::Damage;
use crate::io::parse::datum::{Datum, Member, Spans, span_in};
use crate::io::parse::error::ParseError;
use crate::io::parse::fields::Delimiter;
use crate::io::parse::free_text::take_stray;
use crate::io::parse::given::Given;
use crate::io::parse::parser::{Parser, Pass};
use crate::io::parse::record::{Record, Records};
use crate::io::parse::remarks::{
    finish_remark, is_bare_level, is_comment, is_empty_row, is_labelled_total, is_malformed_mark,
    is_semicolon_comment, is_sentence, is_total, is_wide_ruler, starts_with_cells,
};
use crate::io::parse::scan::{Found, Scanner, is_row, scan};
use crate::io::parse::spelling::{is_rule, plain_text};
use crate::io::parse::text::Text;

/// Where in a line a grid stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// The field that the user chose.
    Chosen(usize),
    /// The field where the first record has its grid. Other records may be ragged.
    Found(usize),
    /// 81 fields from `first` on, in a record of `of` fields.
    Spread { first: usize, of: usize },
    /// The first field after the puzzle's that resembles a grid.
    After(usize),
    /// A field among words, which the grid in `rival` slips into if it is left out.
    Before { column: usize, rival: usize },
}

impl Slot {
    /// Its field, if that is fixed and holds the whole grid.
    pub fn field(self) -> Option<usize> {
        if let Self::Found(column) | Self::Chosen(column) = self { Some(column) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct LineParser {
    pub delimiter: Delimiter,
    pub splitter: Splitter,
    pub puzzle: Slot,
    pub answer: Option<Slot>,
    /// Skipped if it comes again, as it does in joined files.
    pub header: Option<Box<[u8]>>,
    /// For cells that a header names out of order: the field that belongs in each field's place.
    pub order: Vec<usize>,
    /// How many fields the first record or the header has.
    pub width: usize,
    /// How many columns the header names; 0 if there is none.
    pub named_width: usize,
    /// The fields of a record, in a table whose puzzles have answers beside them; else 0.
    pub paired_width: usize,
    /// Whether the puzzle is to be found in a prompt in its field.
    pub is_prompt: bool,
    /// The grids that the records have in common. `None` in a list of answers, where every line
    /// counts and may hold anything.
    pub grids: Option<GridCount>,
}

/// How many puzzles a line holds, and how many grids in all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridCount {
    pub puzzles: usize,
    pub all: usize,
}

impl GridCount {
    /// Leaves out links and comments, and with `own` the solutions of that puzzle.
    pub fn of(line: &[u8], own: Option<Grid>) -> Self {
        let comment = line.iter().skip(CELLS).position(|&byte| byte == b'#');
        let line = &line[..comment.map_or(line.len(), |at| CELLS + at)];
        let is_linked = |found: &Found| {
            let before = line[..found.span.start].rsplit(|byte| b" \t,;|".contains(byte)).next();
            before.is_some_and(|it| it.len() < 200 && is_link(it))
        };
        let grids = scan(line).filter(|it| it.span.len() >= CELLS && !it.solves(own)).take(100);
        let grids: Vec<_> =
            grids.enumerate().filter(|(nth, it)| *nth == 0 || !is_linked(it)).collect();
        Self { puzzles: grids.iter().filter(|(_, it)| !it.is_full).count(), all: grids.len() }
    }
}

impl LineParser {
    /// For puzzles in the first field, with no header.
    pub fn new(splitter: Splitter) -> Self {
        let puzzle = Slot::Found(0);
        Self {
            delimiter: splitter.delimiter,
            splitter,
            order: Vec::new(),
            width: 0,
            puzzle,
            answer: None,
            header: None,
            named_width: 0,
            paired_width: 0,
            is_prompt: false,
            grids: None,
        }
    }

    /// Moves past a record or a skipped line. Returns it, and whether a quote is left open.
    pub fn next_record<'a>(&self, text: &mut Text<'a>) -> Result<(&'a [u8], bool), ParseError> {
        let start = *text;
        let line = text.next_line()?.unwrap_or_default();
        let is_comment = self.has_comment_mark(line);
        if is_comment && !self.is_row(line) {
            finish_remark(line, text)?;
        }
        if memchr(b'"', line).is_none() || (is_comment && self.named_width < 2) {
            return Ok((line, false));
        }
        let mut end = start;
        let record = self.delimiter.next_record(&mut end)?;
        if is_comment && !self.is_row(record.0) {
            return Ok((line, false));
        }
        *text = end;
        Ok(record)
    }

    pub fn is_skipped(&self, line: &[u8]) -> bool {
        (self.has_comment_mark(line) && !self.is_row(line))
            || self.is_total(line)
            || (matches!(line, [b'+' | b'=' | b'-' | 0xe2, ..]) && is_rule(&plain_text(line)))
            || is_empty_row(line)
            || self.header.as_deref() == Some(line)
            || (self.grids.is_some() && !self.has_fields(line) && is_sentence(line))
    }

    /// Whether a line is split as the rows of a table are.
    fn has_fields(&self, line: &[u8]) -> bool {
        self.delimiter != Delimiter::SPACE && self.width > 1 && line.contains(&self.delimiter.0)
    }

    /// Whether a line with so many fields could be two records whose line end is lost.
    #[inline(always)]
    fn may_be_joined(&self, line: &[u8], fields: impl FnOnce() -> usize) -> bool {
        let width = if self.named_width > 0 { self.named_width } else { self.width };
        let is_ragged = self.delimiter == Delimiter::SPACE || width <= 1;
        self.grids.is_some_and(|GridCount { all, .. }| {
            line.len() >= 2 * CELLS
                && ((is_ragged && line.len() >= (all + 1) * CELLS) || fields() > width)
        })
    }

    /// The same for a line that has no quote.
    #[inline(always)]
    fn may_be_joined_plainly(&self, line: &[u8]) -> bool {
        self.may_be_joined(line, || 1 + memchr_iter(self.delimiter.0, line).count())
    }

    fn is_joined(&self, line: &[u8], own: Given) -> bool {
        self.may_be_joined(line, || self.splitter.split(line).count())
            && self.grids.is_some_and(|usual| {
                let found = GridCount::of(line, Some(own.givens()));
                found.puzzles > usual.puzzles || found.all > usual.all
            })
    }

    /// A grid of nine lines that starts at the cursor, in a file that has no header.
    fn stray(&self, line: &[u8], mut text: Text<'_>) -> Result<Option<Found>, ParseError> {
        if self.grids.is_none() || self.header.is_some() || line.len() >= CELLS || !is_row(line) {
            return Ok(None);
        }
        let end = text.at + line.len();
        Ok(Scanner::for_records()
            .step(&mut text)?
            .filter(|it| it.given.is_ok() && it.span.start < end))
    }

    fn has_comment_mark(&self, line: &[u8]) -> bool {
        if self.delimiter != Delimiter::SEMICOLON {
            return is_comment(line) || is_semicolon_comment(line);
        }
        // A row may start with an empty field.
        let is_row =
            || !line.starts_with(b"; ") && self.delimiter.split(line).count() == self.width;
        is_comment(line) && !(line.starts_with(b";") && is_row())
    }

    /// Whether a line sums up the records. A column of grids may have been summed as numbers.
    fn is_total(&self, line: &[u8]) -> bool {
        let is_sum = |found: &Found| line[found.span.clone()].iter().all(u8::is_ascii_digit);
        let has_grid = || scan(line).any(|found| found.given.is_ok() || !is_sum(&found));
        if !is_labelled_total(line) || is_bare_level(line) || has_grid() {
            return false;
        }
        let mut fields = self.splitter.split(line);
        match self.puzzle {
            Slot::Found(column) | Slot::Chosen(column) if self.delimiter.is_csv() => {
                let is_sum = |(index, field): (usize, &[u8])| match leading_grid(field) {
                    Some(_) => false,
                    None if index == 0 && !field.is_empty() => is_total(field),
                    None => {
                        !is_remnant(field)
                            || (index != column && field.iter().all(u8::is_ascii_digit))
                    }
                };
                fields.enumerate().all(is_sum)
            }
            Slot::Spread { .. } => fields.filter(|field| field.len() == 1).count() < CELLS - 8,
            _ => is_total(line) && !fields.any(resembles_grid),
        }
    }

    /// Whether a line that starts as a comment does is a row of the table, with an id like `#4`.
    fn is_row(&self, line: &[u8]) -> bool {
        let mut fields = self.splitter.split(line);
        let width = fields.clone().count();
        let id = fields.next().unwrap_or_default();
        let is_mark =
            self.delimiter == Delimiter::SPACE && !id.iter().any(u8::is_ascii_alphanumeric);
        width == self.named_width
            && !matches!(self.puzzle, Slot::Found(0) | Slot::Chosen(0))
            && !is_mark
            && !is_wide_ruler(line)
            && !resembles_grid(id)
            && matches!(self.grid_in(line, self.puzzle), (cells, grid) if grid.is_ok() || resembles_grid(cells))
    }

    /// The puzzle's field, if nothing else is wanted of a line but an answer right after it.
    #[inline(always)]
    fn plain_column(&self) -> Option<usize> {
        let column = self.puzzle.field().filter(|_| !self.splitter.joins && !self.is_prompt)?;
        let is_next = |slot| [Slot::After(column), Slot::Chosen(column + 1)].contains(&slot);
        self.answer.is_none_or(is_next).then_some(column)
    }

    /// Reads a line that has only short fields before its grids of digits and dots, and quotes only
    /// round whole fields. That is nearly every line of most files. Any other is left to
    /// [`Self::step_by_fields`].
    #[inline(always)]
    fn step_plainly(
        &self,
        column: usize,
        text: &mut Text<'_>,
        records: &mut Records,
    ) -> Option<()> {
        let mut line = PlainLine::new(text.rest(), self.delimiter);
        text.prefetch();
        line.skip_short_fields(column)?;
        let cells = line.cells()?;
        let answer = match self.answer {
            Some(_) => Some(parse_grid(line.next_cells()?)?),
            None => None,
        };
        let line = line.finish().filter(|line| !self.may_be_joined_plainly(line))?;
        let mut end = Text { at: text.at + line.len(), ..*text };
        end.end_line().ok()?;
        let may_be_answer = |grid: &Grid| column > 0 && self.paired_width > 0 && grid.is_full();
        records.push_plain(Record::between(text, &end).spelled_in(text, cells), cells, |grid| {
            !may_be_answer(grid)
        })?;
        records.answers.extend(answer.map(Ok));
        *text = end;
        Some(())
    }

    /// Moves past a line that is sure to be a record: one as long as a grid, which starts with a
    /// digit or a dot and has no quote.
    #[inline(always)]
    fn skip_plainly(&self, text: &mut Text<'_>) -> Option<()> {
        let rest @ [b'0'..=b'9' | b'.', ..] = text.rest() else { return None };
        text.prefetch();
        let (line, after) = rest.split_at(memchr3(b'\n', b'\r', b'"', rest)?);
        let is_header = || self.header.as_deref() == line.strip_suffix(b"\x1a").or(Some(line));
        if line.len() < CELLS
            || after[0] == b'"'
            || is_header()
            || !(starts_with_cells(line) || self.has_fields(line))
        {
            return None;
        }
        let mut end = Text { at: text.at + line.len(), ..*text };
        end.end_line().ok().map(|()| *text = end)
    }

    #[inline(never)]
    fn step_by_fields(&self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        let start = *text;
        let (line, open_quote) = self.next_record(text)?;
        if self.is_skipped(line) {
            return Ok(());
        }
        if let Some(found) = self.stray(line, start)? {
            *text = start;
            take_stray(&found, text, None, records)?;
            if self.answer.is_some() {
                records.answers.resize(records.grids.len(), Err(Damage::NoGrid));
            }
            return Ok(());
        }
        let (cells, grid) = if is_malformed_mark(line) {
            (line, Err(Damage::Marked))
        } else if open_quote {
            (line, Err(Damage::OpenQuote))
        } else {
            self.grid_in(line, self.puzzle)
        };
        let grid =
            grid.and_then(|it| if self.is_joined(line, it) { Err(Damage::Joined) } else { Ok(it) });
        if records.push_given(Record::between(&start, text).spelled_in(text, cells), grid) {
            records.answers.extend(self.answer.map(|slot| self.grid_in(line, slot).1?.grid()));
        }
        Ok(())
    }

    /// The grid in a slot, and the text that it starts at.
    fn grid_in<'a>(&self, line: &'a [u8], slot: Slot) -> (&'a [u8], Result<Given, Damage>) {
        let mut fields = self.splitter.split(line);
        let field = match slot {
            Slot::Spread { first, of } => {
                let cells = fields.clone().nth(first).unwrap_or(line);
                return (cells, spread_grid(fields, first, of, &self.order).map(Given::Grid));
            }
            Slot::Chosen(column) => fields.nth(column),
            Slot::Before { column, rival } => fields.clone().nth(rival).and(fields.nth(column)),
            Slot::After(column) => {
                fields.skip(column + 1).find(|field| resembles_grid(field) && !is_link(field))
            }
            Slot::Found(column) => self.find_field(line, column),
        };
        let field = field.unwrap_or_default();
        let is_prompt = self.is_prompt && slot == self.puzzle;
        let grid = if is_prompt { Datum::Text(field.into()).prompted() } else { read_given(field) };
        // In a record that is a field short, a full grid may be the answer.
        if slot == self.puzzle
            && matches!(slot, Slot::Found(1..) | Slot::Chosen(1..))
            && self.paired_width > 0
            && grid.and_then(Given::grid).is_ok_and(|grid| grid.is_full())
        {
            let (found, expected) =
                (self.splitter.split(line).count() as u32, self.paired_width as u32);
            if found < expected {
                return (field, Err(Damage::Fields { found, expected }));
            }
        }
        (field, grid)
    }

    /// The field at `column`, unless the record is ragged and has its grid elsewhere.
    fn find_field<'a>(&self, line: &'a [u8], column: usize) -> Option<&'a [u8]> {
        let mut fields = self.splitter.split(line);
        // With a field missing before it, the answer would slip into the puzzle's place.
        if let Some(earlier) =
            fields.by_ref().take(column).find(|field| leading_grid(field).is_some())
        {
            let solves = |field: &&[u8]| {
                let grids = leading_grid(earlier).zip(leading_grid(field));
                grids.is_some_and(|(full, grid)| {
                    full.is_full() && !grid.is_full() && full.extends(&grid)
                })
            };
            return self.splitter.split(line).nth(column).filter(solves).or(Some(earlier));
        }
        let field = fields.next()?;
        // Words before the grid vary in number. A full grid further on may be an answer, though.
        if self.delimiter == Delimiter::SPACE && !resembles_grid(field) {
            let later = fields.find(|field| resembles_grid(field));
            let is_answer = later.and_then(leading_grid).is_some_and(|grid| grid.is_full());
            return later.filter(|_| !is_answer).or(Some(field));
        }
        Some(field)
    }
}

impl Parser for LineParser {
    #[inline(always)]
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        if let Some(column) = self.plain_column()
            && self.step_plainly(column, text, records).is_some()
        {
            return Ok(());
        }
        self.step_by_fields(text, records)
    }

    #[inline(always)]
    fn skip(&mut self, text: &mut Text<'_>) -> Result<(), ParseError> {
        self.count(text, &mut Records::default()).map(drop)
    }

    #[inline(always)]
    fn count(&mut self, text: &mut Text<'_>, _: &mut Records) -> Result<u64, ParseError> {
        if self.skip_plainly(text).is_some() {
            return Ok(1);
        }
        let (start, (line, _)) = (*text, self.next_record(text)?);
        if self.is_skipped(line) {
            return Ok(0);
        }
        if let Some(found) = self.stray(line, start)? {
            *text = start;
            take_stray(&found, text, None, &mut Records::default())?;
        }
        Ok(1)
    }

    fn rush(&self, text: &mut Text<'_>, until: usize, pass: &mut Pass<'_>) {
        if self.plain_column() == Some(0) && self.answer.is_none() {
            take_alike(text, until, pass, self.delimiter.0, |line| {
                !self.may_be_joined_plainly(line)
            });
        }
    }

    fn members<'a>(&self, record: &'a [u8]) -> Option<Vec<Member<'a>>> {
        Some(members(self.splitter, self.named_width.max(self.width), record))
    }

    fn grid_spans(&self, record: &[u8]) -> [Spans; 2] {
        [Some(self.puzzle), self.answer].map(|slot| match slot {
            Some(Slot::Spread { first, .. }) => {
                cell_spans(self.splitter, first, &self.order, record)
            }
            Some(slot) => match self.grid_in(record, slot) {
                (field, Ok(_)) => vec![span_in(record, field)],
                _ => Spans::new(),
            },
            None => Spans::new(),
        })
    }

    fn is_stateless(&self) -> bool {
        true
    }

    fn skips_quickly(&self) -> bool {
        true
    }
}
