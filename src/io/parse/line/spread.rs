//! A grid whose cells have a field each.

use crate::grid::{CELLS, Grid};
use crate::io::parse::damage::Damage;
use crate::io::parse::spelling::{read_cell, settle};

/// Reads the fields from `first` on, in a record that must have `of` fields. `order`, unless it is
/// empty, gives the field that belongs in each field's place.
pub(super) fn spread_grid<'a>(
    fields: impl Iterator<Item = &'a [u8]>,
    first: usize,
    of: usize,
    order: &[usize],
) -> Result<Grid, Damage> {
    let (mut cells, mut found, mut is_sound) = ([0; CELLS], 0_usize, true);
    for field in fields {
        if let Some(cell) = cells.get_mut(found.wrapping_sub(first)) {
            let value = read_cell(field);
            (*cell, is_sound) = (value.unwrap_or(0), is_sound && value.is_some());
        }
        found += 1;
    }
    // A field too many or too few would shift every cell after it.
    if found != of || first + CELLS > of {
        let expected = of.max(first + CELLS) as u32;
        return Err(Damage::Fields { found: found as u32, expected });
    }
    if !is_sound {
        return Err(Damage::Cell);
    }
    let place =
        |cell: usize| order.get(first + cell)?.checked_sub(first).filter(|&place| place < CELLS);
    settle(if order.is_empty() {
        cells
    } else {
        std::array::from_fn(|cell| cells[place(cell).unwrap_or(cell)])
    })
}
