//! Pencil marks, drawn.

use crate::grid::{Candidates, Cell};
use crate::io::parse::NO_CANDIDATE;

/// Nine rows in a frame, with each column as wide as its longest list.
pub(super) fn push_drawing(out: &mut Vec<u8>, marks: &Candidates) {
    let list = |cell| match marks.digits(cell).map(|digit| b'0' + digit).collect::<Vec<_>>() {
        digits if digits.is_empty() => NO_CANDIDATE.into(),
        digits => digits,
    };
    let lists: Vec<Vec<u8>> = Cell::all().map(list).collect();
    let widths: [usize; 9] = std::array::from_fn(|column| {
        lists.iter().skip(column).step_by(9).map(Vec::len).max().unwrap_or(0) + 1
    });
    let rule = |stack: &[usize]| format!("+{}", "-".repeat(1 + stack.iter().sum::<usize>()));
    let border = widths.chunks(3).map(rule).collect::<String>() + "+\n";
    for (at, list) in lists.iter().enumerate() {
        out.extend_from_slice(if at % 27 == 0 { border.as_bytes() } else { b"" });
        out.extend_from_slice(if at % 3 == 0 { b"| " } else { b"" });
        out.extend_from_slice(list);
        out.resize(out.len() + widths[at % 9] - list.len(), b' ');
        out.extend_from_slice(if at % 9 == 8 { b"|\n" } else { b"" });
    }
    out.extend_from_slice(border.as_bytes());
}
