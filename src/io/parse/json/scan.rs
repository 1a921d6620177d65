//! Finding where JSON values end, without parsing them. A document may be larger than memory.

use memchr::{memchr2, memchr3, memmem};
use serde_json::Value;

use crate::io::parse::error::{ParseError, Refusal};
use crate::io::parse::limits::NESTING_LIMIT;
use crate::io::parse::remarks::is_comment;
use crate::io::parse::spelling::owned_text;
use crate::io::parse::text::Text;

/// The length of the token at the start of `bytes`, or `None` if it may go on past them.
/// White space and comments are tokens, and a string that is never closed ends with its line.
pub(super) fn token_length(bytes: &[u8]) -> Option<usize> {
    let is_mark = |byte: &u8| b"[]{},:".contains(byte);
    let word_length = || {
        bytes.iter().position(|byte| is_mark(byte) || byte.is_ascii_whitespace() || *byte == b'"')
    };
    match bytes.first()? {
        byte if is_mark(byte) || byte.is_ascii_whitespace() => Some(1),
        &quote @ (b'"' | b'\'') => {
            let mut at = 1;
            loop {
                at += memchr3(quote, b'\\', b'\n', bytes.get(at..)?)?;
                if bytes[at] != b'\\' {
                    return Some(at + 1);
                }
                at += 2;
            }
        }
        b'/' if bytes.starts_with(b"/*") => memmem::find(&bytes[2..], b"*/").map(|end| end + 4),
        b'/' | b'#' | b'`' | b'~' | b';' | b'%' => {
            let line = memchr2(b'\n', b'\r', bytes)?;
            // A stray mark among values must not hide the rest of a long line.
            let text = bytes[..line].iter().find(|&&byte| byte != bytes[0]);
            if text.is_none_or(|first| *first == b' ' || first.is_ascii_alphabetic())
                && is_comment(&bytes[..line])
            {
                Some(line)
            } else {
                word_length()
            }
        }
        _ => word_length(),
    }
}

/// Whether a token means nothing: white space, a comment or a fence.
pub(super) fn is_filler(token: &[u8]) -> bool {
    token[0].is_ascii_whitespace() || token.starts_with(b"/*") || is_comment(token)
}

/// Reads JSON, and what Python and people write for it: `NaN`, `None`, single quotes, comments, a comma
/// before a closing bracket. Bytes that are not UTF-8 do no harm in a field that holds no puzzle.
pub(super) fn parse(json: &[u8]) -> Option<Value> {
    let json = owned_text(json);
    serde_json::from_str(&json)
        .ok()
        .or_else(|| serde_json::from_slice(&made_strict(json.as_bytes())).ok())
}

pub(super) fn made_strict(mut json: &[u8]) -> Vec<u8> {
    let mut strict = Vec::with_capacity(json.len());
    while !json.is_empty() {
        let (token, rest) = json.split_at(token_length(json).unwrap_or(json.len()));
        match token {
            b"NaN" | b"nan" | b"Infinity" | b"-Infinity" => {
                strict.extend([b"\"", token, b"\""].concat())
            }
            b"]" | b"}" if strict.trim_ascii_end().ends_with(b",") => {
                strict.truncate(strict.trim_ascii_end().len() - 1);
                strict.extend(token);
            }
            b"None" => strict.extend(b"null"),
            b"True" | b"False" => strict.extend(token.to_ascii_lowercase()),
            [b'\'', text @ .., b'\''] => {
                strict
                    .extend(Value::from(owned_text(text).replace("\\n", "\n")).to_string().bytes());
            }
            _ if is_filler(token) => strict.push(b' '),
            _ => strict.extend(token),
        }
        json = rest;
    }
    strict
}

/// The next token, without moving past it.
pub(super) fn peek_token<'a>(text: &Text<'a>) -> Result<&'a [u8], ParseError> {
    let rest = text.rest();
    let length = token_length(rest).map_or_else(|| text.expect_end().map(|()| rest.len()), Ok)?;
    Ok(&rest[..length])
}

/// The length of the value at the cursor, or `None` if the input ends within it.
pub(super) fn value_length(
    text: &Text<'_>,
    outer_depth: usize,
) -> Result<Option<usize>, ParseError> {
    let (mut end, mut depth) = (*text, 0_usize);
    loop {
        let token = peek_token(&end)?;
        end.at += token.len();
        match token {
            [] => return Ok(None),
            b"[" | b"{" if outer_depth + depth == NESTING_LIMIT => {
                return Err(Refusal::too_deep(text.line).into());
            }
            b"[" | b"{" => depth += 1,
            b"]" | b"}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            return Ok(Some(end.at - text.at));
        }
    }
}

pub(super) fn closer(opener: u8) -> u8 {
    if opener == b'[' { b']' } else { b'}' }
}

/// The first value of `bytes`. If it is cut off, it is closed after its last whole part.
pub(super) fn first_value(bytes: &[u8]) -> Vec<u8> {
    let (mut at, mut open) = (0, Vec::new());
    let (mut whole, mut closers) = (0, Vec::new());
    while let Some(length) = token_length(&bytes[at..]) {
        match bytes[at] {
            opener @ (b'[' | b'{') => open.push(closer(opener)),
            b']' | b'}' if open.len() <= 1 => return bytes[..=at].to_vec(),
            b']' | b'}' => drop(open.pop()),
            b',' if open.len() <= NESTING_LIMIT => (whole, closers) = (at, open.clone()),
            _ => {}
        }
        at += length;
    }
    bytes[..whole].iter().chain(closers.iter().rev()).copied().collect()
}
