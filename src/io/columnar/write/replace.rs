//! A column with new grids in the places of its own, in the type that it has.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, UInt32Array};
use arrow_schema::{ArrowError, DataType};
use arrow_select::concat::concat;
use arrow_select::take::take;

use crate::grid::{CELLS, Grid};
use crate::io::columnar::data::{items, string};
use crate::io::columnar::grids::{of_cells, of_texts};
use crate::io::render::Respeller;

/// New grids are too many and too unlike for a dictionary.
pub(super) fn replaced_type(data_type: &DataType) -> &DataType {
    if let DataType::Dictionary(_, values) = data_type { values } else { data_type }
}

/// A value for each of `rows`: its grid if it has one, and else the column's own.
pub(super) fn replace(
    column: &ArrayRef,
    rows: &[u32],
    grids: &[Option<Grid>],
    respeller: Respeller,
) -> Result<ArrayRef, ArrowError> {
    let mut old = take(column, &UInt32Array::from(rows.to_vec()), None)?;
    if let Some(dictionary) = old.as_any_dictionary_opt() {
        old = take(dictionary.values(), dictionary.keys(), None)?;
    }
    let given = || grids.iter().enumerate().filter_map(|(nth, grid)| Some((nth, grid.as_ref()?)));
    let Some((first, _)) = given().next() else { return Ok(old) };
    let new = if let Some((_, items)) = items(&old, first) {
        let cells: Vec<_> = given().map(|(_, grid)| *grid).collect();
        of_cells(old.data_type(), Grid::slice_as_bytes(&cells), CELLS, items.len())?
    } else {
        let respell = |(nth, grid): (usize, &Grid)| match string(&old, nth) {
            Some([0..=9, ..]) => grid.cells().to_vec(),
            text => respeller.respell(text.unwrap_or_default(), grid),
        };
        let texts: Vec<_> = given().map(respell).collect();
        of_texts(old.data_type(), texts.iter().map(Vec::as_slice))?
    };
    if new.len() == old.len() {
        return Ok(new);
    }
    // Arrow's `interleave` does this in one call, and adds half a megabyte to the program.
    let mut next = old.len() as u32..;
    let pick = |(nth, grid): (u32, &Option<Grid>)| grid.and_then(|_| next.next()).unwrap_or(nth);
    take(&concat(&[&old, &new])?, &UInt32Array::from_iter_values((0..).zip(grids).map(pick)), None)
}
