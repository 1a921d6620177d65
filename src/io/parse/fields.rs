//! Splitting a line into fields.
//!
//! This is CSV's quoting, but more wary than a CSV library: a quote counts only if it closes
//! properly, so that one damaged line cannot swallow the lines after it.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

use super::error::ParseError;
use super::limits::RECORD_LIMIT;
use super::spelling::trim_field;
use super::text::Text;

/// What separates the fields of a line. A space stands for any run of spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Delimiter(pub u8);

impl Delimiter {
    pub const COMMA: Self = Self(b',');
    pub const SEMICOLON: Self = Self(b';');
    pub const TAB: Self = Self(b'\t');
    pub const SPACE: Self = Self(b' ');

    /// In the order in which they win a tie.
    pub const ALL: [Self; 6] =
        [Self::TAB, Self::COMMA, Self::SEMICOLON, Self(b'|'), Self(b':'), Self::SPACE];

    /// Spreadsheets write these, so a quoted field may hold a line end.
    pub(super) const CSV: [Self; 3] = [Self::COMMA, Self::SEMICOLON, Self::TAB];

    pub fn is_csv(self) -> bool {
        Self::CSV.contains(&self)
    }

    /// The word for it in options and reports.
    pub fn name(self) -> &'static str {
        let names = ["tab", "comma", "semicolon", "bar", "colon", "space"];
        Self::ALL.iter().zip(names).find(|it| *it.0 == self).map_or("", |it| it.1)
    }

    /// The fields of `line`, without their padding and quotes.
    pub fn split(self, line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
        self.split_raw(line).map(unwrap)
    }

    /// The same with their quotes, for [`unquote`]. In CSV, a field that has none keeps its spaces.
    pub(super) fn split_raw(self, line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
        let line = if self == Self::SPACE { line.trim_ascii() } else { line };
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let (padded, field) = (rest?, self.without_padding(rest?));
            let quoted = self.closing_quote(field).unwrap_or(0);
            let end = self.find(&field[quoted..]).map(|length| quoted + length);
            rest = end.map(|end| &field[end + 1..]);
            let padding = padded.len() - field.len();
            let start = if quoted == 0 && self.is_csv() { 0 } else { padding };
            Some(&padded[start..padding + end.unwrap_or(field.len())])
        })
    }

    fn find(self, text: &[u8]) -> Option<usize> {
        if self == Self::SPACE { memchr2(b' ', b'\t', text) } else { memchr(self.0, text) }
    }

    fn without_padding(self, text: &[u8]) -> &[u8] {
        let is_padding = |&&byte: &&u8| byte == b' ' || (byte == b'\t' && self != Self::TAB);
        &text[text.iter().take_while(is_padding).count()..]
    }

    /// Where the quote that `field` starts with is closed, if the field ends there too.
    fn closing_quote(self, field: &[u8]) -> Option<usize> {
        let close = next_lone_quote(field.strip_prefix(b"\"")?)? + 1;
        let after = &field[close + 1..];
        let next =
            if self == Self::SPACE { after.first() } else { self.without_padding(after).first() };
        next.is_none_or(|next| [self.0, b'\n', b'\r'].contains(next)).then_some(close)
    }

    /// Moves past a record of CSV, which takes more than a line if a quoted field does.
    /// Returns it, and whether it has a quote that is never closed.
    pub(super) fn next_record<'a>(
        self,
        text: &mut Text<'a>,
    ) -> Result<(&'a [u8], bool), ParseError> {
        let Some(mut line) = text.next_line()? else { return Ok((&[], false)) };
        if !self.is_csv() {
            return Ok((line, false));
        }
        let first_line = line;
        let offset_of = |part: &[u8]| part.as_ptr().addr() - text.bytes.as_ptr().addr();
        let (record_start, mut cursor) = (offset_of(first_line), *text);
        while let Some(open) = self.open_quote(line) {
            let open = offset_of(open);
            let window = &text.bytes[open..];
            // What follows a quote decides its meaning, so that must have arrived too.
            let seen = next_lone_quote(&window[1..]).map(|close| &window[close + 2..]);
            if seen.is_none_or(|after| {
                after.trim_ascii_start().is_empty() && memchr2(b'\n', b'\r', after).is_none()
            }) {
                // Above another row of the table, it is a stray quote and no endless field.
                let count = |line: &[u8]| line.iter().filter(|&&byte| byte == self.0).count();
                let is_row = |next: &[u8]| next.len() > 80 && count(next) == count(first_line);
                if window.len() < RECORD_LIMIT / 2
                    || text.can_grow()
                    || !text.peek_line()?.is_some_and(is_row)
                {
                    text.expect_end()?;
                }
            }
            let Some(close) = self.closing_quote(window) else {
                return Ok((first_line, true));
            };
            cursor.advance((open + close + 1).saturating_sub(cursor.at))?;
            let tail_start = cursor.at;
            line = cursor.next_line()?.unwrap_or(&text.bytes[tail_start..]);
            if self.open_quote(line).is_none() {
                let record = &text.bytes[record_start..offset_of(line) + line.len()];
                *text = cursor;
                return Ok((record, false));
            }
        }
        Ok((first_line, false))
    }

    /// The rest of `line` from a field whose opening quote is the last lone one on the line.
    fn open_quote(self, mut line: &[u8]) -> Option<&[u8]> {
        memchr(b'"', line)?;
        loop {
            line = self.without_padding(line);
            let quoted = match line.strip_prefix(b"\"").map(next_lone_quote) {
                Some(None) => return Some(line),
                Some(Some(_)) => self.closing_quote(line).unwrap_or(0),
                None => 0,
            };
            line = &line[quoted + self.find(&line[quoted..])? + 1..];
        }
    }
}

/// The fields of a line under every delimiter.
pub(super) fn all_fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    Delimiter::ALL.into_iter().flat_map(|delimiter| delimiter.split(line))
}

/// The first quote that is not one of a doubled pair.
fn next_lone_quote(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr(b'"', &text[at..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Drops padding, quotes, and the `="…"` or `'` that keep a spreadsheet from reading a number.
fn unwrap(field: &[u8]) -> &[u8] {
    let field = match field.trim_ascii() {
        [b'"', b'=', b'"', b'"', inner @ .., b'"', b'"', b'"']
        | [b'"', inner @ .., b'"']
        | [b'=', b'"', inner @ .., b'"']
        | [b'\'', inner @ .., b'\''] => trim_field(inner),
        _ => trim_field(field),
    };
    field.strip_prefix(b"'").unwrap_or(field)
}

/// What a field says, as any reader of CSV would have it.
pub(super) fn unquote(field: &[u8]) -> Cow<'_, [u8]> {
    let [b'"', inner @ .., b'"'] = field.trim_ascii_end() else { return field.into() };
    if !inner.contains(&b'"') {
        return inner.into();
    }
    let mut is_second = false;
    let is_kept = |&byte: &u8| {
        is_second = byte == b'"' && !is_second;
        byte != b'"' || is_second
    };
    inner.iter().copied().filter(is_kept).collect()
}
