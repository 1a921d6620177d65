//! Going through free text, token by token, up to its next grid.
//!
//! A grid is a long run of cells; or 81 cells within brackets, between two like marks, or between
//! two words; or nine rows with no prose between them.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::rows::{Above, Row, read_any, read_whole};
use super::symbols::{EMPTY, FEWEST_CELLS, Found, Gap, MINUS_ONE, MISSING, Symbol, read_together};
use super::tokens::{CELL_END, ELLIPSIS, Token, next_character};
use crate::grid::CELLS;

/// After one of these, nine digits are no row, though a reply that checks itself lists nine such.
const OTHER_UNITS: [&str; 11] = [
    "column", "col", "box", "boxe", "block", "square", "subgrid", "region", "left", "right",
    "center",
];
/// A heading that has one of these too may well announce the grid.
const WHOLE_GRIDS: [&str; 5] = ["row", "grid", "solution", "answer", "puzzle"];
/// A grid may stand between two of one of these. Between two of the first five, nothing is a blank.
const DELIMITERS: [u8; 8] = [b',', b';', b'\t', b'&', CELL_END, b'|', b'"', b'\''];
/// These bound the work for each token.
const MOST_SYMBOLS: usize = 2048;
const MOST_ROWS: usize = 40;
const LONGEST_HEADING: usize = 40;

/// What the text so far says about the next grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub label: Vec<u8>,
    /// Whether the last line of prose was a heading such as `Columns:`.
    is_checking: bool,
}

#[derive(Default)]
struct Line {
    has_words: bool,
    has_numbers: bool,
    has_marks: bool,
    ends_with_colon: bool,
    /// Before its first number.
    names_other_unit: bool,
    names_whole_grid: bool,
    rows: usize,
    length: usize,
}

/// Everything that may yet turn out to be part of a grid.
#[derive(Default)]
pub(super) struct Search {
    pub context: Context,
    /// Since the last word, and where those of this line start among them.
    symbols: Vec<Symbol>,
    line_start: usize,
    /// How many of those came before each open bracket, and before the last of each delimiter.
    brackets: Vec<usize>,
    delimiters: [Option<usize>; DELIMITERS.len()],
    gap: Option<Gap>,
    line: Line,
    rows: Vec<Row>,
    above: Above,
}

fn stop_at(found: Option<Found>) -> ControlFlow<Found> {
    found.map_or(Continue(()), Break)
}

fn is_among(word: &[u8], known: &[&str]) -> bool {
    let word = word.strip_suffix(b"s").unwrap_or(word);
    known.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

impl Search {
    pub fn new(context: Context) -> Self {
        Self { context, ..Self::default() }
    }

    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.symbols.is_empty() && self.rows.is_empty() && self.brackets.is_empty()
    }

    /// Takes a token whose `text` starts at `at`.
    pub fn take(&mut self, token: Token, text: &[u8], at: usize) -> ControlFlow<Found> {
        self.line.length += text.len();
        if !matches!(token, Token::Space | Token::LineEnd) && !text.starts_with(b"*") {
            (self.line.has_marks, self.line.ends_with_colon) = (true, token == Token::Colon);
        }
        match token {
            Token::Cells => self.take_cells(text, at)?,
            Token::Missing => self.push(MISSING, at, at + text.len()),
            Token::Mark(mark) => self.take_mark(mark, at)?,
            Token::Space => {}
            Token::Colon => self.end_numbers()?,
            Token::Word => self.take_word(text)?,
            Token::LineEnd => self.end_line(at)?,
            Token::Break => {
                self.end_line(at)?;
                self.finish()?;
                self.context.is_checking = false;
            }
        }
        self.gap = self.gap.max(Some(Gap::Mark));
        Continue(())
    }

    /// Takes a whole line that has these `cells`, each a digit or 0 for a space.
    pub fn take_spaced_row(&mut self, cells: &[u8], line: Range<usize>) {
        for &cell in cells {
            self.push(if cell == b'0' { MISSING } else { cell }, line.start, line.end);
        }
    }

    /// Settles everything, as at the end of the text.
    pub fn finish(&mut self) -> ControlFlow<Found> {
        self.end_numbers()?;
        self.end_rows()
    }

    fn push(&mut self, mark: u8, start: usize, end: usize) {
        self.line.has_numbers |= mark.is_ascii_digit();
        self.symbols.push(Symbol { mark, gap: self.gap.take().unwrap_or(Gap::None), start, end });
    }

    fn take_cells(&mut self, text: &[u8], at: usize) -> ControlFlow<Found> {
        if self.symbols.len() > MOST_SYMBOLS {
            self.end_numbers()?;
        }
        let (first, end, mut offset) = (self.symbols.len(), at + text.len(), 0);
        self.symbols.reserve(text.len());
        match *text {
            [b'-', b'1'] | [b'-', b'1', b'.', b'0'] => self.push(MINUS_ONE, at, end),
            [digit @ b'0'..=b'9', b'.', b'0'] => self.push(digit, at, end),
            _ => {
                while let (mark, length @ 1..) = next_character(&text[offset..]) {
                    let (mark, times) =
                        if mark == ELLIPSIS { (b'.', 3) } else { (mark.to_ascii_lowercase(), 1) };
                    (0..times).for_each(|_| self.push(mark, at + offset, at + offset + length));
                    offset += length;
                }
            }
        }
        if self.symbols.len() - first >= FEWEST_CELLS {
            let run = self.symbols.split_off(first);
            if let Some(found) = read_together(&run, true) {
                self.finish()?;
                return Break(found);
            }
        }
        Continue(())
    }

    fn take_mark(&mut self, mark: u8, at: usize) -> ControlFlow<Found> {
        if b"])}/;".contains(&mark) {
            self.gap = Some(Gap::RowEnd);
        }
        if b"[({".contains(&mark) && self.brackets.len() < MOST_SYMBOLS {
            self.brackets.push(self.symbols.len());
        } else if let Some(first) = b"])}".contains(&mark).then(|| self.brackets.pop()).flatten() {
            // Damage to rows is better told by the rows.
            let found = read_together(&self.symbols[first..], first >= self.line_start);
            return self
                .stop_after_rows(found.filter(|it| it.given.is_ok() || self.rows.is_empty()));
        } else if let Some(nth) = DELIMITERS.iter().position(|&it| it == mark) {
            let first = self.delimiters[nth].or((nth < 5).then_some(self.line_start));
            if first == Some(self.symbols.len()) && nth < 6 {
                self.push(EMPTY, at, at);
            }
            self.delimiters[nth] = Some(self.symbols.len());
            return self
                .stop_after_rows(first.and_then(|it| read_together(&self.symbols[it..], true)));
        }
        Continue(())
    }

    /// Stops at a grid, or at an earlier one among the rows above it.
    fn stop_after_rows(&mut self, found: Option<Found>) -> ControlFlow<Found> {
        let Some(found) = found else { return Continue(()) };
        stop_at(read_any(&self.rows).filter(|earlier| earlier.span.end <= found.span.start))?;
        Break(found)
    }

    fn take_word(&mut self, word: &[u8]) -> ControlFlow<Found> {
        self.end_numbers()?;
        let names = |known| {
            word.split(|byte| !byte.is_ascii_alphabetic()).any(|part| is_among(part, known))
        };
        let is_other = || {
            names(&OTHER_UNITS[..]) || matches!(word, [b'b' | b'B' | b'c' | b'C', b'0'..=b'9', ..])
        };
        self.line.has_words = true;
        self.line.names_other_unit |= !self.line.has_numbers && is_other();
        self.line.names_whole_grid |= self.line.length < LONGEST_HEADING && names(&WHOLE_GRIDS);
        if self.rows.is_empty() {
            word.clone_into(&mut self.context.label);
        }
        Continue(())
    }

    /// Ends the symbols that stand together on this line.
    fn end_stretch(&mut self, may_go_on: bool) -> ControlFlow<Found> {
        let own = &self.symbols[self.line_start..];
        if own.is_empty() {
            return Continue(());
        }
        let last_field = self.delimiters.iter().flatten().map(|&first| &self.symbols[first..]);
        let stretches = [own].into_iter().chain(last_field).filter(|it| it.len() >= FEWEST_CELLS);
        let found = stretches.filter_map(|it| read_together(it, true));
        let found = found.min_by_key(|found| found.given.is_err());
        let row = Row::of(own, self.above).filter(|_| !self.line.names_other_unit);
        self.stop_after_rows(found.filter(|it| it.given.is_ok() || !(may_go_on || row.is_some())))?;
        if let Some(row) = row {
            self.above = if row.has_digits { Above::Nothing } else { self.above };
            self.rows.push(row);
            self.line.rows += 1;
        }
        if self.symbols.iter().all(|symbol| symbol.mark == EMPTY) {
            self.symbols.clear();
            self.brackets.fill(0);
        }
        (self.line_start, self.delimiters) = (self.symbols.len(), Default::default());
        if self.rows.len() > MOST_ROWS { self.end_rows() } else { Continue(()) }
    }

    /// Ends the symbols since the last word, on however many lines.
    #[inline]
    fn end_numbers(&mut self) -> ControlFlow<Found> {
        if self.symbols.len() > self.line_start {
            self.end_stretch(false)?;
        }
        if self.symbols.len() >= FEWEST_CELLS && self.rows.len() < 2 {
            stop_at(read_together(&self.symbols, false))?;
        }
        self.symbols.clear();
        self.brackets.clear();
        (self.line_start, self.delimiters) = (0, Default::default());
        Continue(())
    }

    fn end_line(&mut self, at: usize) -> ControlFlow<Found> {
        if self.delimiters[..4].contains(&Some(self.symbols.len())) {
            self.push(EMPTY, at, at);
        }
        let may_go_on = !self.brackets.is_empty() && self.symbols.len() < CELLS;
        self.end_stretch(may_go_on)?;
        let line = std::mem::take(&mut self.line);
        self.rows.iter_mut().rev().take(line.rows).for_each(|row| row.has_words = line.has_words);
        let above = match line {
            Line { rows: 1.., .. } if self.rows.len() < 2 * 9 => return Continue(()),
            Line { rows: 1.., .. } => Above::Nothing,
            Line { has_words: false, has_numbers: false, has_marks: true, .. } => {
                return Continue(());
            }
            Line { has_words: false, has_numbers: false, .. } => Above::EmptyLine,
            _ => Above::StrayLine,
        };
        if above == Above::EmptyLine && self.brackets.is_empty() {
            self.end_numbers()?;
        }
        // One stray line may be a damaged row, whose grid is then reported once.
        let is_prose = above == Above::StrayLine && (self.above == above || self.rows.is_empty());
        if is_prose
            || (self.rows.iter().all(|row| row.above < Above::StrayLine)
                && read_whole(&self.rows).is_some())
        {
            self.end_rows()?;
        }
        self.above = if self.rows.is_empty() { Above::Nothing } else { self.above.max(above) };
        if above == Above::StrayLine {
            self.end_checks(&line)?;
        }
        Continue(())
    }

    /// A reply may list the columns or boxes of its grid under a heading, as if they were rows.
    fn end_checks(&mut self, line: &Line) -> ControlFlow<Found> {
        let is_heading = line.ends_with_colon && line.length < LONGEST_HEADING;
        let is_checking = is_heading && line.names_other_unit && !line.names_whole_grid;
        if is_checking != self.context.is_checking {
            self.end_rows()?;
        }
        self.context.is_checking = is_checking;
        Continue(())
    }

    fn end_rows(&mut self) -> ControlFlow<Found> {
        stop_at(read_any(&self.rows).filter(|found| !(found.is_full && self.context.is_checking)))?;
        // Bare rows at the end of very many may be the first of a grid.
        let bare = self.rows.iter().rev().take_while(|row| !row.has_words).count();
        let kept = if self.rows.len() > MOST_ROWS && bare < 9 { bare } else { 0 };
        self.rows.drain(..self.rows.len() - kept);
        Continue(())
    }
}
