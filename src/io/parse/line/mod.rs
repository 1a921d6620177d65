//! Detecting files of one puzzle a line: the delimiter, the header and the puzzle's field.

mod parser;

use std::ops::Range;

use self::parser::{LineParser, Slot};
use super::cells::{is_scientific, leading_grid, may_be_lost_grid, read_cell, resembles_grid};
use super::detect::{Answers, Column, Format, Header, Layout, Options};
use super::preamble::{Preamble, names_a_puzzle};
use super::text::{is_comment, lone_number};
use super::{DOUBTFUL_RECORDS, Delimiter, Refusal, Stop, Text};
use crate::grid::{CELLS, is_cell};

/// A line that holds a grid, split by the delimiter that fits it best.
struct Sample<'a> {
    delimiter: Delimiter,
    fields: Vec<&'a [u8]>,
    /// The first field that resembles a grid, or `None` if the cells have a field each.
    column: Option<usize>,
}

impl<'a> Sample<'a> {
    fn of(text: Text<'a>) -> Result<Option<Self>, Stop> {
        let line = text.peek_line()?.unwrap_or_default();
        let Some(first) = Self::of_line(line) else { return Ok(None) };
        let (record, _) = first.delimiter.next_record(&mut { text })?;
        Ok(Some(Self { fields: first.delimiter.split(record).collect(), ..first }))
    }

    fn of_line(line: &'a [u8]) -> Option<Self> {
        let splits = Delimiter::ALL.map(|delimiter| {
            let fields: Vec<_> = delimiter.split(line).collect();
            Self { delimiter, column: first_grid(&fields), fields }
        });
        let ranks =
            splits.iter().enumerate().filter_map(|(index, sample)| Some((sample.rank()?, index)));
        match ranks.min() {
            Some((_, index)) => splits.into_iter().nth(index),
            None => splits.into_iter().find(Self::is_spread),
        }
    }

    /// Smaller is better: the earliest grid, then the split that leaves it most alone.
    fn rank(&self) -> Option<(usize, bool, usize, bool)> {
        let field = self.fields[self.column?];
        // By its longest run of cells, since a wrong split can glue an id to its front.
        let cells = field.rsplit(|&byte| !is_cell(byte)).max_by_key(|run| run.len())?;
        let is_shared = field.iter().any(|byte| b",;:|\t".contains(byte));
        let is_absent = self.fields.len() == 1 && self.delimiter != Delimiter::SPACE;
        Some((cells.as_ptr().addr(), is_shared, field.len().abs_diff(CELLS), is_absent))
    }

    fn is_spread(&self) -> bool {
        let cells = self.fields.iter().filter(|field| read_cell(field).is_some());
        cells.clone().count() >= 60 && cells.into_iter().any(|field| !field.is_empty())
    }

    /// Whether the grid may be the answer to a puzzle that is missing from an earlier field.
    fn may_lack_its_puzzle(&self, names: &[&[u8]]) -> bool {
        let Some(column) = self.column else { return false };
        let is_suspect = self.fields[..column].iter().any(|field| may_be_lost_grid(field))
            || names.iter().take(column).any(|name| names_a_puzzle(name));
        is_suspect && leading_grid(self.fields[column]).is_some_and(|grid| grid.is_full())
    }
}

/// The first field that is a grid or was meant as one, if there is more than a lost grid.
fn first_grid(fields: &[&[u8]]) -> Option<usize> {
    // A quote that is left open should make a damaged record, not a title.
    let is_candidate = |field: &[u8]| resembles_grid(field.strip_prefix(b"\"").unwrap_or(field));
    fields.iter().find(|field| is_candidate(field) && !is_scientific(field))?;
    // Beside a sound puzzle, a shorter run of digits is an id.
    let has_puzzle =
        fields.iter().any(|field| leading_grid(field).is_some_and(|grid| !grid.is_full()));
    fields.iter().position(|field| {
        is_candidate(field) && (!has_puzzle || field.len() >= 60 || is_scientific(field))
    })
}

/// Recognises a line that holds a grid, sound or not.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, Stop> {
    let Some(mut sample) = Sample::of(text)? else { return Ok(None) };
    let (header, start) = find_header(&sample, above, text);
    let names: Vec<_> =
        header.map(|(_, line)| sample.delimiter.split(line).collect()).unwrap_or_default();
    if options.column.is_none() && sample.may_lack_its_puzzle(&names) {
        sample.column = earlier_column(text, &sample)?.or(sample.column);
    }
    let (puzzle, answer) =
        choose_slots(&sample, &names, options).map_err(|cause| Refusal::at(text.line, cause))?;
    let has_pairs = sample.fields.iter().filter(|field| leading_grid(field).is_some()).count() > 1;
    let parser = LineParser {
        delimiter: sample.delimiter,
        puzzle,
        answer,
        header: header.map(|(_, line)| line.into()),
        paired_width: if has_pairs && sample.delimiter.is_csv() { sample.fields.len() } else { 0 },
    };
    let delimiter =
        if sample.fields.len().max(names.len()) > 1 { sample.delimiter } else { Delimiter::COMMA };
    let header = Header { delimiter, names_end: header.map(|(end, _)| end), width: names.len() };
    Ok(Some(Format {
        header: Some(header),
        has_answers: true,
        ..Format::new(Layout::Line, parser, start)
    }))
}

/// Reads every line from `start` on as a plain puzzle: for a text with no sound record in sight.
pub(super) fn plain_lines(start: Text<'_>, options: &Options) -> Format {
    let answer = (options.answers != Answers::Ignore).then_some(Slot::After(0));
    let parser = LineParser {
        delimiter: Delimiter::SPACE,
        puzzle: Slot::Found(0),
        answer,
        header: None,
        paired_width: 0,
    };
    let header = Header { delimiter: Delimiter::COMMA, names_end: None, width: 0 };
    Format { header: Some(header), has_answers: true, ..Format::new(Layout::Line, parser, start) }
}

/// A column before the sample's in which one of the next records has a grid.
fn earlier_column(mut text: Text<'_>, sample: &Sample<'_>) -> Result<Option<usize>, Stop> {
    for _ in 0..DOUBTFUL_RECORDS {
        let (line, _) = sample.delimiter.next_record(&mut text)?;
        let column = sample.delimiter.split(line).position(|field| leading_grid(field).is_some());
        if column.is_some() && column < sample.column && !is_comment(line) {
            return Ok(column);
        }
    }
    Ok(None)
}

/// The header with the offset of its end, and where the records start: lines between the header
/// and the first sound record are damaged records.
fn find_header<'a>(
    sample: &Sample<'a>,
    above: &Preamble<'a>,
    record: Text<'a>,
) -> (Option<(usize, &'a [u8])>, Text<'a>) {
    let start = above.first_damaged_record(sample.column.is_none()).unwrap_or(record);
    let titles: Vec<_> = above.titles().filter(|(text, _)| text.at < start.at).collect();
    let width = sample.fields.len();
    let names = |line: &'a [u8]| sample.delimiter.split(line);
    let is_header = |&(_, line): &(Text<'_>, &'a [u8])| {
        let named =
            names(line).filter(|name| !name.is_empty() && lone_number(name).is_none()).count();
        let (count, filled) =
            (names(line).count(), names(line).filter(|name| !name.is_empty()).count());
        match width {
            _ if sample.column.is_none() => filled >= CELLS,
            1 => count == 1 && named == 1,
            _ if sample.delimiter == Delimiter::SPACE => count == width && named == width,
            _ => count > 1 && named == filled && (filled > 1 || titles.len() == 1),
        }
    };
    // A damaged record can look like a header too, but it does not name the puzzles.
    let is_sure =
        |title: &(Text<'_>, &'a [u8])| is_header(title) && names(title.1).any(names_a_puzzle);
    let Some(index) =
        titles.iter().rposition(is_sure).or_else(|| titles.iter().rposition(is_header))
    else {
        let has_id = |line| {
            names(line).next().and_then(lone_number).is_some() && names(line).count() == width
        };
        let numbered = titles
            .iter()
            .find(|(_, line)| width > 1 && has_id(line) && lone_number(sample.fields[0]).is_some());
        return (None, numbered.map_or(start, |&(text, _)| text));
    };
    let (text, line) = titles[index];
    let end = line.as_ptr().addr() - text.bytes.as_ptr().addr() + line.len();
    let is_data = |(_, line): &&(Text<'_>, &[u8])| {
        line.iter().any(u8::is_ascii_alphanumeric) && (width > 1 || lone_number(line).is_none())
    };
    (Some((end, line)), titles[index + 1..].iter().find(is_data).map_or(start, |&(text, _)| text))
}

fn choose_slots(
    sample: &Sample<'_>,
    names: &[&[u8]],
    options: &Options,
) -> Result<(Slot, Option<Slot>), String> {
    let width = if names.is_empty() { sample.fields.len() } else { names.len() };
    let resolve = |column: &Column| column.position(names, width.max(sample.fields.len()));
    let chosen = options.column.as_ref().map(resolve).transpose()?;
    let answer_column = options.answers.column().map(resolve).transpose()?;
    let (puzzle, answer) = if let Some(found) = sample.column {
        let puzzle = chosen.map_or(Slot::Found(found), Slot::Chosen);
        (puzzle, answer_column.map_or(Slot::After(chosen.unwrap_or(found)), Slot::Chosen))
    } else {
        let first = chosen.map_or_else(|| first_cell(sample, names), Ok)?;
        // A first record that is short of cells must not set the width.
        let of = width.max(first + CELLS);
        let answer = match answer_column {
            None if of < first + 2 * CELLS => Slot::After(first),
            column => Slot::Spread { first: column.unwrap_or(first + CELLS), of },
        };
        (Slot::Spread { first, of }, answer)
    };
    Ok((puzzle, (options.answers != Answers::Ignore).then_some(answer)))
}

/// The first of 81 fields that hold a cell each.
fn first_cell(sample: &Sample<'_>, names: &[&[u8]]) -> Result<usize, String> {
    // Cells are named alike, as `c0` to `c80` or `r1c1` to `r9c9`, and an id is not.
    let pattern = |name: &[u8]| {
        let letters: Vec<u8> = name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
        (letters, name.iter().any(u8::is_ascii_digit))
    };
    let named = runs(names, |a, b| pattern(a) == pattern(b)).find(|run| run.len() % CELLS == 0);
    if let Some(run) = named {
        return Ok(run.start);
    }
    // Where blanks are written out, an empty field is no cell.
    let writes_blanks = sample
        .fields
        .iter()
        .filter(|field| !field.is_empty() && read_cell(field) == Some(0))
        .count()
        > 1;
    let is_cell = |field: &[u8]| read_cell(field).is_some() && !(writes_blanks && field.is_empty());
    let longest = runs(&sample.fields, |a, b| is_cell(a) && is_cell(b))
        .max_by_key(Range::len)
        .unwrap_or_default();
    match longest.len() {
        ..CELLS => Ok(sample
            .fields
            .iter()
            .position(|field| is_cell(field))
            .unwrap_or(0)
            .min(sample.fields.len().saturating_sub(CELLS))),
        cells if cells % CELLS == 0 => Ok(longest.start),
        cells => Err(format!(
            "{cells} fields in a row could be cells, so it is ambiguous which 81 are the grid; give the first with --column N"
        )),
    }
}

/// The ranges of neighbouring fields that belong together.
fn runs<'a>(
    fields: &'a [&'a [u8]],
    together: impl Fn(&[u8], &[u8]) -> bool + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    fields.chunk_by(move |a, b| together(a, b)).scan(0, |start, run| {
        *start += run.len();
        Some(*start - run.len()..*start)
    })
}
