//! Writing a grid in another's place, spelled as that one was.

use super::row::Row;
use crate::grid::{CELLS, Grid, cell_value, is_cell};
use crate::io::parse::{Datum, Found, Spans, find_puzzle};

#[derive(Clone, Copy)]
pub(in crate::io) struct Respeller {
    /// `None` keeps each grid's own.
    pub blank: Option<u8>,
    /// How many fields a row has.
    pub fields: usize,
}

impl Respeller {
    /// A row's new puzzle, and its new answer.
    pub fn grids(self, row: &dyn Row) -> [Option<&Grid>; 2] {
        [0, 1].map(|field| (field < self.fields).then(|| row.value(field).grid())?)
    }

    /// Appends `record` with each grid in the place of its spans.
    pub(super) fn push_record(
        self,
        out: &mut Vec<u8>,
        record: &[u8],
        grids: [(Spans, Option<&Grid>); 2],
    ) {
        let mut changes = Vec::new();
        for (spans, grid) in grids {
            match (&spans[..], grid) {
                ([span], Some(grid)) => {
                    changes.push((span.clone(), self.respell(&record[span.clone()], grid)));
                }
                (_, Some(grid)) => {
                    let cells = grid.to_ascii(self.blank.unwrap_or(b'0'));
                    changes.extend(spans.into_iter().zip(cells.map(|cell| vec![cell])));
                }
                (_, None) => {}
            }
        }
        changes.sort_by_key(|(span, _)| span.start);
        let mut copied = 0;
        for (span, text) in changes {
            // A puzzle that is read as its own answer is written once.
            if span.start >= copied {
                out.extend_from_slice(&record[copied..span.start]);
                out.extend_from_slice(&text);
                copied = span.end;
            }
        }
        out.extend_from_slice(&record[copied..]);
    }

    /// `old` with `grid` for its own. The words of a prompt stay.
    pub fn respell(self, old: &[u8], grid: &Grid) -> Vec<u8> {
        let is_prompt =
            || Datum::Json(old.into()).grid().is_err() && Datum::Text(old.into()).is_prompt();
        if old.len() <= CELLS + 2 || !is_prompt() {
            return self.respell_cells(old, grid);
        }
        let is_changed = |found: &Found| found.grid() != Some(*grid) || self.blank.is_some();
        let Some(Found { span, .. }) = find_puzzle(old).ok().filter(is_changed) else {
            return old.into();
        };
        [&old[..span.start], &self.respell_cells(&old[span.clone()], grid), &old[span.end..]]
            .concat()
    }

    /// `old` with the cells of `grid`. If its cells are not single characters, it gives way to the
    /// plainest spelling of its kind.
    fn respell_cells(self, old: &[u8], grid: &Grid) -> Vec<u8> {
        let is_list = old.starts_with(b"[");
        let quote = old.first().filter(|first| b"\"'".contains(first));
        let run = old.iter().skip(quote.iter().len()).take_while(|&&byte| is_cell(byte)).count();
        let is_plain = run == CELLS || old.iter().filter(|&&byte| is_cell(byte)).count() == CELLS;
        let own = || old.iter().copied().find(|&byte| cell_value(byte) == Some(0) && is_plain);
        let blank = match self.blank.filter(|_| !is_list).or_else(own) {
            Some(blank) => blank,
            None if is_list => b'0',
            None => b'.',
        };
        let mut cells = grid.to_ascii(blank).into_iter();
        if is_plain {
            let renew = |&byte: &u8| is_cell(byte).then(|| cells.next()).flatten().unwrap_or(byte);
            return old.iter().map(renew).collect();
        }
        if !is_list {
            return quote.copied().into_iter().chain(cells).chain(quote.copied()).collect();
        }
        let list = |items: Vec<Vec<u8>>| [&b"["[..], &items.join(&b", "[..]), b"]"].concat();
        let cells: Vec<_> = cells.map(|cell| vec![cell]).collect();
        match old[1..].trim_ascii_start().starts_with(b"[") {
            true => list(cells.chunks(9).map(|row| list(row.to_vec())).collect()),
            false => list(cells),
        }
    }
}
