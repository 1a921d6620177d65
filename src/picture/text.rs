//! Words and numbers as people read them.

use crate::io::printable;

/// Text from a file, with no more than `most` characters, and none that XML forbids or that could steer
/// a terminal.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let cut = text.char_indices().nth(most).map(|(at, _)| format!("{}…", &text[..at]));
    printable(cut.as_deref().unwrap_or(text)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// As in `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// As in `1 record` and `1,000 records`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
