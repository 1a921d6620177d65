//! The second reading of records that hold pencil marks.

use super::damage::Damage;
use super::parser::Parser;
use super::record::Records;

/// Makes the records of `text` that hold pencil marks sound.
pub(crate) fn recover_marks(parser: &dyn Parser, text: &[u8], records: &mut Records) {
    if records.all.len() > records.grids.len()
        && records.all.iter().any(|record| record.damage == Some(Damage::Marks))
    {
        let dividers = std::mem::take(&mut records.dividers);
        let old = std::mem::replace(records, Records { dividers, ..Records::default() });
        let mut answers = old.answers.iter().copied();
        for (record, grid) in old.iter() {
            let is_marks = grid == Err(Damage::Marks);
            match is_marks.then(|| parser.marks(text[record.span()].trim_ascii_end())).flatten() {
                Some((marks, answer)) => {
                    records.push_marks(record.clone(), marks);
                    records.answers.extend(answer);
                }
                None => {
                    records.push(record.clone(), grid.copied());
                    records.answers.extend(grid.ok().and_then(|_| answers.next()));
                }
            }
        }
    }
    records.pad_marks();
}
