//! Finding where JSON values end, without parsing them. A document may be larger than memory.

use memchr::memchr3;

use crate::io::parse::{NESTING_LIMIT, Refusal, Stop, Text};

/// The length of the token at the start of `bytes`, or `None` if it may go on past them.
/// White space is a token, and a string that is never closed ends with its line.
pub(super) fn token_length(bytes: &[u8]) -> Option<usize> {
    let is_mark = |byte: &u8| b"[]{},:".contains(byte);
    match bytes.first()? {
        byte if is_mark(byte) || byte.is_ascii_whitespace() => Some(1),
        b'"' => {
            let mut at = 1;
            loop {
                at += memchr3(b'"', b'\\', b'\n', bytes.get(at..)?)?;
                if bytes[at] != b'\\' {
                    return Some(at + 1);
                }
                at += 2;
            }
        }
        _ => bytes
            .iter()
            .position(|byte| is_mark(byte) || byte.is_ascii_whitespace() || *byte == b'"'),
    }
}

/// The next token, without moving past it.
pub(super) fn peek_token<'a>(text: &Text<'a>) -> Result<&'a [u8], Stop> {
    let rest = text.rest();
    let length = token_length(rest).map_or_else(|| text.expect_end().map(|()| rest.len()), Ok)?;
    Ok(&rest[..length])
}

/// The length of the value at the cursor, or `None` if the input ends within it.
pub(super) fn value_length(text: &Text<'_>, outer_depth: usize) -> Result<Option<usize>, Stop> {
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
