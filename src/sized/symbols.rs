//! Reading a grid of any size: its text as symbols, the alphabet that those are in, and their digits.

use std::borrow::Cow;
use std::str::FromStr;

use super::alphabet::{Alphabet, BLANKS, NUMBER};
use super::grid::SizedGrid;
use super::shape::Shape;

const ROW_ENDS: &[u8] = b"\n/;])}";

/// Why a text is no grid of any size that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSizedError {
    /// No size has so many cells.
    #[error("grid has {0} cells, expected 16, 36, 64, 81, 144 or 256")]
    NoSize(u16),
    /// It has so many cells, which are not those of this shape.
    #[error("grid has {0} cells, expected {cells}", cells = .1.cells())]
    Length(u16, Shape),
    /// Its rows differ in length.
    #[error("the rows of the grid differ in length")]
    Ragged,
    /// This cell, from 0, is neither a digit of this shape nor a blank.
    #[error("row {row}, column {column} is not a digit or a blank in a grid of {1}", row = .1.place_of((*.0).into()).0, column = .1.place_of((*.0).into()).1)]
    Cell(u8, Shape),
    /// It has both zeros and other blanks, so the zeros may be digits.
    #[error("blanks are written in two ways, so 0 may be a digit")]
    MixedBlanks,
    /// It could be in either of two alphabets.
    #[error("it is unclear whether the digits start at 1 or at 0")]
    Alphabet,
}

/// The cells of a text, before their size and their alphabet are known. It is no part of the
/// library's API.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    all: Vec<u8>,
    /// The lengths of its rows or groups, where it marks them.
    rows: Vec<usize>,
    /// Whether each cell stands apart.
    is_separated: bool,
}

/// The symbol of a cell that stands apart. `None` if it is no single cell.
fn lone_symbol(token: &[u8]) -> Option<u8> {
    match token
        .strip_suffix(b".0")
        .filter(|whole| whole.last().is_some_and(u8::is_ascii_digit))
        .unwrap_or(token)
    {
        [symbol] => Some(*symbol),
        [tens @ (b'1' | b'2'), ones @ b'0'..=b'9'] => {
            Some(NUMBER + 10 * (tens - b'0') + (ones - b'0'))
        }
        b"-1" | b"null" | b"None" | b".." | b"__" | b"--" => Some(b'.'),
        _ => None,
    }
}

/// Whether it may stand between cells. Any byte that is not ASCII is taken for part of a border.
pub(crate) fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b'|' | b'/' | b'"' | b'\'' | 0x80..)
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'&' | b'!' | b'+' | b'=')
}

impl Symbols {
    /// Borders are skipped. Two digits together are one number only in a list, or if `side` or the
    /// count of the cells shows that the grid has so many digits.
    pub fn of(text: &[u8], side: Option<usize>) -> Self {
        let is_row = |row: &&[u8]| !Self::is_border(row, side);
        // A list may be spread over lines in any way, unless its rows are strings.
        let has_brackets =
            text.starts_with(b"[") && (text[1..].contains(&b'[') || !text.contains(&b'"'));
        let ends = if has_brackets { b"]" } else { ROW_ENDS };
        let rows = || text.split(|byte| ends.contains(byte)).filter(is_row);
        let tokens = |row| <[u8]>::split(row, is_separator).filter(|token| !token.is_empty());
        let mut apart = Self { is_separated: true, ..Self::default() };
        let are_apart = rows().all(|row| apart.push_row(tokens(row).map(lone_symbol)).is_some());
        let is_large = |side: usize| [side, side * side].contains(&apart.all.len());
        if are_apart
            && (!apart.has_numbers()
                || text.starts_with(b"[")
                || side.map_or([12, 16, 25].into_iter().any(is_large), |it| it > 9))
        {
            return apart;
        }
        let mut together = Self::default();
        rows().for_each(|row| _ = together.push_row(tokens(row).flatten().copied().map(Some)));
        together
    }

    /// Whether a line only draws a rule. Dashes are blanks if they are as many as a row or a grid has.
    pub fn is_border(line: &[u8], side: Option<usize>) -> bool {
        if !line.iter().all(|byte| b"-:".contains(byte) || is_separator(byte)) {
            return false;
        }
        let dashes = line.iter().filter(|&&byte| byte == b'-').count();
        let fills = |side: usize| [side, side * side].contains(&dashes);
        let are_blanks = side.map_or(Shape::other_sides().any(fills), fills);
        !are_blanks
            || line.iter().any(|byte| b"+=:".contains(byte))
            || line.trim_ascii().starts_with(b"|-")
    }

    /// A row or a grid that has a field for each cell, with a dot in each empty one.
    pub fn filled(line: &[u8], side: Option<usize>) -> Cow<'_, [u8]> {
        let fits = |side: usize, count: usize| [side, side * side].contains(&count);
        for delimiter in b",;\t|".iter().filter(|it| line.contains(it)) {
            let inner = match line.trim_ascii() {
                [b'|', inner @ .., b'|'] if *delimiter == b'|' => inner,
                _ => line,
            };
            let fields = || inner.split(|byte| byte == delimiter).map(<[u8]>::trim_ascii);
            let count = fields().count();
            if side.map_or(Shape::usual().any(|it| fits(it.side(), count)), |it| fits(it, count))
                && fields().any(<[u8]>::is_empty)
                && fields().all(|field| field.is_empty() || lone_symbol(field).is_some())
            {
                let cells = fields().map(|field| if field.is_empty() { &b"."[..] } else { field });
                return Vec::from_iter(cells).join(&b' ').into();
            }
        }
        line.into()
    }

    fn push_row(&mut self, symbols: impl Iterator<Item = Option<u8>>) -> Option<()> {
        let start = self.all.len();
        for symbol in symbols {
            self.all.push(symbol?);
        }
        self.rows.extend(Some(self.all.len() - start).filter(|&length| length > 0));
        Some(())
    }

    /// How many cells there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// How many are no number, and no blank or letter of a grid of this side.
    pub fn strangers(&self, side: usize) -> usize {
        let is_number = |symbol: u8| symbol >= NUMBER || symbol.is_ascii_digit();
        let is_letter = |symbol: u8| usize::from(Alphabet::Letters.digit(symbol)) <= side;
        self.all.iter().filter(|&&symbol| !is_number(symbol) && !is_letter(symbol)).count()
    }

    /// Whether it could be a grid of this side, by the number and the kind of its symbols.
    pub fn fit(&self, side: usize) -> bool {
        self.count() == side * side && self.strangers(side) == 0
    }

    /// Whether it could be a 25x25 grid, and is no sentence.
    pub fn are_too_many(&self) -> bool {
        let is_cell = |it: &u8| it.is_ascii_alphanumeric() || BLANKS.contains(it) || *it >= NUMBER;
        let has_blanks = || self.all.iter().filter(|it| BLANKS.contains(it)).count() > 100;
        self.count() == 25 * 25
            && self.all.iter().all(is_cell)
            && (self.is_separated || has_blanks())
    }

    /// Whether sixteen rows of sixteen are more likely as many 4x4 grids: most of the rows that have a
    /// digit have none above 4.
    pub fn are_small_grids(&self) -> bool {
        let highest = |row: &[u8]| row.iter().map(|&it| Alphabet::Digits.digit(it)).max();
        let rows = self.all.chunks(16).filter_map(highest).filter(|&highest| highest > 0);
        self.count() == 256 && 2 * rows.clone().filter(|&it| it <= 4).count() > rows.count()
    }

    pub(super) fn has_numbers(&self) -> bool {
        !self.all.is_ascii()
    }

    pub(super) fn is_separated(&self) -> bool {
        self.is_separated
    }

    /// Whether a blank is written as no number would have it.
    pub fn has_marked_blank(&self) -> bool {
        self.all.iter().any(|symbol| *symbol != b'0' && BLANKS.contains(symbol))
    }

    /// The usual shape of so many cells.
    pub fn shape(&self) -> Result<Shape, ParseSizedError> {
        let shape = Shape::usual().find(|shape| shape.cells() == self.count());
        shape.ok_or(ParseSizedError::NoSize(self.count().try_into().unwrap_or(u16::MAX)))
    }

    /// Whether it has as many rows as each has cells, and so states its own size.
    pub fn is_square(&self) -> bool {
        self.rows.len() > 1 && self.rows.iter().all(|&length| length == self.rows.len())
    }

    /// The grid, in a shape and an alphabet that are known.
    pub fn read(&self, shape: Shape, alphabet: Alphabet) -> Result<SizedGrid, ParseSizedError> {
        if self.count() == shape.cells() && self.rows.iter().any(|&length| length != self.rows[0]) {
            return Err(ParseSizedError::Ragged);
        }
        let mut grid = SizedGrid::empty(shape).with_alphabet(alphabet);
        grid.read_symbols(&self.all).map(|()| grid)
    }

    /// The grid, in the alphabet that it alone shows.
    pub fn read_alone(&self, shape: Shape) -> Result<SizedGrid, ParseSizedError> {
        self.read(shape, Usage::of([self]).alphabet(shape)?)
    }
}

impl SizedGrid {
    /// Fills it from a symbol for each cell.
    #[inline]
    pub(crate) fn read_symbols(&mut self, symbols: &[u8]) -> Result<(), ParseSizedError> {
        let (shape, alphabet) = (self.shape, self.alphabet);
        if symbols.len() != shape.cells() {
            return Err(ParseSizedError::Length(
                symbols.len().try_into().unwrap_or(u16::MAX),
                shape,
            ));
        }
        let (mut highest, mut kinds) = (0, 0);
        for (cell, &symbol) in self.cells.iter_mut().zip(symbols) {
            *cell = alphabet.digit(symbol);
            (highest, kinds) = (highest.max(*cell), kinds | KINDS[usize::from(symbol)]);
        }
        self.is_lowercase = kinds & LOWERCASE != 0;
        if usize::from(highest) > shape.side() {
            let at = self.cells.iter().position(|&cell| usize::from(cell) > shape.side());
            Err(ParseSizedError::Cell(at.unwrap_or(0) as u8, shape))
        } else if kinds & (ZERO | OTHER_BLANK) == ZERO | OTHER_BLANK && alphabet != Alphabet::Hex {
            Err(ParseSizedError::MixedBlanks)
        } else {
            Ok(())
        }
    }
}

const ZERO: u8 = 1;
const OTHER_BLANK: u8 = 2;
const LOWERCASE: u8 = 4;
/// Which of those each symbol is.
static KINDS: [u8; 256] = {
    let (mut kinds, mut nth) = ([0; 256], 0);
    while nth < 16 {
        (kinds[BLANKS[nth % BLANKS.len()] as usize], kinds[b'a' as usize + nth]) =
            (OTHER_BLANK, LOWERCASE);
        nth += 1;
    }
    kinds[b'0' as usize] = ZERO;
    kinds
};

/// Which symbols some grids use.
pub(super) struct Usage {
    counts: [usize; 256],
    grids: usize,
    is_separated: bool,
}

impl Usage {
    /// The grids must be of one size.
    pub fn of<'a>(grids: impl IntoIterator<Item = &'a Symbols>) -> Self {
        let mut usage = Self { counts: [0; 256], grids: 0, is_separated: true };
        for grid in grids {
            grid.all
                .iter()
                .for_each(|symbol| usage.counts[usize::from(symbol.to_ascii_uppercase())] += 1);
            (usage.grids, usage.is_separated) =
                (usage.grids + 1, usage.is_separated && grid.is_separated);
        }
        usage
    }

    /// The alphabet that they are in. A few stray symbols do not change it.
    pub fn alphabet(&self, shape: Shape) -> Result<Alphabet, ParseSizedError> {
        let count =
            |first: u8, last: u8| self.counts[first.into()..=last.into()].iter().sum::<usize>();
        let (digits, letters, numbers) =
            (count(b'1', b'9'), count(b'A', b'P'), count(NUMBER, u8::MAX));
        let (zeros, highest) = (count(b'0', b'0'), Alphabet::Digits.symbol(shape.side() as u8));
        let has_other_blanks = BLANKS.iter().any(|&it| it != b'0' && count(it, it) > 0);
        Ok(match () {
            () if letters > 8 * digits => Alphabet::Letters,
            () if shape.side() <= 9
                && zeros > 0
                && has_other_blanks
                && count(highest, highest) == 0 =>
            {
                return Err(ParseSizedError::Alphabet);
            }
            () if shape.side() <= 9 => Alphabet::Digits,
            () if numbers > letters || (self.is_separated && letters == 0) => Alphabet::Numbers,
            // A digit stands once in a row, and blanks are nearly always more.
            () if zeros > self.grids * shape.side() || digits + letters + zeros == 0 => {
                Alphabet::Digits
            }
            () if count(highest, highest) > 8 * zeros => Alphabet::Digits,
            () if zeros > 8 * count(highest, highest) => Alphabet::Hex,
            // Zeros beside the highest digit can only be blanks, unless there are others.
            () if zeros > 0 && !has_other_blanks => Alphabet::Digits,
            () => return Err(ParseSizedError::Alphabet),
        })
    }
}

/// Its cells may stand side by side or be separated, on one line or on several, with any borders.
impl FromStr for SizedGrid {
    type Err = ParseSizedError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let symbols = Symbols::of(text.as_bytes(), None);
        symbols.read_alone(symbols.shape()?)
    }
}
