//! Pencil marks in one field: nine characters for each cell.
//!
//! Every layout's parser calls such a field damaged, so plain puzzles pay nothing for them. A
//! reader that takes pencil marks then reads those records again.

use super::damage::Damage;
use crate::grid::{CELLS, Candidates, is_cell};

const LENGTH: usize = 9 * CELLS;

/// What a field comes to if it starts with about as many cells as pencil marks have.
pub(crate) fn read_marks(field: &[u8]) -> Option<Result<Candidates, Damage>> {
    if field.len() < LENGTH - CELLS {
        return None;
    }
    let length = field.iter().take_while(|&&byte| is_cell(byte)).count();
    (length.abs_diff(LENGTH) < CELLS).then(|| {
        let text = field[..length].try_into().map_err(|_| Damage::MarksLength(length as u32))?;
        Candidates::from_ascii(text).ok_or(Damage::MisplacedMark)
    })
}
