//! One of Arrow's columns as a field of a NumPy array, which has a fixed size and no nulls.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field};

use super::sheet::NO_CELL;
use crate::grid::{CELLS, Grid};
use crate::io::columnar::data::{datum, items, string};
use crate::io::columnar::grids::grid;
use crate::io::columnar::npy_header::DType;

pub(super) struct Column {
    name: String,
    /// Its type, if NumPy has the same: numbers, flags, or lists of numbers of a fixed length.
    own: Option<DType>,
    has_values: bool,
    /// Of any other type: whether every value is a grid, and the longest as text.
    are_grids: bool,
    longest: usize,
}

type Push<'a> = Box<dyn Fn(&mut Vec<u8>, usize) + 'a>;

fn own_type(data_type: &DataType, is_item: bool) -> Option<DType> {
    match data_type {
        DataType::Boolean if !is_item => Some(DType::native('b', 1)),
        DataType::FixedSizeList(item, length) => {
            Some(own_type(item.data_type(), true)?.in_array(&[*length as u64]))
        }
        _ => DType::code_of(data_type).map(|(kind, length)| DType::native(kind, length)),
    }
}

/// Whether a value is a grid and nothing more.
fn is_grid(array: &dyn Array, row: usize) -> bool {
    string(array, row).is_none_or(|text| text.len() == CELLS) && grid(array, row).is_ok()
}

impl Column {
    pub fn new(field: &Field) -> Self {
        let (name, own) = (field.name().clone(), own_type(field.data_type(), false));
        Self { name, own, has_values: false, are_grids: true, longest: 1 }
    }

    pub fn see(&mut self, array: &dyn Array) {
        self.has_values |= array.logical_null_count() < array.len();
        for row in (0..array.len()).take_while(|_| self.own.is_none()) {
            let datum = datum(array, row);
            self.are_grids &= datum.text().is_empty() || is_grid(array, row);
            self.longest = self.longest.max(datum.text().len());
        }
    }

    pub fn has_no_grid(&self) -> bool {
        !self.has_values && matches!(self.own, Some(DType::Array(..)))
    }

    /// A column that has shown no value goes by its name.
    fn holds_grids(&self) -> bool {
        self.are_grids && (self.longest > 1 || self.name == "puzzle")
    }

    pub fn field(&self) -> (String, DType) {
        let dtype = match &self.own {
            Some(own) => own.clone(),
            None if self.holds_grids() => DType::native('u', 1).in_array(&[CELLS as u64]),
            None => DType::native('U', self.longest),
        };
        (self.name.clone(), dtype)
    }

    /// What appends the bytes of a row.
    pub fn pusher<'a>(&'a self, array: &'a ArrayRef) -> Push<'a> {
        match (&self.own, array.as_boolean_opt()) {
            (Some(_), Some(flags)) => Box::new(|out, row| {
                out.push((flags.is_valid(row) && flags.value(row)).into());
            }),
            (Some(_), None) => number_pusher(array),
            (None, _) if self.holds_grids() => Box::new(|out, row| {
                out.extend(grid(array, row).as_ref().map_or(&[NO_CELL; CELLS], Grid::cells));
            }),
            (None, _) => Box::new(|out, row| {
                let end = out.len() + 4 * self.longest;
                let datum = datum(array, row);
                let text = String::from_utf8_lossy(datum.text());
                out.extend(text.chars().flat_map(|symbol| u32::from(symbol).to_ne_bytes()));
                out.resize(end, 0);
            }),
        }
    }
}

/// A missing number has all its bits set, which is -1 or NaN. A missing cell is a blank, and a
/// missing list has no cells at all.
fn number_pusher(array: &ArrayRef) -> Push<'_> {
    let (mut leaves, mut count) = (array, 1);
    while let Some((values, range)) = items(leaves, 0) {
        (leaves, count) = (values, count * range.len());
    }
    let (data, width) = (leaves.to_data(), leaves.data_type().primitive_width().unwrap_or(0));
    Box::new(move |out, row| {
        let (first, start) = (row * count, out.len());
        out.extend_from_slice(
            &data.buffers()[0][(data.offset() + first) * width..][..count * width],
        );
        let Some(nulls) = data.nulls() else { return };
        let filler = match array.data_type().is_nested() {
            false => u8::MAX,
            true if array.is_null(row) => i8::MAX as u8,
            true => 0,
        };
        let numbers = out[start..].chunks_mut(width).zip(first..);
        numbers.filter(|(_, at)| nulls.is_null(*at)).for_each(|(number, _)| number.fill(filler));
    })
}
