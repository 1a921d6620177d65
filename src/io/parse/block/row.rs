//! The symbols of one row of a nine-line grid.

use crate::io::parse::damage::Damage;
use crate::io::parse::fields::Delimiter;
use crate::io::parse::spelling::{ODD_BLANK, read_cell, symbol_value};

/// The most symbols that a row keeps: nine cells, a label, and the margins of a sheet.
const WIDEST: usize = 16;
/// Stands for an empty field of a sheet.
const EMPTY: char = ' ';
/// Stands for a field of several characters.
pub(crate) const LONG: char = '\0';
/// Stands for a blank that is a space in a drawing, or a mark such as `NA`.
pub(crate) const ODD: char = '\x01';

#[derive(Clone, Copy)]
pub(crate) struct Row {
    symbols: [char; WIDEST],
    /// How many symbols the line has, which may be more than are kept.
    pub width: usize,
    pub is_sheet: bool,
}

pub(crate) fn is_cell_symbol(symbol: char) -> bool {
    symbol == EMPTY || symbol == ODD || symbol_value(symbol).is_some()
}

impl Row {
    /// The symbol that stands for a field.
    pub fn symbol(field: &[u8]) -> char {
        match (field, read_cell(field)) {
            ([], _) => EMPTY,
            (&[symbol], _) => symbol.into(),
            (_, Some(ODD_BLANK)) => ODD,
            (_, Some(value)) => char::from(b'0' + value),
            (_, None) => LONG,
        }
    }

    pub fn of(symbols: impl Iterator<Item = char>, is_sheet: bool) -> Self {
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
    pub fn plain(line: &[u8]) -> Option<Self> {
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

    pub fn kept(&self) -> &[char] {
        &self.symbols[..self.width.min(WIDEST)]
    }

    /// Whether it is column labels such as `A` to `I`, or other text with no cell in it.
    pub fn is_words(&self) -> bool {
        let foreign = self.kept().iter().filter(|&&symbol| !is_cell_symbol(symbol));
        foreign.count() > 2
            && !self.kept().iter().any(char::is_ascii_digit)
            && self.kept().iter().any(|&symbol| symbol == LONG || symbol.is_alphabetic())
    }

    /// The symbol that fills the row, if it is one that also draws gaps between grids.
    pub fn filler(&self) -> Option<char> {
        let first = self.symbols[0];
        (matches!(first, EMPTY | ODD | '-' | '_' | '*')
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

    pub fn is_long_at(&self, column: usize) -> bool {
        self.kept().get(column) == Some(&LONG)
    }

    /// Reads the values of the nine cells from `first` on.
    pub fn read(&self, first: usize, cells: &mut [u8]) -> Result<(), Damage> {
        for (cell, &symbol) in cells.iter_mut().zip(&self.symbols[first..]) {
            *cell = match symbol {
                EMPTY => 0,
                LONG => return Err(Damage::Cell),
                ODD => ODD_BLANK,
                _ => symbol_value(symbol).ok_or(Damage::Character(symbol))?,
            };
        }
        Ok(())
    }
}

pub(crate) fn is_matrix_row(line: &[u8]) -> bool {
    let numbers = Delimiter::SPACE.split(line);
    numbers.clone().count() > 6
        && numbers.into_iter().all(|number| matches!(number, [b'0'..=b'9', ..]))
}
