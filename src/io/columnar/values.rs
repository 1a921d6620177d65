//! Arrow's columns in memory, for the Python package, which then takes whatever a file may hold.
//! It is no part of the library's API.

use arrow_array::{Array, ArrayRef};
use arrow_schema::ArrowError;

pub use super::data::string;
use super::data::{datum, items, resolve};
use super::grids;
use crate::grid::{CELLS, Grid};
use crate::io::parse::Damage;

/// The grid in a row, or why there is none.
pub fn grid(array: &dyn Array, row: usize) -> Result<Grid, String> {
    grids::grid(array, row).or_else(|damage| match (damage, resolve(array, row)) {
        (Damage::NoGrid, None) => Err("null is no grid".into()),
        (Damage::NoGrid, Some(_)) => Err(format!(
            "{} is no grid: give one column of strings, or of lists of numbers",
            array.data_type()
        )),
        // A batch of one grid.
        (Damage::Rows(1), Some((array, row))) => {
            items(array, row).map_or(Err(damage.to_string()), |(items, at)| grid(items, at.start))
        }
        _ => Err(damage.to_string()),
    })
}

/// The last full grid in the free text of a row, or in the strings of a chat's messages.
pub fn last_full_grid(array: &dyn Array, row: usize) -> Option<Grid> {
    datum(array, row).last_full_grid()
}

/// A column of these `cells` in the type of `model`. `None` unless that starts with a list, or
/// with a string of the bytes 0 to 9.
pub fn like(model: &dyn Array, cells: &[u8]) -> Option<Result<ArrayRef, ArrowError>> {
    let (model, row) = resolve(model, 0)?;
    match (string(model, row), items(model, row)) {
        (Some([0..=9, ..]), _) => Some(grids::of_texts(model.data_type(), cells.chunks(CELLS))),
        (_, items) => Some(grids::of_cells(model.data_type(), cells, CELLS, items?.1.len())),
    }
}
