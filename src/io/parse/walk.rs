//! Taking a parser through as much of a text as it can decide.

use memchr::memchr2;

use super::error::{ParseError, Refusal};
use super::limits::RECORD_LIMIT;
use super::parser::{Parser, Pass};
use super::text::Text;

/// How far a walk came.
pub(crate) struct Walked {
    /// Where the next step starts.
    pub end: usize,
    /// The line ends before that.
    pub lines: u32,
    /// Why the next step can never be taken.
    pub refusal: Option<Refusal>,
}

/// Takes every step that starts before `until` and that `text` is enough for.
///
/// No step is shown more than one record may take, so that the limit is the same wherever chunks end.
pub(crate) fn walk(
    parser: &mut dyn Parser,
    text: Text<'_>,
    until: usize,
    mut pass: Pass<'_>,
) -> Walked {
    let (mut cursor, until) = (text, until.min(text.bytes.len()));
    let refusal = loop {
        let start = cursor.at;
        cursor.bytes = &text.bytes[..text.bytes.len().min(start + RECORD_LIMIT)];
        let sees_all = cursor.bytes.len() == text.bytes.len();
        cursor.complete = text.complete && sees_all;
        let visible = until.min(cursor.bytes.len());
        match parser.steps(&mut cursor, visible, &mut pass) {
            Err(ParseError::Refused(refusal)) => break Some(refusal),
            _ if cursor.at >= until => break None,
            _ if sees_all && !text.complete => break None,
            _ if sees_all || cursor.at == start => {
                break Some(Refusal::too_long().below(cursor.line));
            }
            _ => {}
        }
    };
    let is_at_end = text.complete && cursor.at == text.bytes.len();
    let unfinished =
        || parser.finish().err().filter(|_| is_at_end).map(|end| end.below(cursor.line));
    Walked { end: cursor.at, lines: cursor.line, refusal: refusal.or_else(unfinished) }
}

/// Where a walk through all the text up to the end of `history` is likely to have stopped.
///
/// It starts at any line. Parsers recover from damage, so they fall into step within a few records.
pub(crate) fn guess_resumption(parser: &mut dyn Parser, history: &[u8]) -> Option<usize> {
    let at = if history.is_empty() { 0 } else { memchr2(b'\n', b'\r', history)? + 1 };
    let walked = walk(parser, Text { at, ..Text::new(history, false) }, usize::MAX, Pass::Skip);
    walked.refusal.is_none().then_some(walked.end)
}
