//! The first record of a file of one puzzle a line, and its delimiter.

use crate::grid::{CELLS, is_cell};
use crate::io::parse::cells::{is_scientific, leading_grid, read_cell, resembles_grid};
use crate::io::parse::names::names_grids;
use crate::io::parse::survey::SURVEYED_RECORDS;
use crate::io::parse::{Answers, Delimiter, Options, Stop, Text};

/// A line that holds a grid, split by the delimiter that fits it best.
pub(super) struct Sample<'a> {
    pub delimiter: Delimiter,
    pub fields: Vec<&'a [u8]>,
    /// The first field that resembles a grid, or `None` if the cells have a field each.
    pub column: Option<usize>,
}

impl<'a> Sample<'a> {
    pub fn of(text: Text<'a>, options: &Options) -> Result<Option<Self>, Stop> {
        let line = text.peek_line()?.unwrap_or_default();
        let Some(mut first) = Self::of_line(line) else { return Ok(None) };
        if first.fields.len() == 1 && options.answers == Answers::Detect {
            first.delimiter = Self::later_delimiter(text)?.unwrap_or(first.delimiter);
        }
        let (record, _) = first.delimiter.next_record(&mut { text })?;
        Ok(Some(Self { fields: first.delimiter.split(record).collect(), ..first }))
    }

    /// The delimiter of the first record that has an answer, for a file whose first has none.
    fn later_delimiter(mut text: Text<'a>) -> Result<Option<Delimiter>, Stop> {
        for _ in 0..SURVEYED_RECORDS {
            let line = match text.next_line() {
                Ok(Some(line)) => line,
                Err(stop) if text.can_grow() => return Err(stop),
                _ => break,
            };
            let is_pair = |sample: &Self| {
                sample.fields.iter().filter(|field| resembles_grid(field)).count() > 1
            };
            if let Some(pair) = Self::of_line(line).filter(is_pair) {
                return Ok(Some(pair.delimiter));
            }
        }
        Ok(None)
    }

    /// A name for each field. R writes none above its first column, which holds the rows' names.
    pub fn names_in(&self, header: &'a [u8]) -> Vec<&'a [u8]> {
        let mut names: Vec<_> = self.delimiter.split(header).collect();
        if names.len() + 1 == self.fields.len() && self.column != Some(0) {
            let is_shifted = match names.iter().position(|name| names_grids(name)) {
                Some(named) if self.column.is_some() => !resembles_grid(self.fields[named]),
                _ => !self.fields[names.len()].is_empty(),
            };
            names.splice(..0, is_shifted.then_some(&b""[..]));
        }
        names
    }

    fn of_line(line: &'a [u8]) -> Option<Self> {
        let splits = Delimiter::ALL.map(|delimiter| {
            let fields: Vec<_> = delimiter.split(line).collect();
            Self { delimiter, column: first_grid(&fields), fields }
        });
        let ranks =
            splits.iter().enumerate().filter_map(|(index, sample)| Some((sample.rank()?, index)));
        match ranks.min() {
            Some((_, index)) => splits.into_iter().nth(index),
            None => splits.into_iter().find(Self::is_spread),
        }
    }

    /// Smaller is better: the earliest grid, then the split that leaves it most alone.
    fn rank(&self) -> Option<(usize, bool, usize, bool)> {
        let field = self.fields[self.column?];
        // By its longest run of cells, since a wrong split can glue an id to its front.
        let cells = field.rsplit(|&byte| !is_cell(byte)).max_by_key(|run| run.len())?;
        let is_shared = field.iter().any(|byte| b",;:|\t".contains(byte));
        let is_absent = self.fields.len() == 1 && self.delimiter != Delimiter::SPACE;
        Some((cells.as_ptr().addr(), is_shared, field.len().abs_diff(CELLS), is_absent))
    }

    fn is_spread(&self) -> bool {
        let cells = self.fields.iter().filter(|field| read_cell(field).is_some());
        cells.clone().count() >= 60 && cells.into_iter().any(|field| !field.is_empty())
    }
}

/// The first field that is a grid or was meant as one, if there is more than a lost grid.
fn first_grid(fields: &[&[u8]]) -> Option<usize> {
    // A quote that is left open should make a damaged record, not a title.
    let is_candidate = |field: &[u8]| resembles_grid(field.strip_prefix(b"\"").unwrap_or(field));
    fields.iter().find(|field| is_candidate(field) && !is_scientific(field))?;
    // Beside a sound puzzle, a shorter run of digits is an id.
    let has_puzzle =
        fields.iter().any(|field| leading_grid(field).is_some_and(|grid| !grid.is_full()));
    fields.iter().position(|field| {
        is_candidate(field) && (!has_puzzle || field.len() >= 60 || is_scientific(field))
    })
}
