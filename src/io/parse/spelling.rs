//! How a cell may be written: as one character, or as a field of its own.

use super::damage::Damage;
use crate::grid::{CELLS, Grid, cell_value, is_cell};

/// The value of a blank that could also mark a lost cell: `?`, `NA`, `-1`, a space in a drawing.
/// It counts as a blank only in a grid that has others like it, and none of the usual kind.
pub(super) const ODD_BLANK: u8 = 10;

/// What programs write for a missing value.
const MISSING: [&str; 10] =
    ["na", "n/a", "<na>", "nan", "null", "none", "nil", "\\n", "missing", "?"];

/// The grid of these values.
pub(crate) fn settle(cells: [u8; CELLS]) -> Result<Grid, Damage> {
    match cells.iter().filter(|&&cell| cell == ODD_BLANK).count() {
        0 => Ok(Grid(cells)),
        _ if cells.contains(&0) => Err(Damage::MixedBlanks),
        1 => Err(Damage::LostDigit),
        _ => Ok(Grid(cells.map(|cell| if cell == ODD_BLANK { 0 } else { cell }))),
    }
}

/// The ASCII character that one of any script stands for, or else the character itself.
#[inline]
pub(super) fn plain(symbol: char) -> char {
    match symbol {
        '\0'..='\x7f' => symbol,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(symbol) - 0xfee0) as u8),
        '·' | '•' | '∙' | '⋅' | '・' | '･' | '。' | '․' | '‧' => '.',
        '\u{2010}'..='\u{2015}' | '−' | '﹘' | '﹣' | 'ー' | '⸺' | '⸻' | '⎯' | '‾' | '¯' => {
            '-'
        }
        '×' => 'x',
        '□' | '☐' | '▢' | '◻' | '⬜' | '■' | '○' | '◯' | '〇' | '◦' | '●' | '∅' | '␣' => {
            '?'
        }
        '¦' | '∣' | '‖' => '|',
        '“' | '”' | '‘' | '’' => '\'',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    }
}

/// A copy of `text` in which every character is [`plain`], and an ellipsis is its dots.
pub(super) fn plain_text(text: &[u8]) -> String {
    let text = owned_text(text);
    if text.is_ascii() {
        return text;
    }
    let mut plain_text = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '…' | '⋯' => plain_text.push_str("..."),
            '‥' => plain_text.push_str(".."),
            _ => plain_text.push(plain(symbol)),
        }
    }
    plain_text
}

/// Input as a string. It is copied before it is validated, since a mapped file may change.
pub(super) fn owned_text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec())
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

pub(super) fn first_character(text: &[u8]) -> char {
    let copy: [u8; 4] = std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
    let first = copy.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    first.unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The grid of 81 digits and spaces. Any other such text, like a row of pencil marks, repeats a digit.
pub(super) fn spaced_grid(field: &[u8]) -> Option<Grid> {
    let cells: &[u8; CELLS] = field.try_into().ok().filter(|_| field.contains(&b' '))?;
    let value = |byte: u8| if byte == b' ' { ODD_BLANK } else { byte.wrapping_sub(b'0') };
    let cells = cells.map(value);
    let is_plain =
        cells.iter().zip(field).all(|(cell, &byte)| byte == b' ' || (1..=9).contains(cell));
    is_plain
        .then(|| settle(cells).ok())?
        .filter(|it| it.clues() > 0 && it.duplicates().next().is_none())
}

/// A field without the spaces round it, unless those are blanks.
#[inline]
pub(crate) fn trim_field(field: &[u8]) -> &[u8] {
    let trimmed = field.trim_ascii();
    if trimmed.len() < field.len() && spaced_grid(field).is_some() { field } else { trimmed }
}

/// The value of a [`plain`] character.
pub(super) fn symbol_value(symbol: char) -> Option<u8> {
    if symbol == '?' { Some(ODD_BLANK) } else { cell_value(symbol.try_into().ok()?) }
}

/// The value of a field that holds one cell: nothing, a character, a mark for a missing value, or
/// a number such as `5.0` or `5e+00`.
#[inline]
pub(crate) fn read_cell(field: &[u8]) -> Option<u8> {
    match *field {
        [] => Some(0),
        [symbol] => symbol_value(symbol.into()),
        [digit @ b'0'..=b'9', b'.', b'0'] => cell_value(digit),
        _ if field.len() > 30 => None,
        _ => read_long_cell(field),
    }
}

fn read_long_cell(field: &[u8]) -> Option<u8> {
    if is_missing_mark(field) {
        return Some(ODD_BLANK);
    }
    let text = plain_text(field);
    match text.trim().as_bytes() {
        short @ ([] | [_]) => read_cell(short),
        b"-1" => Some(ODD_BLANK),
        [b'0'..=b'9', b'.' | b',' | b'e' | b'E', ..] | [b'-', b'1', b'.' | b',' | b'e', ..] => {
            let number: f64 = text.trim().replace(',', ".").parse().ok()?;
            number_value(number)
        }
        _ => None,
    }
}

pub(crate) fn number_value(number: f64) -> Option<u8> {
    if number == -1.0 { Some(ODD_BLANK) } else { (0..=9).find(|&digit| number == f64::from(digit)) }
}

pub(super) fn is_missing_mark(field: &[u8]) -> bool {
    MISSING.iter().any(|mark| mark.as_bytes().eq_ignore_ascii_case(field))
}

/// Whether a text starts with what a spreadsheet writes in a cell whose formula failed.
pub(super) fn is_spreadsheet_error(text: &[u8]) -> bool {
    const ERRORS: [&[u8]; 6] = [b"#N/A", b"#VALUE!", b"#REF!", b"#NUM!", b"#NAME?", b"#DIV/0!"];
    ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether a text is cells and nothing else, and not just strokes that draw a line.
pub(super) fn is_run_of_cells(text: &[u8]) -> bool {
    text.iter().all(|&byte| is_cell(byte)) && !text.iter().all(|byte| b"-_*".contains(byte))
}

/// Whether two different letters stand side by side. One letter over and over is an odd blank.
pub(super) fn has_word(line: &str) -> bool {
    let is_letter = |found: char| found.is_alphabetic() && !found.eq_ignore_ascii_case(&'x');
    line.chars().zip(line.chars().skip(1)).any(|(a, b)| a != b && is_letter(a) && is_letter(b))
}

/// The number that stands alone on a line.
pub(super) fn lone_number(line: &[u8]) -> Option<u64> {
    let digits = line.trim_ascii();
    let append = |number: u64, &byte: &u8| {
        number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}

/// Whether a line only draws a border, and has a character that no row of blanks could have.
pub(super) fn is_rule(line: &str) -> bool {
    let is_corner = |found: char| matches!(found, '+' | '=' | '─' | '━' | '═');
    let is_stroke = |found: char| {
        is_corner(found) || matches!(found, '-' | '|' | ' ' | '\u{2500}'..='\u{257f}')
    };
    line.len() > 2 && line.contains(is_corner) && line.chars().all(is_stroke)
}
