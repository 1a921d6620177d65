//! Some neighbouring rows of a table, decoded.

use super::parse::table::{GridColumns, read_marks};
use super::parse::{Damage, Record, Records};
use super::store::Arrays;

pub(super) struct Block {
    /// The columns that are not read hold nulls.
    pub arrays: Box<dyn Arrays>,
    pub grids: GridColumns,
}

impl Block {
    /// `records` must be empty.
    pub fn read_into(&self, records: &mut Records) {
        let (arrays, rows) = (&*self.arrays, 0..self.arrays.rows());
        let GridColumns { puzzle, answer, extracts, takes_marks } = self.grids;
        if !extracts && arrays.push_plain_grids(puzzle, &mut records.grids).is_some() {
            records.all.extend(rows.clone().map(Record::row));
            if let Some(answer) = answer {
                records.answers.extend(rows.map(|row| arrays.grid(answer, row)));
            }
            return;
        }
        records.clear();
        for row in rows {
            let grid = match extracts {
                true => arrays.datum(puzzle, row).last_full_grid().ok_or(Damage::NoGrid),
                false => arrays.grid(puzzle, row),
            };
            let is_marks = takes_marks && grid == Err(Damage::Marks);
            let marks = is_marks.then(|| read_marks(arrays.bytes(puzzle, row)?.trim_ascii())?.ok());
            match marks.flatten() {
                Some(marks) => records.push_marks(Record::row(row), marks),
                None => records.push(Record::row(row), grid),
            }
            if let Some(answer) = answer.filter(|_| records.answers.len() < records.grids.len()) {
                records.answers.push(arrays.grid(answer, row));
            }
        }
        records.pad_marks();
    }
}
