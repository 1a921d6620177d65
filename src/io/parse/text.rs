//! A cursor over bytes whose lines end in LF, CRLF or CR, and of which more may follow.

use memchr::{memchr2, memchr2_iter};

use super::{NESTING_LIMIT, RECORD_LIMIT};

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Why reading cannot go on.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The answer depends on bytes that have not arrived.
    NeedMore,
    Refused(Refusal),
}

/// Why a whole input is not read, and the way out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Refusal {
    /// How many lines of the text lie above the cause, if it has a place.
    pub line: Option<u32>,
    pub cause: String,
    pub remedy: Option<Remedy>,
}

/// What would get an input read, for a program to say in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Name the column that holds the puzzles.
    ChooseColumn,
    /// Give the first of the 81 columns of cells, by its number.
    ChooseFirstCell,
    /// Name the layout.
    ChooseLayout,
    /// Name no column, since this layout has none.
    DropColumn,
    /// Convert the input to one record a line first.
    ConvertToLines,
    /// Replace the file instead of writing into it.
    Replace,
}

impl Refusal {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into(), remedy: None }
    }

    pub fn at(line: u32, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into(), remedy: None }
    }

    /// The same, in a text that has so many more lines above it.
    pub(super) fn below(self, lines: u32) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }

    pub fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    pub fn too_long() -> Self {
        let limit = RECORD_LIMIT >> 20;
        Self::at(
            0,
            format!(
                "a line or record is longer than the limit of {limit} MiB; check that the line ends are intact"
            ),
        )
    }

    pub(super) fn too_deep(line: u32) -> Self {
        Self::at(
            line,
            format!(
                "nesting is deeper than the limit of {NESTING_LIMIT} levels; flatten it to a list of puzzles"
            ),
        )
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    /// The line ends before `at`.
    pub line: u32,
    /// Whether the input ends where `bytes` do.
    pub complete: bool,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a [u8], complete: bool) -> Self {
        Self { bytes, at: 0, line: 0, complete }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    /// Asks for the text a page ahead. The processor's own prefetching stops at each page's end.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        #[cfg(target_arch = "x86_64")]
        for ahead in [4096, 4096 + 64] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

            // SAFETY: a prefetch never faults, whatever its address, and all x86-64 has SSE.
            unsafe {
                _mm_prefetch::<_MM_HINT_T0>(
                    self.bytes.as_ptr().wrapping_add(self.at + ahead).cast(),
                )
            };
        }
    }

    /// Whether more bytes can still be had: a text never grows past the limit on a record.
    pub(super) fn can_grow(&self) -> bool {
        !self.complete && self.bytes.len() < RECORD_LIMIT
    }

    /// Fails unless the end of `bytes` is the end of the input.
    pub(super) fn expect_end(&self) -> Result<(), Stop> {
        if self.complete { Ok(()) } else { Err(Stop::NeedMore) }
    }

    /// The next line without its end, or `None` at the end of the input.
    pub(super) fn next_line(&mut self) -> Result<Option<&'a [u8]>, Stop> {
        let rest = self.rest();
        let Some(length) = memchr2(b'\n', b'\r', rest) else {
            self.expect_end()?;
            self.at = self.bytes.len();
            return Ok((!rest.is_empty()).then(|| without_marks(rest)));
        };
        self.at += length;
        self.end_line()?;
        Ok(Some(without_marks(&rest[..length])))
    }

    /// The next `N` bytes, if a line ends after them. The caller must rule out an earlier end.
    #[inline(always)]
    pub(super) fn next_line_of<const N: usize>(&mut self) -> Option<&'a [u8; N]> {
        let (line, [b'\n' | b'\r', ..]) = self.rest().split_first_chunk()? else { return None };
        let mut after = Self { at: self.at + N, ..*self };
        after.end_line().ok()?;
        *self = after;
        Some(line)
    }

    pub(super) fn peek_line(&self) -> Result<Option<&'a [u8]>, Stop> {
        { *self }.next_line()
    }

    /// Moves past the line end at the cursor.
    pub(super) fn end_line(&mut self) -> Result<(), Stop> {
        self.at += match self.rest() {
            [b'\r', b'\n', ..] => 2,
            [b'\r'] if !self.complete => return Err(Stop::NeedMore),
            _ => 1,
        };
        self.line += 1;
        Ok(())
    }

    /// Moves past `length` bytes that may hold line ends.
    pub(super) fn advance(&mut self, length: usize) -> Result<(), Stop> {
        let rest = self.rest();
        if length == rest.len() && rest.ends_with(b"\r") {
            self.expect_end()?;
        }
        let ends = memchr2_iter(b'\n', b'\r', &rest[..length]);
        self.line += ends.filter(|&end| !rest[end..].starts_with(b"\r\n")).count() as u32;
        self.at += length;
        Ok(())
    }
}

/// Drops what joined files leave behind: a byte-order mark, and DOS's end-of-file mark.
fn without_marks(line: &[u8]) -> &[u8] {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    line.strip_suffix(b"\x1a").unwrap_or(line)
}

pub(super) fn is_empty(line: &[u8]) -> bool {
    line.trim_ascii().is_empty()
}

/// Whether a line is empty, or an empty row of a spreadsheet.
pub(super) fn is_empty_row(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte))
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"#") && !is_spreadsheet_error(line)
}

/// Whether a text starts with what a spreadsheet writes in a cell whose formula failed.
pub(super) fn is_spreadsheet_error(text: &[u8]) -> bool {
    const ERRORS: [&[u8]; 6] = [b"#N/A", b"#VALUE!", b"#REF!", b"#NUM!", b"#NAME?", b"#DIV/0!"];
    ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether this is the line that ninefold writes in place of a record that it could not read.
pub(super) fn is_malformed_mark(line: &[u8]) -> bool {
    line.strip_prefix(b"\"").unwrap_or(line).starts_with(b"malformed #")
}

/// The number that stands alone on a line.
pub(super) fn lone_number(line: &[u8]) -> Option<u64> {
    let digits = line.trim_ascii();
    let append = |number: u64, &byte: &u8| {
        number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}

/// Input as a string. It is copied before it is validated, since a mapped file may change.
pub(super) fn owned_text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec())
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}
