//! Lines that hold no record, in any layout: gaps, comments, fences and totals.

use memchr::memmem;

use super::cells::{has_long_run, is_remnant, leading_grid};
use super::error::ParseError;
use super::names::{names_grids, words};
use super::scan::scan;
use super::spelling::{is_spreadsheet_error, read_cell};
use super::text::Text;
use crate::grid::{CELLS, is_cell};

pub(super) fn is_empty(line: &[u8]) -> bool {
    line.trim_ascii().is_empty()
}

/// Whether a line is empty, and not an empty row of a sheet saved with tabs.
pub(super) fn is_gap(line: &[u8]) -> bool {
    is_empty(line) && line.iter().filter(|&&byte| byte == b'\t').count() < 8
}

/// Whether a line is empty, or an empty row of a spreadsheet.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte))
}

/// Whether a line is a comment or a fence, whatever its file's delimiter.
#[inline]
pub(super) fn is_comment(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [b'#', ..] => !is_spreadsheet_error(line),
        [b'`' | b'~', ..] => is_fence(line),
        text @ [b';', ..] => is_semicolon_comment(text) && !could_be_fields(text),
        [b'/', b'/', rest @ ..] | [b'%', rest @ ..] => !is_damaged_grid(rest),
        [b'/', b'*', rest @ ..] => !is_damaged_grid(rest) && !has_grid_after(b"*/", rest),
        [b'<', b'!', b'-', b'-', rest @ ..] => {
            !is_damaged_grid(rest) && !has_grid_after(b"-->", rest)
        }
        text @ [b'-' | b'|' | b'+' | b':', ..] if is_wide_ruler(text) => true,
        [b'-', b'-', b' ', a, b, ..] => {
            a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && a != b
        }
        _ => false,
    }
}

/// Whether a comment is closed on its line, with anything of a grid behind it.
fn has_grid_after(closer: &[u8], text: &[u8]) -> bool {
    let after = memmem::find(text, closer).map(|at| &text[at + closer.len()..]);
    after.is_some_and(|after| after.split(|byte| b" \t,;\"'".contains(byte)).any(is_remnant))
}

/// Whether a line rules off the header of a table, under a column as wide as a grid. Dashes with
/// nothing else could be an empty grid.
pub(super) fn is_wide_ruler(line: &[u8]) -> bool {
    let line = line.trim_ascii_end();
    line.len() > CELLS + 1
        && line.iter().all(|byte| b"-|+: ".contains(byte))
        && line.iter().any(|&byte| byte != b'-')
}

/// Whether a line is a comment in a file whose fields no semicolon parts.
pub(super) fn is_semicolon_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().strip_prefix(b";").is_some_and(|rest| !is_damaged_grid(rest))
}

/// Whether a line that starts with a semicolon could be a row whose first field is empty.
fn could_be_fields(line: &[u8]) -> bool {
    let fields = || line.split(|&byte| byte == b';').map(<[u8]>::trim_ascii);
    let filled = fields().filter(|field| !field.is_empty()).count();
    let is_spaced = line.get(1) == Some(&b' ') || line.starts_with(b";; ");
    (fields().count() > 5 && (filled > 0 || fields().count() < 20))
        || fields().any(|field| is_remnant(field) || (!is_spaced && names_grids(field)))
        || (!is_spaced && (filled > 1 || line.get(1).is_some_and(|next| b"\"0".contains(next))))
}

/// Whether what follows a comment's mark has what is left of a grid. A sound one is commented out.
fn is_damaged_grid(text: &[u8]) -> bool {
    let mut words = text.split(|byte| b" \t,;".contains(byte));
    let starts_with_remnant = words.clone().next().is_some_and(is_remnant);
    (starts_with_remnant || has_long_run(text))
        && leading_grid(text.trim_ascii()).is_none()
        && !words.any(|word| leading_grid(word).is_some())
}

/// Whether a line opens or closes a block of code in Markdown.
pub(super) fn is_fence(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let Some(&mark @ (b'`' | b'~')) = line.first() else { return false };
    let language = &line[line.iter().take_while(|&&byte| byte == mark).count()..];
    line.starts_with(&[mark; 3]) && language.len() < 40 && !is_remnant(language.trim_ascii())
}

/// How far a remark may run on past its first line.
const REMARK_LIMIT: usize = 1000;

/// Moves past the further lines of the remark that `line` starts: the rest of a `/*` comment, or
/// the sentences below a fence. It ends above any line that could be left of a grid.
#[inline]
pub(super) fn finish_remark(line: &[u8], text: &mut Text<'_>) -> Result<(), ParseError> {
    let is_closed = |line: &[u8]| line.trim_ascii_end().ends_with(b"*/");
    let is_open_comment = line.starts_with(b"/*") && memmem::find(line, b"*/").is_none();
    if !(is_open_comment || line.starts_with(b"```"))
        || line.len() > REMARK_LIMIT
        || !is_comment(line)
    {
        return Ok(());
    }
    let (limit, mut ahead) = (text.at + REMARK_LIMIT, *text);
    while let Some(line) = ahead.next_line()?.filter(|_| ahead.at <= limit) {
        let is_sentence =
            words(line).len() > 1 && line.contains(&b' ') && line[0].is_ascii_alphabetic();
        if has_remnant(line) || is_malformed_mark(line) {
            break;
        } else if is_open_comment && is_closed(line) {
            *text = ahead;
            break;
        } else if !is_open_comment && is_sentence {
            *text = ahead;
        } else if !is_open_comment && !is_empty(line) {
            break;
        }
    }
    Ok(())
}

/// Whether a line is labelled as a sum or a count of the records: `Total,,324`, `(10 rows)`.
/// The caller must see to it that it holds nothing of a grid.
#[inline]
pub(super) fn is_labelled_total(line: &[u8]) -> bool {
    const LABELS: [&str; 16] = [
        "total", "totals", "subtotal", "grand", "sum", "average", "avg", "mean", "median", "count",
        "overall", "summary", "summe", "gesamt", "totale", "totaal",
    ];
    const COUNTED: [&str; 6] = ["puzzle", "sudoku", "grid", "row", "record", "line"];
    let start = line.iter().take(CLOSE).position(u8::is_ascii_alphanumeric).unwrap_or(0);
    let (before, text) = line.split_at(start);
    let digits = text.iter().take(8).take_while(|byte| byte.is_ascii_digit()).count();
    let label = match text[digits..] {
        [b' ', ..] if digits > 0 && line.len() < 60 => &text[digits + 1..],
        [first, ..] if digits == 0 && first.is_ascii_alphabetic() => text,
        _ => return false,
    };
    let length =
        label.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
    let is = |known: &&str| known.as_bytes().eq_ignore_ascii_case(&label[..length]);
    let is_counted = || {
        let word = words(&label[..length]).concat();
        COUNTED.contains(&word.strip_suffix('s').unwrap_or(&word))
    };
    !before.contains(&b'.') && if digits == 0 { LABELS.iter().any(is) } else { is_counted() }
}

/// Whether a line's label is also a level of difficulty, and no figure shows it to be a total.
pub(super) fn is_bare_level(line: &[u8]) -> bool {
    !line.iter().any(u8::is_ascii_digit)
        && words(line)
            .first()
            .is_some_and(|label| ["average", "mean", "median"].contains(&&**label))
}

/// How far into a line a label may start, after empty fields, quotes or brackets.
const CLOSE: usize = 8;

fn parts(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" \t,;:|\"".contains(byte))
}

fn has_remnant(line: &[u8]) -> bool {
    parts(line).any(is_remnant) || scan(line).next().is_some()
}

/// Whether no part of a line could be left of a grid or a row.
fn is_only_words(line: &[u8]) -> bool {
    let is_one = |part: &&[u8]| part.len() == 1 || (!part.is_empty() && read_cell(part).is_some());
    parts(line).filter(is_one).count() < 8 && !has_remnant(line)
}

pub(super) fn is_total(line: &[u8]) -> bool {
    is_labelled_total(line) && is_only_words(line)
}

/// Whether a line is a sentence or a heading. A word or two may stand for a puzzle that is missing.
pub(super) fn is_sentence(line: &[u8]) -> bool {
    let is_word = |part: &&[u8]| part.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 1;
    let words = line.split(|&byte| byte == b' ').filter(is_word).take(3).count();
    words > if line.trim_ascii_end().ends_with(b":") { 0 } else { 2 }
        && is_only_words(line)
        && !has_long_run(line)
        && !starts_with_cells(line)
        && !is_malformed_mark(line)
}

/// Whether a line starts with more cells than a date and a time have.
#[inline]
pub(super) fn starts_with_cells(line: &[u8]) -> bool {
    line.first_chunk::<32>()
        .is_some_and(|start| start.iter().fold(true, |all, &it| all & is_cell(it)))
}

/// Whether this is the line that ninefold writes in place of a record that it could not read.
pub(super) fn is_malformed_mark(line: &[u8]) -> bool {
    line.strip_prefix(b"\"").unwrap_or(line).starts_with(b"malformed #")
}
