//! When a text goes to the scanner: if no layout fits, or the one that fits would misread it.

use super::preamble::Preamble;
use super::survey::{Content, Survey};
use super::wanted::position;
use crate::grid::CELLS;
use crate::io::parse::cells::may_be_lost_grid;
use crate::io::parse::damage::Damage;
use crate::io::parse::error::{ParseError, Refusal, Remedy};
use crate::io::parse::fields::Delimiter;
use crate::io::parse::format::{FieldNames, Format, Grammar};
use crate::io::parse::free_text::TextParser;
use crate::io::parse::line::parser::{GridCount, LineParser};
use crate::io::parse::options::{Answers, Column, Layout, Options};
use crate::io::parse::record::{Record, Records};
use crate::io::parse::remarks::{is_comment, is_empty, is_sentence};
use crate::io::parse::scan::{Found, Scanner, scan};
use crate::io::parse::text::Text;

const NO_LAYOUT: &str = "no layout fits it";
const CODE: &str = "its grids stand in source code";
const MANY: &str = "it has several puzzles on one line";
const UNREAD: &str = "the layout that fits best would leave a grid unread";
const LABELLED: &str = "its grids stand among labels or prose";

pub(super) fn format(top: Text<'_>, reason: &'static str) -> Format {
    let format = Format::new(Layout::Text, reason, Grammar::Text(TextParser::new(false)), top);
    Format { has_answers: true, field_names: FieldNames::of(Vec::new(), 1, Some(0)), ..format }
}

/// Recognises a line that has grids but is no row of any table.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, ParseError> {
    const MOST_COLUMNS: usize = 12;
    let line = text.peek_line()?.unwrap_or_default();
    let has_header = above.titles().len() > 0 && above.is_empty_table() && !above.is_code();
    let is_bare = line.len() <= CELLS && above.titles().len() == 0;
    let first = (options.may_scan() && !has_header && !is_bare).then(|| scan(line).next());
    let Some(first) = first.flatten() else { return Ok(None) };
    let before = &line[..first.span.start];
    let count = |marks: &[u8]| before.iter().filter(|byte| marks.contains(byte)).count();
    let is_argument = first.span.len() == CELLS
        && matches!(before, [.., b'"' | b'\''])
        && count(b"([{<") > count(b")]}>");
    let reason = match scan(line).nth(MOST_COLUMNS) {
        _ if is_argument || above.is_code() => Some(CODE),
        further => further.map(|_| MANY),
    };
    Ok(reason.map(|reason| format(above.top, reason)))
}

/// The format that fits, or else the scanner's.
pub(super) fn unless_grids_are_left(
    fit: Result<Format, ParseError>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Format, ParseError> {
    let mut fit = match fit {
        Err(ParseError::Refused(refusal))
            if refusal.remedy == Some(Remedy::ChooseLayout) && options.may_scan() =>
        {
            let found = next_found(above.top, usize::MAX, |found| found.given.is_ok())?;
            return found.map(|_| format(above.top, NO_LAYOUT)).ok_or(refusal.into());
        }
        // The column may be a label.
        Err(ParseError::Refused(refusal))
            if refusal.remedy == Some(Remedy::ChooseOtherColumn)
                && options.named_layout().is_none() =>
        {
            let names = [options.column.as_ref(), options.answers.column()];
            let is_named =
                |found: &Found| names.contains(&Some(&Column::Name(found.label.clone())));
            let found = next_found(above.top, above.top.at + 9 * CELLS, is_named)?;
            return found.map(|_| format(above.top, LABELLED)).ok_or(refusal.into());
        }
        fit => fit?,
    };
    if fit.layout == Layout::Text || options.holds_answers {
        return Ok(fit);
    }
    let start = Text { at: fit.preamble.len(), line: fit.preamble_lines, ..above.top };
    let is_in_title = |found: &Found| {
        let line = above.top.line_at(found.span.start);
        above.titles().any(|(title, _)| title.line == line && line < fit.title_lines)
    };
    let reason = match Scanner::for_records().all(above.top.up_to(start.at)).find(is_in_title) {
        Some(found)
            if !options.may_scan() || !matches!(fit.layout, Layout::Line | Layout::Json) =>
        {
            let refusal =
                Refusal::at(above.top.line_at(found.span.start), Damage::Outside.to_string());
            return Err(refusal.with(Remedy::ChooseLayout).into());
        }
        Some(_) => Some(UNREAD),
        None if options.may_scan() && !fit.is_empty => reason_to_scan(&mut fit, start, above)?,
        None => None,
    };
    Ok(reason.map_or(fit, |reason| format(above.top, reason)))
}

/// The first grid that is wanted, as far as the sniffer may look.
fn next_found(
    mut text: Text<'_>,
    until: usize,
    is_wanted: impl Fn(&Found) -> bool,
) -> Result<Option<Found>, ParseError> {
    let mut scanner = Scanner::for_records();
    loop {
        match scanner.next(&mut text, until) {
            Ok(Some(found)) if !is_wanted(&found) => {}
            Err(_) if !text.can_grow() => return Ok(None),
            found => return found,
        }
    }
}

/// Moves past the next record, and says whether it is a full grid.
fn next_record(fit: &Format, text: &mut Text<'_>) -> Result<Option<(Record, bool)>, ParseError> {
    let (mut parser, mut records) =
        (fit.parser(), Records { takes_marks: true, ..Records::default() });
    while records.all.is_empty() && !text.is_at_end() {
        parser.step(text, &mut records)?;
    }
    Ok(records.all.pop().map(|record| (record, records.grids.iter().any(|grid| grid.is_full()))))
}

/// Judges a layout by its first records. It waits for a second only if the first leaves doubt.
fn reason_to_scan(
    fit: &mut Format,
    start: Text<'_>,
    above: &Preamble<'_>,
) -> Result<Option<&'static str>, ParseError> {
    if fit.layout == Layout::Line && fit.columns.is_none() {
        let found = next_found(above.top, usize::MAX, |_| true)?;
        return Ok(found.filter(|found| found.given.is_ok()).map(|_| NO_LAYOUT));
    }
    let is_table = |parser: &LineParser| {
        let is_heading = |header: &[u8]| header.trim_ascii_end().ends_with(b":");
        parser.header.as_deref().is_some_and(|it| !is_heading(it))
            && parser.delimiter != Delimiter::SPACE
            && parser.delimiter.0 != b':'
    };
    let mut text = start;
    let first = match &fit.grammar {
        Grammar::Line(parser) if is_table(parser) => None,
        Grammar::Line(_) | Grammar::Block(_) => next_record(fit, &mut text)?,
        _ => None,
    };
    let Some((first, is_full)) = first else { return Ok(None) };
    if first.damage.is_some() {
        // The scanner takes other liberties than the layouts do, but not with a cell.
        let is_misfit = !matches!(
            first.damage,
            Some(Damage::LostDigit | Damage::MixedBlanks | Damage::OpenQuote)
        );
        let found = next_found(above.top, text.at, |_| true)?.filter(|it| it.span.start < text.at);
        return Ok(found.filter(|it| is_misfit && it.given.is_ok() && !it.is_full).map(|_| UNREAD));
    }
    let starts_with_puzzle = || {
        scan(&text.bytes[first.span()])
            .next()
            .is_some_and(|it| !it.is_full && it.span.len() >= CELLS)
    };
    match &mut fit.grammar {
        Grammar::Line(parser) if is_full && parser.header.is_none() && starts_with_puzzle() => {
            Ok(Some(UNREAD))
        }
        Grammar::Line(parser) => judge_lines(parser, &text.bytes[first.span()], text, above),
        _ if above.is_code() => {
            let next = next_record(fit, &mut text)?;
            Ok(next
                .filter(|(next, is_answer)| next.damage.is_some() || (*is_answer && !is_full))
                .map(|_| CODE))
        }
        _ => Ok(None),
    }
}

/// Judges lines by the `first`, and by what stands `below` it.
fn judge_lines(
    parser: &mut LineParser,
    first: &[u8],
    mut below: Text<'_>,
    above: &Preamble<'_>,
) -> Result<Option<&'static str>, ParseError> {
    let Some(own) = scan(first).next() else { return Ok(None) };
    let before = first[..own.span.start].trim_ascii_end();
    let label = before.iter().rfind(|byte| !b" :=>\"'`*".contains(byte));
    let is_labelled = label.is_some_and(|last| last.is_ascii_alphabetic() || *last == b')');
    let has_prose = above.titles().any(|(_, line)| is_sentence(line));
    let counted = GridCount::of(first, None);
    let has_several = parser.header.is_none()
        && (counted.puzzles > 1 || (counted.puzzles == 0 && counted.all > 1))
        && (counted.all > 2 || parser.answer.is_none());
    if !is_labelled && !has_prose && !has_several {
        return Ok(None);
    }
    let next = loop {
        match below.next_line()? {
            Some(line) if is_empty(line) || is_comment(line) => {}
            Some(line) => break line,
            None => {
                let is_other =
                    |found: Found| found.given != own.given && found.is_full == own.is_full;
                let is_pair = parser.delimiter.is_csv() && parser.width == 2 && counted.all == 2;
                return Ok((has_several && !is_pair && scan(first).any(is_other)).then_some(MANY));
            }
        }
    };
    let is_misread = match scan(next).next() {
        Some(found) => {
            let GridCount { puzzles, all } = GridCount::of(next, None);
            // Then the first line is two records.
            if has_several && all < counted.all {
                parser.grids = Some(GridCount { puzzles: puzzles.max(1), all: all.max(1) });
                parser.width = parser.width.min(parser.splitter.split(next).count());
            }
            (found.answers(&own) || own.solves(found.grid())) && found.label != own.label
        }
        None if is_labelled => !parser.delimiter.split(next).last().is_some_and(may_be_lost_grid),
        None => is_sentence(next),
    };
    Ok((is_misread && (is_labelled || has_prose)).then_some(LABELLED))
}

/// Whether the first grid is the solution of the second.
fn answer_leads(mut text: Text<'_>) -> Result<bool, ParseError> {
    let Some(first) = next_found(text, usize::MAX, |_| true)?.filter(|it| it.is_full) else {
        return Ok(false);
    };
    text.advance(first.span.end - text.at)?;
    Ok(next_found(text, usize::MAX, |_| true)?.is_some_and(|next| first.solves(next.grid())))
}

/// The grids of the first record are the columns of a text, and the words before them their names.
pub(super) fn choose_columns(
    format: &mut Format,
    mut text: Text<'_>,
    options: &Options,
) -> Result<(), ParseError> {
    let Grammar::Text(parser) = &mut format.grammar else { return Ok(()) };
    *parser = TextParser::new(answer_leads(text)?);
    if options.copies_nothing && options.answers == Answers::Ignore && options.column.is_none() {
        parser.is_eager = true;
        return Ok(());
    }
    let (mut reader, mut grids) = (parser.clone(), Vec::new());
    while grids.is_empty() && !text.is_at_end() {
        match reader.next_grids(&mut text) {
            Err(_) if !text.can_grow() => break,
            found => grids = found?,
        }
    }
    parser.labels = grids.iter().map(|found| found.label.clone()).collect();
    let is_named = grids.len() > 1 && !parser.labels.contains(&String::new());
    let names = if is_named { parser.labels.clone() } else { Vec::new() };
    format.field_names = FieldNames::of(names, grids.len().max(1), Some(0));
    let names = &format.field_names.all;
    let options = &options.as_far_as(|column| position(names, column).is_ok());
    parser.puzzle = options.column.as_ref().map_or(Ok(0), |column| position(names, column))?;
    let mut survey = Survey::new(options, parser.puzzle);
    names.iter().for_each(|name| survey.add_column(name.as_bytes()));
    survey.add_record(&Vec::from_iter(
        grids.iter().map(|it| it.grid().map_or(Content::Damaged, Content::from)),
    ));
    let mut choice = survey.choose();
    parser.puzzle = if options.holds_answers { choice.puzzle } else { parser.puzzle };
    choice.puzzle = parser.puzzle;
    parser.answer = match &options.answers {
        Answers::Ignore => None,
        Answers::In(column) => Some(position(names, column)?),
        _ => choice.answer.or(Some(choice.puzzle + 1)),
    };
    format.columns = Some(survey.describe(&choice, |column| column));
    Ok(())
}
