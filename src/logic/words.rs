//! The wording that the steps of both ladders share.

use std::fmt::{self, Write};

use crate::grid::Cell;

/// Says what a step places or removes.
pub(super) fn write_effect(
    f: &mut fmt::Formatter<'_>,
    placed: Option<(Cell, u8)>,
    removed: &[(Cell, u8)],
) -> fmt::Result {
    if let Some((cell, digit)) = placed {
        write!(f, "{cell} is {digit}")?;
    }
    for (nth, marks) in removed.chunk_by(|a, b| a.0 == b.0).enumerate() {
        let separator = if nth == 0 { "" } else { "; " };
        let digits = list(marks.iter().map(|(_, digit)| digit), "or");
        write!(f, "{separator}{} is not {digits}", short_name(marks[0].0))?;
    }
    Ok(())
}

pub(super) fn short_name(cell: Cell) -> String {
    format!("r{}c{}", cell.row(), cell.column())
}

/// Joins items as in `1, 2 and 3`.
pub(super) fn list(
    items: impl ExactSizeIterator<Item = impl fmt::Display>,
    conjunction: &str,
) -> String {
    let (mut text, count) = (String::new(), items.len());
    for (nth, item) in items.enumerate() {
        match nth {
            0 => write!(text, "{item}"),
            _ if nth + 1 == count => write!(text, " {conjunction} {item}"),
            _ => write!(text, ", {item}"),
        }
        .expect("a string takes any text");
    }
    text
}
