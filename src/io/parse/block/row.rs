//! One line of a nine-line grid: a row in any style, a ruled line, or a title.

use crate::grid::{cell_value, is_cell};
use crate::io::parse::cells::read_cell;
use crate::io::parse::text::{is_comment, is_malformed_mark, lone_number};
use crate::io::parse::{Damage, Delimiter};

/// The most symbols that a row keeps: nine cells, a label, and the margins of a sheet.
const WIDEST: usize = 16;
/// Stands for an empty field of a sheet.
const EMPTY: char = ' ';
/// Stands for a field of several characters.
const LONG: char = '\0';

#[derive(Clone, Copy)]
pub(in crate::io::parse) enum Line {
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

#[derive(Clone, Copy)]
pub(in crate::io::parse) struct Row {
    symbols: [char; WIDEST],
    /// How many symbols the line has, which may be more than are kept.
    pub width: usize,
    pub is_sheet: bool,
}

impl Line {
    pub fn of(line: &[u8]) -> Self {
        if let Some(row) = Row::plain(line) {
            return Self::Row(row);
        }
        if line.iter().all(|byte| b"+-| ".contains(byte)) && line.contains(&b'+') {
            return Self::Rule;
        }
        let line = without_brackets(line);
        match line.trim_ascii() {
            _ if is_gap(line) => Self::Empty,
            trimmed if is_comment(trimmed) => Self::Comment,
            trimmed if is_malformed_mark(trimmed) => Self::Marked,
            _ => Self::of_sheet(line)
                .unwrap_or_else(|| Self::of_drawing(&String::from_utf8_lossy(line))),
        }
    }

    fn of_sheet(line: &[u8]) -> Option<Self> {
        let count =
            |delimiter: &Delimiter| line.iter().filter(|&&byte| byte == delimiter.0).count();
        let delimiter =
            Delimiter::ALL.into_iter().find(|found| found.is_csv() && count(found) >= 5)?;
        Some(Self::of_fields(delimiter.split(line)))
    }

    fn of_fields<'a>(fields: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        let symbol = |field: &[u8]| match field {
            [] => EMPTY,
            [first, ..] if field.len() == 1 || read_cell(field).is_some() => char::from(*first),
            _ => LONG,
        };
        let row = Row::of(fields.clone().map(symbol), true);
        let mut filled = fields.filter(|field| !field.is_empty());
        let first = filled.next().unwrap_or_default();
        let is_alone = filled.next().is_none();
        let is_label = first.starts_with(b"r") || first.starts_with(b"R");
        if row.is_words()
            || (is_alone
                && symbol(first) == LONG
                && !(is_label && row.width > 9)
                && lone_number(first).is_none())
        {
            return Self::Title(title_number(&String::from_utf8_lossy(first)));
        }
        Self::Row(row)
    }

    fn of_drawing(line: &str) -> Self {
        let is_border =
            |found: char| "|!+=~:".contains(found) || ('\u{2500}'..='\u{257f}').contains(&found);
        let is_upright = |found: char| "|│┃║┊┆".contains(found);
        let symbols = line.chars().filter(|&found| !found.is_whitespace() && !is_border(found));
        let row = Row::of(
            symbols.clone().map(|found| if "·•".contains(found) { '.' } else { found }),
            false,
        );
        let line = line.trim();
        let has_corners = line.chars().any(|found| is_border(found) && !is_upright(found));
        let strokes = symbols.clone().filter(|&found| found == '-' || found == '_').count();
        let is_strokes = symbols.clone().all(|found| "-_*.'".contains(found));
        if line.chars().filter(|&found| is_upright(found)).count() >= 10
            && !has_corners
            && !line.contains("--")
        {
            // A border round every cell, so that a blank may be left empty.
            let inner: Vec<_> =
                line.split(is_upright).map(|field| field.trim().as_bytes()).collect();
            Self::of_fields(inner[1..inner.len() - 1].iter().copied())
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
            Self::Title(title_number(line))
        } else {
            Self::Row(row)
        }
    }
}

/// Whether a line is empty, and not an empty row of a sheet saved with tabs.
pub(in crate::io::parse) fn is_gap(line: &[u8]) -> bool {
    line.trim_ascii().is_empty() && line.iter().filter(|&&byte| byte == b'\t').count() < 8
}

/// The cells of a row as Python and NumPy print it: `[5, 3, 0, …],` or `[[5 3 0 …]`.
fn without_brackets(line: &[u8]) -> &[u8] {
    let mut parts =
        line.trim_ascii().split(|byte| b"[]".contains(byte)).filter(|part| !part.is_empty());
    match (line.trim_ascii().first(), parts.next()) {
        (Some(b'['), Some(cells)) if cells.len() >= 17 && parts.all(|part| part == b",") => cells,
        _ => line,
    }
}

fn is_cell_symbol(symbol: char) -> bool {
    symbol == EMPTY || u8::try_from(symbol).is_ok_and(is_cell)
}

/// Whether two different letters stand side by side. One letter over and over is an odd blank.
pub(in crate::io::parse) fn has_word(line: &str) -> bool {
    let is_letter = |found: char| found.is_alphabetic() && !found.eq_ignore_ascii_case(&'x');
    line.chars().zip(line.chars().skip(1)).any(|(a, b)| a != b && is_letter(a) && is_letter(b))
}

/// The number in a title such as `Grid 01` or `Puzzle #7:`.
fn title_number(title: &str) -> Option<u64> {
    let (word, rest) = title.split_at(title.find(|found: char| !found.is_alphabetic())?);
    let names_a_puzzle = ["grid", "puzzle", "sudoku", "board", "problem", "game", "no", ""]
        .contains(&&*word.to_lowercase());
    lone_number(rest.trim_matches([' ', '#', ':', '.', ')']).as_bytes()).filter(|_| names_a_puzzle)
}

impl Row {
    fn of(symbols: impl Iterator<Item = char>, is_sheet: bool) -> Self {
        let mut row = Self { symbols: [EMPTY; WIDEST], width: 0, is_sheet };
        for symbol in symbols {
            if let Some(kept) = row.symbols.get_mut(row.width) {
                *kept = symbol;
            }
            row.width += 1;
        }
        row
    }

    /// Nine digits and dots among spaces and a few bars: most rows, told without decoding them.
    fn plain(line: &[u8]) -> Option<Self> {
        let mut row = Self { symbols: [EMPTY; WIDEST], width: 0, is_sheet: false };
        let mut bars = 0;
        for &byte in line {
            match byte {
                b' ' => {}
                b'|' => bars += 1,
                b'0'..=b'9' | b'.' => {
                    *row.symbols.get_mut(row.width)? = byte.into();
                    row.width += 1;
                }
                _ => return None,
            }
        }
        (row.width == 9 && bars <= 4).then_some(row)
    }

    fn kept(&self) -> &[char] {
        &self.symbols[..self.width.min(WIDEST)]
    }

    /// Whether it is column labels such as `A` to `I`, or other text with no cell in it.
    fn is_words(&self) -> bool {
        let foreign = self.kept().iter().filter(|&&symbol| !is_cell_symbol(symbol));
        foreign.count() > 2
            && !self.kept().iter().any(char::is_ascii_digit)
            && self.kept().iter().any(|&symbol| symbol == LONG || symbol.is_alphabetic())
    }

    /// The symbol that fills the row, if it is one that also draws gaps between grids.
    pub fn filler(&self) -> Option<char> {
        let first = self.symbols[0];
        (matches!(first, EMPTY | '-' | '_' | '*')
            && self.kept().iter().all(|&symbol| symbol == first))
        .then_some(first)
    }

    /// The row's blanks, each as it is written.
    pub fn blanks(&self) -> impl Iterator<Item = char> + '_ {
        self.kept()
            .iter()
            .copied()
            .filter(|&symbol| is_cell_symbol(symbol) && !('1'..='9').contains(&symbol))
    }

    /// Whether it counts from 0 or 1, as column labels do, after any corner field.
    pub fn counts_columns(&self) -> bool {
        let filled =
            self.kept().iter().rposition(|&symbol| symbol != EMPTY).map_or(0, |last| last + 1);
        let Some(labels) = self.kept()[..filled].last_chunk::<9>().filter(|_| filled <= 10) else {
            return false;
        };
        ['0', '1'].into_iter().any(|first| labels.iter().copied().eq((first..).take(9)))
    }

    /// Whether its first symbol could label row `index`, counted from 0.
    pub fn has_label(&self, index: usize) -> bool {
        // Some programs skip I, which looks like 1.
        let labels = [b'0', b'1', b'A', b'a'].map(|first| char::from(first + index as u8));
        let first = self.symbols[0];
        self.width > 9 && (first == LONG || labels.contains(&first) || (index == 8 && first == 'J'))
    }

    pub fn is_empty_at(&self, column: usize) -> bool {
        self.kept().get(column) == Some(&EMPTY)
    }

    /// Reads the nine cells from `first` on.
    pub fn read(&self, first: usize, cells: &mut [u8]) -> Result<(), Damage> {
        for (cell, &symbol) in cells.iter_mut().zip(&self.symbols[first..]) {
            *cell = match symbol {
                EMPTY => 0,
                LONG => return Err(Damage::Cell),
                _ => u8::try_from(symbol)
                    .ok()
                    .and_then(cell_value)
                    .ok_or(Damage::Character(symbol))?,
            };
        }
        Ok(())
    }
}

pub(super) fn is_matrix_row(line: &[u8]) -> bool {
    let numbers = Delimiter::SPACE.split(line);
    numbers.clone().count() > 6
        && numbers.into_iter().all(|number| matches!(number, [b'0'..=b'9', ..]))
}
