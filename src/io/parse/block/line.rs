//! What a line among nine-line grids is: a row in any style, a ruled line, or a title.

use super::row::{LONG, Row, is_cell_symbol};
use super::styles::{by_position, by_words, is_upright, without_syntax};
use crate::grid::CELLS;
use crate::io::parse::fields::Delimiter;
use crate::io::parse::remarks::{is_comment, is_gap, is_malformed_mark, is_total};
use crate::io::parse::scan::scan;
use crate::io::parse::spelling::{has_word, lone_number, owned_text, plain_text, read_cell};

#[derive(Clone, Copy)]
pub(crate) enum Line {
    Empty,
    /// Draws a border, and holds no cell.
    Rule,
    Comment,
    /// Words, with the puzzle's number if they give one.
    Title(Option<u64>),
    /// Stands for a record that an earlier run could not read.
    Marked,
    Row(Row),
}

impl Line {
    pub fn of(line: &[u8]) -> Self {
        if let Some(row) = Row::plain(line) {
            return Self::Row(row);
        }
        if line.iter().all(|byte| b"+-| ".contains(byte)) && line.contains(&b'+') {
            return Self::Rule;
        }
        let line = without_syntax(line);
        match line.trim_ascii() {
            _ if is_gap(line) => Self::Empty,
            trimmed if is_comment(trimmed) => Self::Comment,
            trimmed if is_malformed_mark(trimmed) => Self::Marked,
            trimmed if is_total(trimmed) => Self::Title(None),
            // A rating.
            [b'1'..=b'9', b'.', b'0'..=b'9'] | [b'1', b'0'..=b'2', b'.', b'0'..=b'9'] => {
                Self::Title(None)
            }
            b"[" | b"]" | b"]," | b"{" | b"}" | b"}," | b"};" => Self::Title(None),
            _ => Self::of_sheet(line).unwrap_or_else(|| Self::of_drawing(&plain_text(line))),
        }
    }

    /// As [`Line::of`] for a line that may be a grid's last row, which a rating may follow.
    pub fn below(above: &Row, line: &[u8]) -> Self {
        let whole = Self::of(line);
        if matches!(whole, Self::Row(row) if row.width == above.width)
            || matches!(whole, Self::Empty | Self::Rule | Self::Comment)
        {
            return whole;
        }
        let cuts = (9..line.len().min(200))
            .filter(|&at| b" \t,;".contains(&line[at]) && is_note(&line[at + 1..]));
        let mut starts = cuts.map(|at| Self::of(&line[..at]));
        starts
            .find(|start| matches!(start, Self::Row(row) if row.width == above.width && row.filler().is_none()))
            .unwrap_or(whole)
    }

    fn of_sheet(line: &[u8]) -> Option<Self> {
        let count =
            |delimiter: &Delimiter| line.iter().filter(|&&byte| byte == delimiter.0).count();
        // A comma may be a decimal one, so it comes last.
        let delimiter = [Delimiter::TAB, Delimiter::SEMICOLON, Delimiter::COMMA]
            .into_iter()
            .find(|found| count(found) >= 5)?;
        Some(Self::of_fields(delimiter.split(line)))
    }

    fn of_fields<'a>(fields: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let row = Row::of(fields.clone().map(Row::symbol), true);
        let mut filled = fields.filter(|field| !field.is_empty());
        let first = filled.next().unwrap_or_default();
        let is_alone = filled.next().is_none();
        let is_label = first.starts_with(b"r") || first.starts_with(b"R");
        if row.is_words()
            || (is_alone
                && Row::symbol(first) == LONG
                && !(is_label && row.width > 9)
                && lone_number(first).is_none())
        {
            return Self::Title(title_number(&owned_text(first)));
        }
        Self::Row(row)
    }

    fn of_drawing(line: &str) -> Self {
        if let Some(row) = without_comment(line).map(Self::of_drawing).filter(Self::is_whole_row) {
            return row;
        }
        let symbols = line.chars().filter(|&found| !found.is_whitespace() && !is_border(found));
        let row = Row::of(symbols.clone(), false);
        let has_corners = line.chars().any(|found| is_border(found) && !is_upright(found));
        let uprights = line.chars().filter(|&found| is_upright(found)).count();
        if uprights >= 10 && !has_corners && !line.contains("--") {
            // A border round every cell, so that a blank may be left empty.
            let inner: Vec<_> =
                line.split(is_upright).map(|field| field.trim().as_bytes()).collect();
            return Self::of_fields(inner[1..inner.len() - 1].iter().copied());
        }
        let other = match row.width {
            9 => None,
            ..=8 => by_position(line),
            _ => by_words(line),
        };
        let strokes = symbols.clone().filter(|&found| found == '-' || found == '_').count();
        let is_strokes = symbols.clone().all(|found| "-_*.'".contains(found));
        if let Some(row) = other {
            Self::Row(row)
        } else if is_strokes
            && (row.width == 0
                || has_corners
                || (row.width != 9 && (strokes > 0 || row.width > 10)))
        {
            Self::Rule
        } else if has_word(line)
            || row.is_words()
            || (row.width < 5 && !row.kept().iter().all(|&found| is_cell_symbol(found)))
        {
            Self::Title(title_number(line.trim()))
        } else if is_annotated_rule(line) {
            Self::Rule
        } else {
            Self::Row(row)
        }
    }

    fn is_whole_row(&self) -> bool {
        matches!(self, Self::Row(row) if row.width == 9 && row.filler().is_none())
    }
}

fn is_border(found: char) -> bool {
    matches!(found, '|' | '!' | '+' | '=' | '~' | ':' | '\u{2500}'..='\u{257f}')
}

fn without_comment(line: &str) -> Option<&str> {
    let end = [" #", " //", " ;"].into_iter().filter_map(|mark| line.find(mark)).min()?;
    Some(&line[..end])
}

/// Whether a text is words or a rating, and neither further cells nor long enough to hide a grid.
fn is_note(text: &[u8]) -> bool {
    if text.len() >= CELLS
        && !text.trim_ascii_start().starts_with(b"#")
        && scan(text).next().is_some()
    {
        return false;
    }
    let text = plain_text(text.trim_ascii());
    let first = text.split([' ', '/', ',']).next().unwrap_or_default();
    let is_rating = first.len() > 1
        && first.starts_with(|found| matches!(found, '1'..='9'))
        && !first.ends_with('.')
        && first.parse::<f32>().is_ok();
    let is_label = has_word(first) && read_cell(first.as_bytes()).is_none();
    is_rating
        || is_label
        || first.starts_with(['(', '[', '#'])
        || (first.len() > 2 && first.contains('='))
}

/// Whether a line is a border with a rating after it.
fn is_annotated_rule(line: &str) -> bool {
    line.trim().split_once(' ').is_some_and(|(rule, note)| {
        rule.len() > 12
            && rule.chars().all(|found| is_border(found) || "-*".contains(found))
            && is_note(note.as_bytes())
    })
}

/// The number in a title such as `Grid 01` or `Puzzle #7:`.
fn title_number(title: &str) -> Option<u64> {
    let (word, rest) = title.split_at(title.find(|found: char| !found.is_alphabetic())?);
    let names_a_puzzle = ["grid", "puzzle", "sudoku", "board", "problem", "game", "no", ""]
        .contains(&&*word.to_lowercase());
    lone_number(rest.trim_matches([' ', '#', ':', '.', ')']).as_bytes()).filter(|_| names_a_puzzle)
}
