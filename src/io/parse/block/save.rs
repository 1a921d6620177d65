//! The sections of a SadMan save, of which only `[Puzzle]` holds a puzzle.

use crate::io::parse::error::ParseError;
use crate::io::parse::remarks::{is_empty, is_malformed_mark};
use crate::io::parse::text::Text;

/// The name of a section of a SadMan save, which is a word in brackets.
fn section_name(line: &[u8]) -> Option<&[u8]> {
    let name = line.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    (name.len() > 2 && name.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b' '))
        .then_some(name)
}

/// Whether a line opens a section with the player's progress, which is no second puzzle.
pub(crate) fn opens_progress(line: &[u8]) -> bool {
    const SECTIONS: [&[u8]; 6] =
        [b"State", b"PencilMarks", b"Pencil Marks", b"Candidates", b"Colours", b"Colors"];
    section_name(line)
        .is_some_and(|name| SECTIONS.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

pub(crate) fn opens_save(line: &[u8]) -> bool {
    section_name(line).is_some_and(|name| name.eq_ignore_ascii_case(b"Puzzle"))
}

/// Moves past the sections at the cursor, up to the next puzzle's or to text outside any.
pub(crate) fn skip_sections(text: &mut Text<'_>) -> Result<(), ParseError> {
    let (mut ahead, mut is_within) = (*text, false);
    while let Some(line) = ahead.next_line()? {
        match section_name(line) {
            Some(_) if opens_save(line) => break,
            Some(_) => is_within = true,
            None if is_empty(line) => is_within = false,
            None if is_within && !(line.starts_with(b"[") || is_malformed_mark(line)) => {}
            None => break,
        }
        *text = ahead;
    }
    Ok(())
}
