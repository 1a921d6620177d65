//! Finding a text's layout.
//!
//! Detection reads no further than it must, and asks for more bytes rather than guess. So a pipe
//! is answered at once, and is still read exactly as a file would be.

use super::cells::leading_grid;
use super::damage::Damage;
use super::error::{ParseError, Refusal, Remedy};
use super::field_names::find_wanted;
use super::format::Format;
use super::options::{Layout, Options};
use super::preamble::{Preamble, all_fields};
use super::remarks::{is_comment, is_empty_row, is_fence, is_gap};
use super::spelling::{lone_number, owned_text};
use super::text::{BYTE_ORDER_MARK, Text};
use super::{block, json, line, numbered, pencil, refuse, replies, xml};

/// Looks at a text from its start.
type DocumentProbe = fn(Text<'_>, &Options) -> Result<Option<Format>, ParseError>;
/// Says whether a record starts at a line.
type LineProbe = fn(Text<'_>, &Preamble<'_>, &Options) -> Result<Option<Format>, ParseError>;

const DOCUMENTS: [(&[Layout], DocumentProbe); 2] =
    [(&[Layout::Json], json::probe), (&[Layout::Xml], xml::probe)];

const LINES: [(&[Layout], LineProbe); 4] = [
    (&[Layout::Pencil], pencil::probe),
    (&[Layout::Numbered], numbered::probe),
    (&[Layout::Line], line::probe),
    (&[Layout::Block, Layout::Matrix], block::probe),
];

/// How many lines other than comments may stand above the first record.
const TITLE_LIMIT: usize = 100;

/// Finds the layout of the input that `text` is the start of.
pub(crate) fn detect(text: Text<'_>, options: &Options) -> Result<Format, ParseError> {
    if let Some(cause) = refuse::by_signature(text.bytes) {
        return Err(Refusal::new(cause).into());
    }
    if options.extracts && options.holds_answers {
        return replies::detect(text, options);
    }
    let mut format = detect_leniently(text, &options.for_parser())?;
    find_wanted(&mut format, options)?;
    Ok(format)
}

fn detect_leniently(text: Text<'_>, options: &Options) -> Result<Format, ParseError> {
    match detect_strictly(text, options) {
        Err(ParseError::Refused(_)) if options.is_column_optional => {
            detect_strictly(text, &Options { column: None, ..options.clone() })
        }
        // A first answer may be any text, and so look like the start of a document.
        Err(ParseError::Refused(refusal)) if options.holds_answers && options.layout.is_none() => {
            match detect_strictly(text, &Options { layout: Some(Layout::Line), ..options.clone() })
            {
                Ok(format) if format.columns.is_none() => Err(refusal.into()),
                result => result,
            }
        }
        result => result,
    }
}

fn detect_strictly(mut text: Text<'_>, options: &Options) -> Result<Format, ParseError> {
    if text.bytes.starts_with(BYTE_ORDER_MARK) {
        text.at = BYTE_ORDER_MARK.len();
    }
    let first = Text::new(text.rest().trim_ascii_start(), text.complete);
    let is_below_comment = match first.rest() {
        // These may start a line that is longer than the limit.
        [b'<' | b'[' | b'{', ..] => false,
        _ => first.peek_line()?.is_some_and(is_comment),
    };
    let document = if is_below_comment { None } else { detect_document(text, options)? };
    let format = match document {
        Some(format) => format,
        None => detect_lines(text, options)?,
    };
    if options.column.is_some() && !format.has_answers {
        return Err(Refusal::new("only records of one line, and JSON, have columns")
            .with(Remedy::DropColumn)
            .into());
    }
    Ok(format)
}

fn allowed<P: Copy>(table: &[(&[Layout], P)], options: &Options) -> impl Iterator<Item = P> {
    let wanted = options.layout;
    table
        .iter()
        .filter(move |(layouts, _)| wanted.is_none_or(|wanted| layouts.contains(&wanted)))
        .map(|entry| entry.1)
}

fn detect_document(text: Text<'_>, options: &Options) -> Result<Option<Format>, ParseError> {
    allowed(&DOCUMENTS, options).find_map(|probe| probe(text, options).transpose()).transpose()
}

/// Whether a line below a title can only be the start of a JSON document.
fn opens_list(line: &[u8]) -> bool {
    matches!(line.trim_ascii_end(), b"[" | b"{" | [b'[', b'{', b'"', ..])
}

/// Looks for a document below comments or titles, or in a fence.
fn detect_later_document(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, ParseError> {
    let mut below = text;
    let line = below.next_line()?.unwrap_or_default().trim_ascii();
    // Rows that a program printed start as JSON does.
    let rows = if line.len() == 1 { Some(below) } else { line.starts_with(b"[[").then_some(text) };
    if let Some(rows) = rows.filter(|_| options.layout.is_none())
        && block::probe(rows, above, options)?.is_some()
    {
        return Ok(None);
    }
    match detect_document(text, options) {
        // A title may start as a document does.
        Err(ParseError::Refused(_))
            if options.layout.is_none()
                && (above.titles().len() > 0 || !(line.len() == 1 || line.contains(&b'"'))) =>
        {
            Ok(None)
        }
        result => result,
    }
}

fn detect_lines(mut text: Text<'_>, options: &Options) -> Result<Format, ParseError> {
    let (mut above, mut has_hidden_grid) = (Preamble::default(), false);
    let mut may_start_document = false;
    while above.titles().len() < TITLE_LIMIT {
        let start = text;
        let Some(line) = text.next_line()? else { break };
        if is_comment(line) || is_gap(line) {
            may_start_document |= is_fence(line) || (is_comment(line) && above.titles().len() == 0);
            let has_grid = all_fields(line).skip(1).any(|field| leading_grid(field).is_some());
            // `#1,` is an id, where `# ` starts a comment.
            let has_id = matches!(line, [b'#', next, ..] if next.is_ascii_digit());
            has_hidden_grid |= has_grid && (has_id || above.titles().len() > 0);
            if (has_grid || (above.titles().len() > 0 && line.contains(&b'"')))
                && options.layout.is_none_or(|layout| layout == Layout::Line)
                && let Some(format) = line::probe_comment(start, &above, options)?
            {
                return Ok(format);
            }
            continue;
        }
        if (std::mem::take(&mut may_start_document)
            || (above.titles().len() > 0 && opens_list(line)))
            && let Some(format) = detect_later_document(start, &above, options)?
        {
            return Ok(format);
        }
        if let Some(cause) = refuse::by_line(line, options.takes_marks)
            .filter(|_| !options.holds_answers || options.layout.is_none())
        {
            return Err(Refusal::at(start.line, cause).into());
        }
        for probe in allowed(&LINES, options) {
            if let Some(format) = probe(start, &above, options)? {
                return Ok(format);
            }
        }
        if !is_empty_row(line) {
            above.push(start, line);
        }
    }
    if has_hidden_grid && above.is_empty_table() {
        return Err(Refusal::new(
            "every row starts with `#`, which makes it a comment; remove that",
        )
        .into());
    }
    without_sound_record(text, &above, options)
}

/// Decides about a text in whose first lines no probe found a record.
fn without_sound_record(
    end: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Format, ParseError> {
    if let Some(lost) = above.first_lost_grid() {
        return Err(Refusal::at(lost.line, Damage::ScientificNotation.to_string()).into());
    }
    let first = above.titles().next();
    let forced = first
        .map(|(start, _)| start)
        .filter(|_| options.layout == Some(Layout::Line) || options.holds_answers);
    let damaged = above
        .first_damaged_record(false)
        .filter(|_| options.layout.is_none() && !above.is_list_of_numbers());
    let is_empty = damaged.is_none()
        && end.rest().is_empty()
        && above.titles().len() < TITLE_LIMIT
        && above.is_empty_table();
    match (damaged.or(forced), first) {
        (Some(start), _) if !is_empty => Ok(line::plain_lines(start, options)),
        (_, Some((start, line))) if !is_empty => {
            let quoted: String = owned_text(line).chars().take(40).collect();
            let cause = format!("found no 9x9 puzzle in text that starts {quoted:?}");
            Err(Refusal::at(start.line, cause).with(Remedy::ChooseLayout).into())
        }
        _ => Ok(match above.titles().next_back().filter(|(_, line)| lone_number(line).is_none()) {
            Some(header) => line::empty_table(header, end, options),
            None => line::plain_lines(end, options),
        }),
    }
}
