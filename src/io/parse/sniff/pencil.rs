//! Recognising drawn pencil marks.

use super::preamble::Preamble;
use crate::grid::CELLS;
use crate::io::parse::error::ParseError;
use crate::io::parse::format::{Format, Grammar};
use crate::io::parse::options::{Layout, Options};
use crate::io::parse::pencil::line::{Cell, Line};
use crate::io::parse::pencil::parser::{cells_of, next_rows};
use crate::io::parse::scan::FEWEST_LISTS;
use crate::io::parse::text::Text;

/// Recognises the first row of a grid that has no blank, and cells with several digits.
pub(super) fn probe(
    text: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Option<Format>, ParseError> {
    let is_plain = |cells: &[Cell]| cells.contains(&Cell::Blank);
    let line = text.peek_line()?.filter(|_| options.takes_marks).map(Line::of);
    let is_pencil = match line {
        Some(Line::Row(_) | Line::Record(_)) if options.layout == Some(Layout::Pencil) => true,
        Some(Line::Row(cells)) if matches!(cells.len(), 9 | CELLS) && !is_plain(&cells) => {
            let cells = cells_of(&next_rows(&mut { text })?);
            let lists = cells.iter().filter(|cell| cell.is_list()).count();
            let damaged = cells.iter().filter(|&&cell| cell == Cell::Damaged).count();
            cells.len() > CELLS / 2 && lists >= FEWEST_LISTS.max(2 * damaged) && !is_plain(&cells)
        }
        _ => false,
    };
    // The border above belongs to the grid, and a damaged first row too.
    let is_part =
        |(_, line): &(Text<'_>, &[u8])| matches!(Line::of(line), Line::Border | Line::Row(_));
    let start = || above.titles().rev().take_while(is_part).last().map_or(text, |(start, _)| start);
    let reason = "the cells of its first grid are lists of digits";
    Ok(is_pencil.then(|| Format::new(Layout::Pencil, reason, Grammar::Pencil, start())))
}
