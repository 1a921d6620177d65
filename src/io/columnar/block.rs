//! Some neighbouring rows of a table, decoded.

use arrow_array::ArrayRef;

use super::data::{bytes, datum, resolve};
use super::grids::{grid, push_plain_grids};
use crate::grid::Grid;
use crate::io::parse::table::{GridColumns, read_marks};
use crate::io::parse::{Damage, Datum, Record, Records};

pub(in crate::io) struct Block {
    /// Those that are not read hold nulls.
    pub(super) columns: Vec<ArrayRef>,
    pub(super) rows: usize,
    pub(super) grids: GridColumns,
}

impl Block {
    pub fn read_into(&self, records: &mut Records) {
        records.clear();
        let GridColumns { puzzle, answer, extracts, takes_marks } = self.grids;
        let column = self.columns.get(puzzle).filter(|_| !extracts);
        if column.and_then(|column| push_plain_grids(column, &mut records.grids)).is_some() {
            records.all.extend((0..self.rows).map(Record::row));
            let rows =
                answer.into_iter().flat_map(|answer| (0..self.rows).map(move |row| (answer, row)));
            return records.answers.extend(rows.map(|(answer, row)| self.grid(answer, row)));
        }
        records.clear();
        for row in 0..self.rows {
            let grid = match extracts {
                true => self.datum(puzzle, row).last_full_grid().ok_or(Damage::NoGrid),
                false => self.grid(puzzle, row),
            };
            let is_marks = takes_marks && grid == Err(Damage::Marks);
            let marks = is_marks.then(|| read_marks(self.bytes(puzzle, row)?.trim_ascii())?.ok());
            match marks.flatten() {
                Some(marks) => records.push_marks(Record::row(row), marks),
                None => records.push(Record::row(row), grid),
            }
            if let Some(answer) = answer.filter(|_| records.answers.len() < records.grids.len()) {
                records.answers.push(self.grid(answer, row));
            }
        }
        records.pad_marks();
    }

    #[inline]
    pub fn grid(&self, column: usize, row: usize) -> Result<Grid, Damage> {
        grid(&self.columns[column], row)
    }

    pub fn datum(&self, column: usize, row: usize) -> Datum<'_> {
        datum(&self.columns[column], row)
    }

    /// The value's bytes, if it is a string.
    pub(super) fn bytes(&self, column: usize, row: usize) -> Option<&[u8]> {
        resolve(&self.columns[column], row).and_then(|(array, row)| bytes(array, row))
    }

    /// The columns of the puzzle and of its answer.
    pub fn grid_columns(&self) -> [Option<usize>; 2] {
        [Some(self.grids.puzzle), self.grids.answer]
    }
}
