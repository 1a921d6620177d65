//! Where the records of a file of one puzzle a line have their puzzles and their answers.

use std::ops::Range;

use super::header::HeaderLine;
use super::sample::Sample;
use super::survey::{Content, Survey, prompt_column};
use crate::grid::CELLS;
use crate::io::parse::datum::Datum;
use crate::io::parse::error::{ParseError, Refusal, Remedy};
use crate::io::parse::fields::Delimiter;
use crate::io::parse::format::Columns;
use crate::io::parse::line::parser::{LineParser, Slot};
use crate::io::parse::options::{Answers, Column, Options};
use crate::io::parse::spelling::{ODD_BLANK, lone_number, read_cell, settle};
use crate::io::parse::text::Text;

/// Sets the parser's slots. `text` is at the sample.
pub(super) fn choose_slots(
    parser: &mut LineParser,
    sample: &Sample<'_>,
    names: &[&[u8]],
    commented: Option<HeaderLine<'_>>,
    text: Text<'_>,
    options: &Options,
) -> Result<Columns, ParseError> {
    let width = sample.fields.len().max(names.len());
    let resolve = |column: &Column| {
        column
            .position(names, width)
            .map_err(|cause| Refusal::at(text.line, cause).with(Remedy::ChooseOtherColumn))
    };
    let chosen = options.column.as_ref().map(resolve).transpose()?;
    let answer = options.answers.column().map(resolve).transpose()?;
    let columns = if let Some(found) = sample.column {
        let first: Vec<_> = sample.fields.iter().map(|field| Content::of_field(field)).collect();
        let field = |nth: usize| {
            let field = sample.fields.get(nth).map_or(Datum::Missing, |&it| Datum::Text(it.into()));
            (names.get(nth).copied().unwrap_or_default().into(), field)
        };
        let is_named = chosen.is_some() || !names.is_empty();
        let is_table = is_named && sample.delimiter.is_csv() && !options.holds_answers;
        let prompt = is_table.then(|| prompt_column(&first, chosen, field)).flatten();
        let mut survey = Survey::new(options, chosen.or(prompt).unwrap_or(found));
        survey.leads_with_prompt = prompt.is_some();
        names.iter().for_each(|name| survey.add_column(name));
        choose_fields(parser, survey, text, options)?
    } else {
        let ambiguous = |cause| Refusal::at(text.line, cause).with(Remedy::ChooseFirstCell);
        let commented =
            commented.map(|it| sample.delimiter.split(&it.line[1..]).collect::<Vec<_>>());
        let first = chosen
            .map_or_else(|| first_cell(sample, commented.as_deref().unwrap_or(names)), Ok)
            .map_err(ambiguous)?;
        choose_spreads(parser, sample, names, first, options)
    };
    parser.answer = match (answer, parser.puzzle) {
        _ if options.answers == Answers::Ignore => None,
        (Some(first), Slot::Spread { of, .. }) => Some(Slot::Spread { first, of }),
        (Some(column), _) => Some(Slot::Chosen(column)),
        (None, _) => parser.answer,
    };
    Ok(columns)
}

/// For grids that take one field each.
fn choose_fields(
    parser: &mut LineParser,
    mut survey: Survey,
    mut text: Text<'_>,
    options: &Options,
) -> Result<Columns, ParseError> {
    let (delimiter, splitter) = (parser.delimiter, parser.splitter);
    let prompt = survey.leads_with_prompt.then_some(survey.leading);
    let content = |(nth, field): (usize, &[u8])| match prompt == Some(nth) {
        true => Datum::Text(field.into()).prompted().into(),
        false => Content::of_field(field),
    };
    let contents = |line| splitter.split(line).enumerate().map(content).collect::<Vec<_>>();
    parser.puzzle = Slot::Found(survey.leading);
    survey.add_record(&contents(delimiter.next_record(&mut text)?.0));
    while survey.wants_more() && !text.is_at_end() {
        match parser.next_record(&mut text) {
            Ok((line, _)) if parser.is_skipped(line) => {}
            Ok((line, _)) => survey.add_record(&contents(line)),
            Err(stop) if text.can_grow() && survey.must_wait() => return Err(stop),
            Err(_) => break,
        }
    }
    let choice = survey.choose();
    let has_rivals = !choice.rivals.is_empty();
    parser.is_prompt = survey.is_prompt(choice.puzzle);
    let is_fixed = options.column.is_some()
        || parser.is_prompt
        || survey.has_answer_before(choice.puzzle)
        || (options.holds_answers && has_rivals);
    parser.puzzle = if is_fixed { Slot::Chosen(choice.puzzle) } else { Slot::Found(choice.puzzle) };
    if options.column.is_some() || options.holds_answers {
        parser.paired_width = 0;
    } else if choice.puzzle > survey.leading && delimiter.is_csv() {
        // The first record may be the one that is a field short.
        parser.paired_width = parser.width;
    }
    let is_ragged = delimiter == Delimiter::SPACE || options.answers == Answers::Next;
    parser.answer = Some(match (choice.answer, choice.rivals.first()) {
        (Some(column), Some(&rival)) if delimiter == Delimiter::SPACE && rival > column => {
            Slot::Before { column, rival }
        }
        (Some(column), _) if has_rivals || !is_ragged || column < choice.puzzle => {
            Slot::Chosen(column)
        }
        _ => Slot::After(choice.puzzle),
    });
    Ok(survey.describe(&choice, |column| column))
}

/// For grids that take 81 fields each, from `first` on.
fn choose_spreads(
    parser: &mut LineParser,
    sample: &Sample<'_>,
    names: &[&[u8]],
    first: usize,
    options: &Options,
) -> Columns {
    // A first record that is short of cells must not set the width.
    let of = if names.is_empty() { sample.fields.len() } else { names.len() }.max(first + CELLS);
    let position = |column: usize| first + column * CELLS;
    let content = |column: usize| {
        let fields = sample.fields.get(position(column)..position(column + 1))?;
        let cells: Option<Vec<u8>> = fields.iter().map(|field| read_cell(field)).collect();
        settle(cells?.try_into().ok()?).ok().map(Content::from)
    };
    let (mut survey, grids) = (Survey::new(options, 0), 0..(of - first) / CELLS);
    for column in grids.clone() {
        survey.add_column(names.get(position(column)).copied().unwrap_or_default());
    }
    survey.add_record(
        &grids.map(|column| content(column).unwrap_or(Content::Damaged)).collect::<Vec<_>>(),
    );
    parser.order = order_by_names(names, first);
    let choice = survey.choose();
    let slot = |column| Slot::Spread { first: position(column), of };
    parser.puzzle = Slot::Spread { first: position(choice.puzzle), of };
    parser.answer = Some(choice.answer.map_or(Slot::After(position(choice.puzzle)), slot));
    survey.describe(&choice, position)
}

/// The fields in the order of their names, if those number the cells out of order, as a table does
/// whose columns were sorted as text. Otherwise nothing.
fn order_by_names(names: &[&[u8]], first: usize) -> Vec<usize> {
    let cell = |name: &[u8]| {
        let numbers: Vec<u64> =
            name.split(|byte| !byte.is_ascii_digit()).filter_map(lone_number).collect();
        match numbers[..] {
            [cell] => Some(cell),
            [row, column] if name[0].eq_ignore_ascii_case(&b'r') => {
                row.checked_mul(9)?.checked_add(column)
            }
            _ => None,
        }
    };
    let mut order: Vec<usize> = (0..names.len()).collect();
    for grid in order.get_mut(first..).unwrap_or_default().chunks_exact_mut(CELLS) {
        grid.sort_by_key(|&field| cell(names[field]));
        let is_next = |pair: &[usize]| {
            cell(names[pair[0]]).zip(cell(names[pair[1]])).is_some_and(|(a, b)| b - a == 1)
        };
        if !grid.windows(2).all(is_next) {
            grid.sort_unstable();
        }
    }
    if order.is_sorted() { Vec::new() } else { order }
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
    let is_cell = |field: &[u8]| {
        read_cell(field)
            .is_some_and(|value| !writes_blanks || !(field.is_empty() || value == ODD_BLANK))
    };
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
            "{cells} fields in a row could be cells, so it is ambiguous which 81 are the grid"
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
