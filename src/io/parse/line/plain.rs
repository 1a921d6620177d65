//! Going once along a line that needs no care. Each step gives `None` if the line needs some.

use memchr::memchr3;

use crate::grid::{CELLS, is_cell};
use crate::io::parse::fields::Delimiter;

pub(super) struct PlainLine<'a> {
    /// From the start of the line to the end of the text.
    bytes: &'a [u8],
    at: usize,
    delimiter: u8,
}

impl<'a> PlainLine<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8], delimiter: Delimiter) -> Self {
        Self { bytes, at: 0, delimiter: delimiter.0 }
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.bytes.get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// Moves past the closing quote of a field that has an opening one.
    #[inline(always)]
    fn close(&mut self, is_quoted: bool) -> Option<()> {
        let ends = [self.delimiter, b'\n', b'\r'];
        (!is_quoted || (self.take(b'"') && ends.contains(self.bytes.get(self.at)?))).then_some(())
    }

    /// Moves past so many fields, which must be plain words that can hide no grid and start no comment.
    #[inline(always)]
    pub fn skip_short_fields(&mut self, count: usize) -> Option<()> {
        for nth in 0..count {
            let is_quoted = self.take(b'"');
            let field = &self.bytes[self.at..];
            let is_plain = |&byte: &u8| byte > b'#' && byte.is_ascii() && byte != self.delimiter;
            let length = field.iter().take(CELLS - 3).position(|byte| !is_plain(byte))?;
            (length > 0 && (nth > 0 || field[0].is_ascii_alphanumeric())).then_some(())?;
            self.at += length;
            self.close(is_quoted)?;
            self.take(self.delimiter).then_some(())?;
        }
        Some(())
    }

    /// Moves past 81 bytes that no further cell follows.
    #[inline(always)]
    pub fn cells(&mut self) -> Option<&'a [u8; CELLS]> {
        let is_quoted = self.take(b'"');
        let (cells, after) = self.bytes[self.at..].split_first_chunk()?;
        self.at += CELLS;
        self.close(is_quoted).filter(|()| after.first().is_some_and(|&next| !is_cell(next)))?;
        Some(cells)
    }

    /// The same in the next field.
    #[inline(always)]
    pub fn next_cells(&mut self) -> Option<&'a [u8; CELLS]> {
        self.take(self.delimiter).then(|| self.cells())?
    }

    /// The whole line, without its end.
    #[inline(always)]
    pub fn finish(mut self) -> Option<&'a [u8]> {
        let next_stop = |at: usize| Some(at + memchr3(b'\n', b'\r', b'"', &self.bytes[at..])?);
        loop {
            match self.bytes.get(self.at)? {
                b'\n' | b'\r' => return Some(&self.bytes[..self.at]),
                b'"' if self.bytes[self.at - 1] == self.delimiter => {
                    self.at = next_stop(self.at + 1)?;
                    self.close(true)?;
                }
                b'"' => return None,
                _ => self.at = next_stop(self.at)?,
            }
        }
    }
}
