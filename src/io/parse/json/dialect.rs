//! What Python and people write for JSON: other quotes and escapes, `NaN`, `None`, tuples, comments,
//! and a comma before a closing bracket. No crate reads all that, or stops within a document.

use memchr::{memchr2, memchr3, memmem};

use crate::io::parse::error::{ParseError, Refusal};
use crate::io::parse::limits::NESTING_LIMIT;
use crate::io::parse::remarks::is_comment;
use crate::io::parse::spelling::owned_text;
use crate::io::parse::text::Text;

/// The length of the token at the start of `bytes`, or `None` if it may go on past them.
/// White space and comments are tokens, and a string that is never closed ends with its line.
fn token_length(bytes: &[u8]) -> Option<usize> {
    let is_mark = |byte: &u8| b"[]{}(),:".contains(byte) || byte.is_ascii_whitespace();
    let word_length = || bytes.iter().position(|byte| is_mark(byte) || *byte == b'"');
    match bytes.first()? {
        byte if is_mark(byte) => Some(1),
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
            // A stray mark among values must not hide the rest of a long line.
            let first = bytes.iter().find(|&&byte| byte != bytes[0])?;
            if !first.is_ascii_whitespace() && !first.is_ascii_alphabetic() {
                return word_length();
            }
            let line = memchr2(b'\n', b'\r', bytes)?;
            if is_comment(&bytes[..line]) { Some(line) } else { word_length() }
        }
        _ => word_length(),
    }
}

/// Whether a token means nothing: white space, a comment or a fence.
pub(crate) fn is_filler(token: &[u8]) -> bool {
    token[0].is_ascii_whitespace() || token.starts_with(b"/*") || is_comment(token)
}

/// Each token of `json` as JSON has it, with its offset. `NaN` and `Infinity` are left as they are.
pub(crate) fn translate(json: &[u8], mut take: impl FnMut(usize, &[u8])) {
    let tokens = |mut at: usize| {
        std::iter::from_fn(move || {
            let rest = json.get(at..).filter(|rest| !rest.is_empty())?;
            let token = &rest[..token_length(rest).unwrap_or(rest.len())];
            at += token.len();
            Some((at - token.len(), token))
        })
    };
    let closes = |at| {
        tokens(at).find(|(_, it)| !is_filler(it)).is_some_and(|(_, it)| b"]})".contains(&it[0]))
    };
    for (at, token) in tokens(0) {
        match token {
            [open @ (b'"' | b'\''), text @ .., close] if open == close => {
                take(at, &requote(text, *open))
            }
            b"," if closes(at + 1) => take(at, b" "),
            b"(" => take(at, b"["),
            b")" => take(at, b"]"),
            b"None" => take(at, b"null"),
            b"True" | b"False" => take(at, &token.to_ascii_lowercase()),
            b"nan" => take(at, b"NaN"),
            b"inf" | b"-inf" => take(at, &[&token[..token.len() - 3], b"Infinity"].concat()),
            _ => take(at, if is_filler(token) { b" " } else { token }),
        }
    }
}

/// The same as one text.
pub(crate) fn translated(json: &[u8]) -> Vec<u8> {
    let mut all = Vec::with_capacity(json.len());
    translate(json, |_, token| all.extend_from_slice(token));
    all
}

/// A string of JSON, for the `text` of one that may be Python's.
fn requote(mut text: &[u8], quote: u8) -> Vec<u8> {
    let mut json = vec![b'"'];
    while let [first, rest @ ..] = text {
        let code = |digits: usize| {
            let code = u32::from_str_radix(&owned_text(rest.get(1..=digits)?), 16).ok()?;
            Some((char::from_u32(code)?, 2 + digits))
        };
        let octal = rest.iter().take(3).take_while(|digit| (b'0'..b'8').contains(digit));
        let (character, length) = match (first, rest.first()) {
            (b'\\', Some(next))
                if b"\"\\bfnrtu".contains(next) || (*next, quote) == (b'/', b'"') =>
            {
                json.extend_from_slice(&text[..2]);
                text = &text[2..];
                continue;
            }
            (b'\\', Some(b'\'')) => ('\'', 2),
            (b'\\', Some(b'a')) => ('\x07', 2),
            (b'\\', Some(b'v')) => ('\x0b', 2),
            (b'\\', Some(b'x')) => code(2).unwrap_or(('\\', 1)),
            (b'\\', Some(b'U')) => code(8).unwrap_or(('\\', 1)),
            (b'\\', Some(b'0'..=b'7')) => {
                let code = octal.clone().fold(0, |code, digit| 8 * code + u32::from(digit - b'0'));
                (char::from_u32(code).unwrap_or_default(), 1 + octal.count())
            }
            (b'\\' | b'"' | ..b' ', _) => (char::from(*first), 1),
            _ => {
                json.push(*first);
                text = rest;
                continue;
            }
        };
        let quoted = serde_json::Value::from(character.to_string()).to_string();
        json.extend_from_slice(&quoted.as_bytes()[1..quoted.len() - 1]);
        text = &text[length..];
    }
    json.push(b'"');
    json
}

/// The next token, without moving past it.
pub(crate) fn peek_token<'a>(text: &Text<'a>) -> Result<&'a [u8], ParseError> {
    let rest = text.rest();
    let length = token_length(rest).map_or_else(|| text.expect_end().map(|()| rest.len()), Ok)?;
    Ok(&rest[..length])
}

/// The length of the value at the cursor, or `None` if the input ends within it.
pub(crate) fn value_length(
    text: &Text<'_>,
    outer_depth: usize,
) -> Result<Option<usize>, ParseError> {
    let (mut end, mut depth) = (*text, 0_usize);
    loop {
        let token = peek_token(&end)?;
        end.at += token.len();
        match token {
            [] => return Ok(None),
            b"[" | b"{" | b"(" if outer_depth + depth == NESTING_LIMIT => {
                return Err(Refusal::too_deep(text.line).into());
            }
            b"[" | b"{" | b"(" => depth += 1,
            b"]" | b"}" | b")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            return Ok(Some(end.at - text.at));
        }
    }
}

pub(crate) fn closer(opener: u8) -> u8 {
    if opener == b'[' { b']' } else { b'}' }
}

/// The first value of `bytes`. If it is cut off, it is closed after its last whole part.
pub(crate) fn first_value(bytes: &[u8]) -> Vec<u8> {
    let (mut at, mut open) = (0, Vec::new());
    let (mut whole, mut closers) = (0, Vec::new());
    while let Some(length) = token_length(&bytes[at..]) {
        match bytes[at] {
            opener @ (b'[' | b'{') => open.push(closer(opener)),
            b'(' => open.push(b')'),
            b']' | b'}' | b')' if open.len() <= 1 => return bytes[..=at].to_vec(),
            b']' | b'}' | b')' => drop(open.pop()),
            b',' if open.len() <= NESTING_LIMIT => (whole, closers) = (at, open.clone()),
            _ => {}
        }
        at += length;
    }
    bytes[..whole].iter().chain(closers.iter().rev()).copied().collect()
}
