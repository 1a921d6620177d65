//! A cursor over bytes whose lines end in LF, CRLF or CR, and of which more may follow.

use memchr::{memchr2, memchr2_iter};

use super::error::ParseError;
use super::limits::RECORD_LIMIT;

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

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

    pub(super) fn is_at_end(&self) -> bool {
        self.complete && self.rest().is_empty()
    }

    /// The same, as if the input ended at an offset.
    pub(super) fn up_to(self, end: usize) -> Self {
        Self { bytes: &self.bytes[..end], complete: true, ..self }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(self.rest());
    }

    /// Whether more bytes can still be had: a text never grows past the limit on a record.
    pub(super) fn can_grow(&self) -> bool {
        !self.complete && self.bytes.len() < RECORD_LIMIT
    }

    /// Fails unless the end of `bytes` is the end of the input.
    pub(super) fn expect_end(&self) -> Result<(), ParseError> {
        if self.complete { Ok(()) } else { Err(ParseError::NeedMore) }
    }

    /// The next line without its end, or `None` at the end of the input.
    pub(super) fn next_line(&mut self) -> Result<Option<&'a [u8]>, ParseError> {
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

    pub(super) fn skip_lines(&mut self, count: u32) -> Result<(), ParseError> {
        let end = self.line.saturating_add(count);
        while self.line < end && self.next_line()?.is_some() {}
        Ok(())
    }

    pub(super) fn peek_line(&self) -> Result<Option<&'a [u8]>, ParseError> {
        { *self }.next_line()
    }

    /// Moves past the line end at the cursor.
    pub(super) fn end_line(&mut self) -> Result<(), ParseError> {
        self.at += match self.rest() {
            [b'\r', b'\n', ..] => 2,
            [b'\r'] if !self.complete => return Err(ParseError::NeedMore),
            _ => 1,
        };
        self.line += 1;
        Ok(())
    }

    /// The line that a later byte is on.
    pub(super) fn line_at(mut self, offset: usize) -> u32 {
        _ = self.advance(offset.saturating_sub(self.at));
        self.line
    }

    /// Moves past `length` bytes that may hold line ends.
    pub(super) fn advance(&mut self, length: usize) -> Result<(), ParseError> {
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

/// Asks for the text a page past the start of `bytes`. The processor's own prefetching stops at
/// each page's end.
#[inline(always)]
pub(super) fn prefetch(_bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    for ahead in [4096, 4096 + 64] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

        // SAFETY: a prefetch never faults, whatever its address, and all x86-64 has SSE.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_bytes.as_ptr().wrapping_add(ahead).cast()) };
    }
}
