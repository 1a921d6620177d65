//! Grids in each layout that can be written. All of them read back, record for record.

use std::fmt::Display;

use super::drawing::{push_drawn, push_framed, push_marks};
use super::place::Place;
use super::row::{Field, Fields, Row, Value};
use super::text::{Syntax, push_number, push_text};
use crate::choice::choice;
use crate::grid::{CELLS, Candidates, Grid, Puzzle, Puzzles, cell_value};
use crate::io::parse::{Delimiter, Layout};
use crate::sized::{AnyGrid, SizedGrid};

choice! {
    /// The layouts that grids can be written in.
    #[non_exhaustive]
    pub enum GridStyle {
        /// 81 cells on a line.
        Line = "line",
        /// Nine lines of nine cells.
        Block = "block",
        /// Nine lines of nine numbers separated by spaces.
        Matrix = "matrix",
        /// A number, then nine lines in which a space is a blank.
        Numbered = "numbered",
        /// Nine lines with borders round the boxes.
        Pretty = "pretty",
        /// One puzzle a row, under a header.
        Csv = "csv",
        /// One JSON object a line.
        Jsonl = "jsonl",
        /// Pencil marks as 729 characters on a line. A grid is written as its [`Grid::candidates`].
        Candidates = "candidates",
        /// Pencil marks, drawn as nine rows of lists of digits.
        Pencil = "pencil",
    }
}

/// The style that is nearest to a layout.
impl From<Layout> for GridStyle {
    fn from(layout: Layout) -> Self {
        match layout {
            Layout::Line | Layout::Json | Layout::Xml | Layout::Text => Self::Line,
            Layout::Pencil | Layout::Parquet | Layout::Arrow | Layout::Numpy => Self::Line,
            Layout::Block => Self::Block,
            Layout::Matrix => Self::Matrix,
            Layout::Numbered => Self::Numbered,
        }
    }
}

impl GridStyle {
    /// What a file in this layout holds if it has only this puzzle, without its last line ends.
    /// `None` if `blank` is given, and is not one of `. 0 - _ x X *`.
    ///
    /// ```
    /// use ninefold::{Grid, io::GridStyle};
    ///
    /// let text = GridStyle::Matrix.text(&Grid::EMPTY, Some('_')).expect("a blank");
    /// assert_eq!(text.lines().collect::<Vec<_>>(), ["_ _ _ _ _ _ _ _ _"; 9]);
    /// ```
    pub fn text<P: Puzzle>(self, puzzle: &P, blank: Option<char>) -> Option<String> {
        let value = match P::all(std::slice::from_ref(puzzle)) {
            Puzzles::Givens(grids) => Value::Grid(&grids[0]),
            Puzzles::Candidates(marks) => Value::Marks(&marks[0]),
        };
        self.text_of(value, blank)
    }

    pub(super) fn holds_sizes(self) -> bool {
        !matches!(self, Self::Numbered | Self::Candidates | Self::Pencil)
    }

    #[doc(hidden)]
    pub fn text_of(self, value: Value<'_>, blank: Option<char>) -> Option<String> {
        let blank = blank.map_or(Some(None), |blank| written_blank(blank).map(Some))?;
        let grids = Grids::new(self, &Fields::new([Field::grid("puzzle")]), blank, None);
        let place = Place { number: 1, line: 1, is_first: true, record: None };
        let mut text = grids.header();
        grids.push(&mut text, &place, &[value], None);
        Some(String::from_utf8_lossy(&text).trim_end_matches('\n').into())
    }
}

/// `None` unless it reads back as a blank.
pub(super) fn written_blank(blank: char) -> Option<u8> {
    u8::try_from(blank).ok().filter(|&blank| cell_value(blank) == Some(0))
}

/// What one row comes to.
#[derive(Clone, Copy)]
struct Entry<'a> {
    grid: AnyGrid<'a>,
    /// What is written in the grid's place, if anything.
    marks: Option<&'a Candidates>,
    blank: u8,
    answer: Option<AnyGrid<'a>>,
    /// Why this is the puzzle as given, and not a result.
    reason: Option<&'a dyn Display>,
}

/// Writes a row's first value as the grid, and its second, if it has one, as the answer.
pub(super) struct Grids {
    style: GridStyle,
    fields: Fields,
    blank: u8,
    /// Whether a puzzle that is written as given keeps its blanks. They suit only its own layout.
    keeps_blanks: bool,
}

impl Grids {
    pub fn new(
        style: GridStyle,
        fields: &Fields,
        blank: Option<u8>,
        read_as: Option<Layout>,
    ) -> Self {
        let blank = blank.unwrap_or(match style {
            GridStyle::Matrix => b'0',
            GridStyle::Numbered => b' ',
            _ => b'.',
        });
        let keeps_blanks = read_as.map(GridStyle::from) == Some(style);
        Self { style, fields: fields.clone(), blank, keeps_blanks }
    }

    /// Whether its style is CSV or JSON Lines.
    pub fn has_names(&self) -> bool {
        matches!(self.style, GridStyle::Csv | GridStyle::Jsonl)
    }

    pub fn syntax(&self) -> Syntax {
        if self.style == GridStyle::Csv {
            Syntax::Delimited(Delimiter::COMMA)
        } else {
            Syntax::Json
        }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        let Fields { all, can_fail, are_many } = &self.fields;
        let own = all.iter().map(|field| field.name);
        are_many.then_some("number").into_iter().chain(own).chain(can_fail.then_some("reason"))
    }

    pub fn header(&self) -> Vec<u8> {
        self.syntax().header(self.names())
    }

    /// Whether a grid that has no reason is written as its plain text and a line end.
    pub fn are_bare_lines(&self) -> bool {
        self.style == GridStyle::Line
            && self.blank == b'.'
            && self.fields.all.len() == 1
            && !self.fields.are_many
    }

    pub fn push(
        &self,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        row: &dyn Row,
        reason: Option<&dyn Display>,
    ) {
        let grid_at = |field| row.value(field).grid();
        let answer = if self.fields.all.len() > 1 { grid_at(1) } else { None };
        let (grid, blank) =
            grid_at(0).map_or_else(|| self.as_given(place), |grid| (grid, self.blank));
        let are_all_marks = matches!(self.style, GridStyle::Candidates | GridStyle::Pencil);
        let own = grid.nine().filter(|_| are_all_marks).map(Grid::candidates);
        let marks = match row.value(0) {
            Value::Marks(marks) => Some(marks),
            Value::Grid(_) | Value::Sized(_) => own.as_ref(),
            _ => place.marks().or(own.as_ref()),
        };
        let blank = if marks.is_some() { self.blank } else { blank };
        let entry = Entry { grid, marks, blank, answer, reason };
        match self.style {
            GridStyle::Line | GridStyle::Candidates => self.push_line(out, place.number, entry),
            GridStyle::Csv | GridStyle::Jsonl => self.push_fields(out, place.number, entry),
            GridStyle::Block
            | GridStyle::Matrix
            | GridStyle::Numbered
            | GridStyle::Pretty
            | GridStyle::Pencil => {
                self.push_rows(out, place.number, place.is_first, entry);
            }
        }
    }

    fn as_given<'a>(&self, place: &Place<'a>) -> (AnyGrid<'a>, u8) {
        let own_blank = self.keeps_blanks.then(|| place.blank()).flatten();
        (place.puzzle().unwrap_or(AnyGrid::Nine(&Grid::EMPTY)), own_blank.unwrap_or(self.blank))
    }

    /// Writes what stands in for a record that could not be read.
    pub fn push_malformed(&self, out: &mut Vec<u8>, is_first: bool, cause: &dyn Display) {
        let mark = format!("malformed # {cause}");
        match self.style {
            GridStyle::Jsonl => {
                let mut line = Syntax::Json.line(out);
                line.push("malformed", Value::Shown(cause));
                line.end();
            }
            GridStyle::Csv => {
                let mut line = self.syntax().line(out);
                line.push("", Value::Text(&mark));
                self.names().skip(1).for_each(|name| line.push(name, Value::Missing));
                line.end();
            }
            GridStyle::Line | GridStyle::Candidates => push_text(out, format_args!("{mark}\n")),
            GridStyle::Numbered => push_text(out, format_args!("{mark}\n\n")),
            GridStyle::Block | GridStyle::Matrix | GridStyle::Pretty | GridStyle::Pencil => {
                push_text(out, format_args!("{}{mark}\n", if is_first { "" } else { "\n" }));
            }
        }
    }

    fn push_line(&self, out: &mut Vec<u8>, number: u64, entry: Entry<'_>) {
        if self.fields.are_many {
            push_number(out, number);
            out.push(b' ');
        }
        match entry.marks {
            Some(marks) => out.extend_from_slice(&marks.to_ascii(entry.blank)),
            None => entry.grid.with_text(entry.blank, |text| out.extend_from_slice(text)),
        }
        if let Some(answer) = entry.answer {
            out.push(b',');
            answer.with_text(entry.blank, |text| out.extend_from_slice(text));
        }
        if let Some(reason) = entry.reason {
            push_text(out, format_args!(" # {reason}"));
        }
        out.push(b'\n');
    }

    fn push_fields(&self, out: &mut Vec<u8>, number: u64, entry: Entry<'_>) {
        let mut line = self.syntax().line(out);
        if self.fields.are_many {
            line.push("number", Value::Number(number));
        }
        for (nth, field) in self.fields.all.iter().enumerate() {
            let mut push = |text: &[u8]| {
                line.push(field.name, str::from_utf8(text).map_or(Value::Missing, Value::Text))
            };
            match (nth, entry.marks, entry.answer) {
                (0, Some(marks), _) => push(&marks.to_ascii(entry.blank)),
                (0, ..) => entry.grid.with_text(entry.blank, push),
                (.., Some(answer)) => answer.with_text(entry.blank, push),
                _ => line.push(field.name, Value::Missing),
            }
        }
        if self.fields.can_fail {
            line.push("reason", entry.reason.map_or(Value::Missing, Value::Shown));
        }
        line.end();
    }

    fn push_rows(&self, out: &mut Vec<u8>, number: u64, is_first: bool, entry: Entry<'_>) {
        let is_numbered = self.style == GridStyle::Numbered;
        out.extend((!is_first && !is_numbered).then_some(b'\n'));
        if let Some(reason) = entry.reason {
            push_text(out, format_args!("# {reason}\n"));
        }
        if is_numbered || self.fields.are_many {
            out.extend_from_slice(if is_numbered { b"" } else { b"Puzzle " });
            push_number(out, number);
            out.push(b'\n');
        }
        match (entry.marks, entry.grid) {
            (Some(marks), _) => push_marks(out, marks),
            (None, AnyGrid::Nine(grid)) => self.push_cells(out, &grid.to_ascii(entry.blank)),
            (None, AnyGrid::Sized(grid)) => self.push_sized(out, grid, entry.blank),
        }
        out.extend(is_numbered.then_some(b'\n'));
        if let Some(grid) = entry.answer {
            let entry = Entry { grid, marks: None, answer: None, reason: None, ..entry };
            self.push_rows(out, number, false, entry);
        }
    }

    fn push_sized(&self, out: &mut Vec<u8>, grid: &SizedGrid, blank: u8) {
        if matches!(self.style, GridStyle::Pretty | GridStyle::Pencil) {
            return push_drawn(out, grid, blank);
        }
        for row in grid.cells().chunks(grid.shape().side()) {
            grid.push_cells(out, row, blank, self.style == GridStyle::Matrix);
            out.push(b'\n');
        }
    }

    fn push_cells(&self, out: &mut Vec<u8>, cells: &[u8; CELLS]) {
        const S: u8 = b' ';
        if matches!(self.style, GridStyle::Pretty | GridStyle::Pencil) {
            return push_framed(out, |out, at| {
                out.extend_from_slice(&[cells[at], S, cells[at + 1], S, cells[at + 2], S]);
            });
        }
        for &[a, b, c, d, e, f, g, h, i] in cells.as_chunks().0 {
            if self.style == GridStyle::Matrix {
                out.extend_from_slice(&[a, S, b, S, c, S, d, S, e, S, f, S, g, S, h, S, i, b'\n']);
            } else {
                out.extend_from_slice(&[a, b, c, d, e, f, g, h, i, b'\n']);
            }
        }
    }
}
