//! Keeping text from users' files harmless in terminals, spreadsheets and JSON.

use std::borrow::Cow;

use memchr::memchr_iter;

use crate::grid::CELLS;
use crate::io::parse::Delimiter;

/// `text` with its control characters escaped, so that it cannot steer a terminal or split a row.
pub fn printable(text: &str) -> Cow<'_, str> {
    escaped_if(text, is_unsafe)
}

/// The same for a field of CSV, whose quotes keep a tab or a line end from splitting a row.
pub(super) fn without_escapes(text: &str) -> Cow<'_, str> {
    escaped_if(text, |found| is_unsafe(found) && !matches!(found, '\t' | '\n'))
}

fn is_unsafe(found: char) -> bool {
    let reorders = matches!(found, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    found.is_control() || reorders
}

fn escaped_if(text: &str, is_escaped: impl Fn(char) -> bool) -> Cow<'_, str> {
    // Without a branch, so with vectors.
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(&is_escaped) {
        return text.into();
    }
    let escape = |found: char| {
        if is_escaped(found) { found.escape_default().to_string() } else { found.into() }
    };
    text.chars().map(escape).collect::<String>().into()
}

/// Appends one field of a delimited record, quoted if need be, and never as a formula.
pub(super) fn push_field(out: &mut Vec<u8>, field: &[u8], delimiter: Delimiter) {
    let is_number = || {
        field.len() < CELLS
            && str::from_utf8(field).is_ok_and(|it| it.trim().parse::<f64>().is_ok())
    };
    // A lone dash, our name for standard input, is no formula.
    let is_formula =
        matches!(field.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', _, ..]) && !is_number();
    let needs_quotes = field.iter().any(|&byte| byte == delimiter.0 || b"\"\r\n".contains(&byte))
        || (field.is_empty() && delimiter == Delimiter::SPACE);
    out.extend(needs_quotes.then_some(b'"'));
    out.extend(is_formula.then_some(b'\''));
    if needs_quotes {
        for &byte in field {
            out.extend((byte == b'"').then_some(byte));
            out.push(byte);
        }
        out.push(b'"');
    } else {
        out.extend_from_slice(field);
    }
}

/// Appends a text of an input through `push`. A lone surrogate, which takes three bytes there and
/// which UTF-8 cannot hold, is written as its escape.
fn push_with_surrogates(out: &mut Vec<u8>, mut text: &[u8], push: impl Fn(&mut Vec<u8>, &[u8])) {
    let is_surrogate = |it: &[u8]| matches!(it, [0xed, 0xa0..=0xbf, 0x80..=0xbf, ..]);
    while let Some(at) = memchr_iter(0xed, text).find(|&at| is_surrogate(&text[at..])) {
        push(out, &text[..at]);
        let code = 0xd000 | u16::from(text[at + 1] & 0x3f) << 6 | u16::from(text[at + 2] & 0x3f);
        out.extend(format!("\\u{code:x}").bytes());
        text = &text[at + 3..];
    }
    push(out, text);
}

pub(super) fn push_kept_field(out: &mut Vec<u8>, field: &[u8], delimiter: Delimiter) {
    let mut text = Vec::with_capacity(field.len());
    push_with_surrogates(&mut text, field, Vec::extend_from_slice);
    push_field(out, &text, delimiter);
}

pub(super) fn push_kept_json_string(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    push_with_surrogates(out, text, |out, part| {
        let start = out.len();
        push_json_string(out, &String::from_utf8_lossy(part));
        out.pop();
        out.remove(start);
    });
    out.push(b'"');
}

pub(super) fn push_json_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("writing to a vector cannot fail");
}
