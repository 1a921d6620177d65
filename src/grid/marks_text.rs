//! Pencil marks as a line of text.

use std::fmt;
use std::str::FromStr;

use super::candidates::Candidates;
use super::text::cell_value;
use super::unit::{CELLS, Cell};

const LENGTH: usize = 9 * CELLS;

/// Why a text is not a line of pencil marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseCandidatesError(Problem);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("{cell} has {found:?} in the place of {digit} or a blank")]
    Character { cell: Cell, digit: u8, found: char },
    #[error("pencil marks have {0} characters, expected 729")]
    Length(usize),
}

impl Candidates {
    /// `None` unless each byte is the digit of its place, or a blank.
    pub(crate) fn from_ascii(text: &[u8; LENGTH]) -> Option<Self> {
        let (mut candidates, mut is_sound) = (Self::NONE, true);
        for (mask, marks) in candidates.0.iter_mut().zip(text.as_chunks::<9>().0) {
            // Without a branch, since the marks fall at random.
            for (place, &mark) in (0..).zip(marks) {
                let is_digit = mark == b'1' + place;
                *mask |= u16::from(is_digit) << place;
                is_sound &= is_digit | IS_BLANK[usize::from(mark)];
            }
        }
        is_sound.then_some(candidates)
    }

    /// Nine bytes for each cell, with `blank` for the digits that are ruled out.
    pub(crate) fn to_ascii(self, blank: u8) -> [u8; LENGTH] {
        let mut text = [blank; LENGTH];
        for (mask, marks) in self.0.into_iter().zip(text.as_chunks_mut::<9>().0) {
            for (place, mark) in (0..).zip(marks) {
                *mark = if mask >> place & 1 == 1 { b'1' + place } else { blank };
            }
        }
        text
    }
}

static IS_BLANK: [bool; 256] = {
    let (mut is_blank, mut byte) = ([false; 256], 0);
    while byte < is_blank.len() {
        is_blank[byte] = matches!(cell_value(byte as u8), Some(0));
        byte += 1;
    }
    is_blank
};

/// Reads nine characters for each cell in reading order. The nth is the digit n, or one of the
/// blanks `. 0 - _ x X *` if that is ruled out. White space and a byte-order mark are skipped.
impl FromStr for Candidates {
    type Err = ParseCandidatesError;

    fn from_str(text: &str) -> Result<Self, ParseCandidatesError> {
        let plain = |text: &str| Self::from_ascii(text.as_bytes().try_into().ok()?);
        if let Some(candidates) = plain(text.trim()) {
            return Ok(candidates);
        }
        let marks: String = text.trim_start_matches('\u{feff}').split_whitespace().collect();
        plain(&marks).ok_or_else(|| ParseCandidatesError(problem_with(&marks)))
    }
}

fn problem_with(marks: &str) -> Problem {
    let length = marks.chars().count();
    let places = Cell::all().flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
    let misplaced = places.zip(marks.chars()).find(|&((_, digit), found)| {
        let value = u8::try_from(found).ok().and_then(cell_value);
        value != Some(0) && value != Some(digit)
    });
    match misplaced {
        Some(((cell, digit), found)) if length == LENGTH => {
            Problem::Character { cell, digit, found }
        }
        _ => Problem::Length(length),
    }
}

/// One line of 729 characters, with `.` for the digits that are ruled out.
impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.to_ascii(b'.')).map_err(|_| fmt::Error)?)
    }
}
