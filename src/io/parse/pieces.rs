//! A grid that one field writes in pieces: as a list, as joined rows, or in other characters.

use super::damage::Damage;
use super::spelling::{is_rule, plain_text, read_cell, settle, symbol_value};
use crate::grid::{CELLS, Grid, is_cell};

/// These end a row, and a bar ends a row or a third of one.
const ROW_ENDS: &str = "/\\;\n\r])}";
/// These part cells or groups of cells, or stand round them.
const FILLERS: &str = " \t,:'\"`[({<>";

/// A field taken apart at whatever is no cell.
#[derive(Default)]
pub(super) struct Pieces {
    cells: Vec<u8>,
    /// How many cells each piece has.
    lengths: Vec<usize>,
    /// The first thing that is wrong, other than the number of cells.
    damage: Option<Damage>,
    /// How many characters are neither cells nor stand between them.
    typos: usize,
}

impl Pieces {
    pub fn of(field: &[u8]) -> Self {
        let text = without_syntax(plain_text(field));
        let (mut pieces, mut row_start) = (Self::default(), 0);
        let is_joiner = |found| found == '|' || ROW_ENDS.contains(found) || FILLERS.contains(found);
        let is_list = text.split(is_joiner).filter(|piece| !piece.is_empty()).count() > 40;
        for part in text.split_inclusive(is_joiner) {
            pieces.push(part.trim_end_matches(is_joiner), is_list);
            let length = pieces.cells.len() - row_start;
            // NumPy wraps a long list wherever its line is full.
            let ends_row =
                |found| ROW_ENDS.contains(found) && !(is_list && "\r\n;".contains(found));
            let unit = match part.chars().next_back() {
                Some('|') if !is_list => 3,
                Some(last) if ends_row(last) => 9,
                _ => continue,
            };
            if length % unit != 0 && length < 2 * 9 {
                pieces.damage.get_or_insert(Damage::RowLength(length as u32));
            }
            row_start = pieces.cells.len();
        }
        // What stands beside a list must not make up for a cell that it lacks.
        let outside = text.split_once('[').zip(text.rsplit_once(']'));
        if outside.is_some_and(|((before, _), (_, after))| {
            [before, after].concat().contains(|found| !is_joiner(found))
        }) {
            pieces.damage.get_or_insert(Damage::Cell);
        }
        pieces
    }

    fn push(&mut self, piece: &str, is_list: bool) {
        let before = self.cells.len();
        match read_cell(piece.as_bytes()) {
            _ if piece.is_empty() => return,
            Some(value) if is_list => self.cells.push(value),
            _ => {
                for symbol in piece.chars() {
                    self.cells.push(symbol_value(symbol).unwrap_or_else(|| {
                        self.damage.get_or_insert(Damage::Character(symbol));
                        self.typos += 1;
                        0
                    }));
                }
            }
        }
        self.lengths.push(self.cells.len() - before);
    }

    /// The length that most pieces have, if it is that of a cell, a group or a row.
    fn usual_length(&self) -> Option<usize> {
        let share = |length| self.lengths.iter().filter(|&&found| found == length).count();
        [1, 3, 9, 27].into_iter().find(|&length| 3 * share(length) >= 2 * self.lengths.len())
    }

    /// Whether it is a grid or was meant as one.
    pub fn resembles_grid(&self) -> bool {
        (45..=100).contains(&self.cells.len())
            && self.typos <= 3
            && self.cells.iter().any(|cell| (1..=9).contains(cell))
            && (self.lengths.len() == 1 || self.usual_length().is_some())
    }

    pub fn grid(&self) -> Result<Grid, Damage> {
        if let Some(damage) = self.damage {
            return Err(damage);
        }
        // A piece of another length would shift the cells after it, even if they add up.
        let usual = self.usual_length().unwrap_or(CELLS);
        match (usual, self.lengths.iter().find(|&&length| length != usual)) {
            (1, Some(_)) => Err(Damage::Cell),
            (9, Some(&length)) => Err(Damage::RowLength(length as u32)),
            (9, None) if self.lengths.len() != 9 => Err(Damage::Rows(self.lengths.len() as u32)),
            (_, odd) => match self.cells[..].try_into() {
                Ok(cells) if odd.is_none() => settle(cells),
                Ok(_) => Err(Damage::Cell),
                Err(_) => Err(Damage::Length(self.cells.len() as u32)),
            },
        }
    }
}

/// Leaves of a field only its cells and the usual joiners.
fn without_syntax(mut text: String) -> String {
    text.truncate(text.find('#').filter(|&at| at >= CELLS).unwrap_or(text.len()));
    // The list within `array([…], dtype=int8)`.
    if let Some((open, close)) = text.find("([").zip(text.rfind(']'))
        && open < close
        && text[..open].chars().all(|found| found.is_alphabetic() || found == '.')
    {
        text = text[open + 1..=close].into();
    }
    if text.contains('\n') {
        let rows: Vec<&str> = text.lines().filter(|line| !is_rule(line)).collect();
        text = rows.join("\n").replace(['│', '┃', '║'], "|");
    }
    if text.contains('[') {
        if text.contains("np.int64(") {
            text = text.replace("np.int64(", "").replace(')', "");
        }
        for empty in ["''", "' '", "\"\"\"\"", "\"\" \"\""] {
            text = text.replace(empty, "0");
        }
    }
    text = text.replace("\\n", "/").replace("<br>", "/");
    if let Some(joiner) = row_joiner(&text) {
        text = text.replace(joiner, "/");
    }
    text
}

/// A character of any kind that stands after every nine others, and nowhere else.
fn row_joiner(text: &str) -> Option<char> {
    let joiner = text.chars().nth(9).filter(|found| !found.is_alphanumeric())?;
    let mut rows = text.trim_end_matches(joiner).split(joiner);
    // Blanks can look like that by chance, so those must part all nine rows.
    let least = if u8::try_from(joiner).is_ok_and(is_cell) { 9 } else { 5 };
    (rows.clone().count() >= least && rows.all(|row| (8..=10).contains(&row.len())))
        .then_some(joiner)
}
