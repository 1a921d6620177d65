//! Grids in arrays of any type that can hold them: strings, lists of 81 cells, or lists of rows.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::UInt8Type;
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BinaryArray, BinaryViewArray, FixedSizeBinaryArray,
    FixedSizeListArray, LargeBinaryArray, LargeListArray, LargeStringArray, ListArray,
    PrimitiveArray, StringArray, StringViewArray,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{ArrowError, DataType};
use num_traits::AsPrimitive;

use super::data::{bytes, items, resolve, with_number_type};
use crate::grid::{CELLS, Grid};
use crate::io::parse::table::Content;
use crate::io::parse::{
    Damage, number_value, parse_grid, parse_with_usual_blanks, read_cell, read_grid, settle,
};

pub(super) fn push_plain_grids(array: &dyn Array, grids: &mut Vec<Grid>) -> Option<()> {
    let mut push = |text: &str| {
        // Parsed in its place: moving a grid costs as much as parsing it.
        grids.push(Grid::EMPTY);
        parse_with_usual_blanks(text.as_bytes().try_into().ok()?, grids.last_mut()?).then_some(())
    };
    match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().iter().try_for_each(|text| push(text?)),
        DataType::LargeUtf8 => array.as_string::<i64>().iter().try_for_each(|text| push(text?)),
        DataType::Utf8View => array.as_string_view().iter().try_for_each(|text| push(text?)),
        _ => {
            let lists = array.as_fixed_size_list_opt().filter(|lists| lists.null_count() == 0)?;
            let cells = match (lists.value_length(), lists.values().as_fixed_size_list_opt()) {
                (81, None) => lists.values(),
                (9, Some(rows)) if rows.value_length() == 9 && rows.null_count() == 0 => {
                    rows.values()
                }
                _ => return None,
            };
            let cells = cells.as_primitive_opt::<UInt8Type>().filter(|it| it.null_count() == 0)?;
            Grid::slice_from_bytes(cells.values()).map(|all| grids.extend_from_slice(all))
        }
    }
}

#[inline]
pub(super) fn grid(array: &dyn Array, row: usize) -> Result<Grid, Damage> {
    let (array, row) = resolve(array, row).ok_or(Damage::NoGrid)?;
    if let Some(text) = bytes(array, row) {
        let plain = |cells| parse_grid(cells).or_else(|| Grid::from_cells(*cells));
        return text
            .try_into()
            .ok()
            .and_then(plain)
            .map_or_else(|| read_grid(text.trim_ascii()), Ok);
    }
    let (values, range) = items(array, row).ok_or(Damage::NoGrid)?;
    let mut cells = [0; CELLS];
    if range.len() == CELLS || values.data_type().is_numeric() {
        read_cells(values, range, &mut cells, Damage::Length)?;
    } else if range.len() != 9 {
        return Err(Damage::Rows(range.len() as u32));
    } else {
        range.zip(cells.chunks_mut(9)).try_for_each(|(row, cells)| read_row(values, row, cells))?;
    }
    settle(cells)
}

fn read_row(rows: &dyn Array, row: usize, cells: &mut [u8]) -> Result<(), Damage> {
    let (rows, row) = resolve(rows, row).ok_or(Damage::RowLength(0))?;
    if let Some((values, range)) = items(rows, row) {
        return read_cells(values, range, cells, Damage::RowLength);
    }
    let text = bytes(rows, row).ok_or(Damage::Cell)?;
    if text.len() != cells.len() {
        return Err(Damage::RowLength(text.len() as u32));
    }
    let mut pairs = cells.iter_mut().zip(text.chunks(1));
    pairs.try_for_each(|(cell, symbol)| read_cell(symbol).map(|it| *cell = it)).ok_or(Damage::Cell)
}

#[inline]
fn read_cells(
    values: &dyn Array,
    range: Range<usize>,
    cells: &mut [u8],
    wrong_length: fn(u32) -> Damage,
) -> Result<(), Damage> {
    if range.len() != cells.len() {
        return Err(wrong_length(range.len() as u32));
    }
    with_number_type!(values.data_type(),
        T => read_numbers(values.as_primitive::<T>(), range, cells),
        cells.iter_mut().zip(range).try_for_each(|(cell, at)| {
            let text = resolve(values, at).map_or(Some(&[][..]), |(values, at)| bytes(values, at));
            read_cell(text?).map(|value| *cell = value)
        })
    )
    .ok_or(Damage::Cell)
}

/// A null is a blank, as in JSON.
fn read_numbers<T>(values: &PrimitiveArray<T>, range: Range<usize>, cells: &mut [u8]) -> Option<()>
where
    T: ArrowPrimitiveType<Native: AsPrimitive<u8> + AsPrimitive<f64>>,
    u8: AsPrimitive<T::Native>,
{
    // Without a branch, so with vectors.
    let mut are_digits = values.null_count() == 0;
    for (cell, &value) in cells.iter_mut().zip(&values.values()[range.clone()]) {
        *cell = value.as_();
        are_digits &= (*cell <= 9) & (cell.as_() == value);
    }
    for (cell, at) in cells.iter_mut().zip(range).take(if are_digits { 0 } else { CELLS }) {
        *cell = if values.is_null(at) { 0 } else { number_value(values.value(at).as_())? };
    }
    Some(())
}

pub(super) fn content(array: &dyn Array, row: usize) -> Content {
    let Some((array, row)) = resolve(array, row) else { return Content::Missing };
    match (grid(array, row), bytes(array, row), items(array, row)) {
        (Ok(grid), Some(text), _) if text.len() == CELLS => grid.into(),
        (_, Some(text), _) => Content::of_field(text.trim_ascii()),
        (Ok(grid), ..) => grid.into(),
        (_, _, Some((values, range))) => match (range.len(), values.data_type()) {
            (70..100, _) => Content::Damaged,
            (7..=11, _) if items(values, range.start).is_some() => Content::Damaged,
            _ => Content::Other,
        },
        _ if array.data_type().is_primitive() => Content::Number,
        _ => Content::Other,
    }
}

/// An array of this type, with these texts.
pub(super) fn of_texts<'a>(
    data_type: &DataType,
    texts: impl Iterator<Item = &'a [u8]>,
) -> Result<ArrayRef, ArrowError> {
    let texts: Vec<_> = texts.collect();
    let strings = texts.iter().map(|text| String::from_utf8_lossy(text));
    Ok(match data_type {
        DataType::Utf8 => Arc::new(StringArray::from_iter_values(strings)),
        DataType::LargeUtf8 => Arc::new(LargeStringArray::from_iter_values(strings)),
        DataType::Utf8View => Arc::new(StringViewArray::from_iter_values(strings)),
        DataType::Binary => Arc::new(BinaryArray::from_iter_values(texts)),
        DataType::LargeBinary => Arc::new(LargeBinaryArray::from_iter_values(texts)),
        DataType::BinaryView => Arc::new(BinaryViewArray::from_iter_values(texts)),
        DataType::FixedSizeBinary(_) => {
            Arc::new(FixedSizeBinaryArray::try_from_iter(texts.into_iter())?)
        }
        _ => return Err(ArrowError::CastError(format!("{data_type} cannot hold a grid"))),
    })
}

/// An array of this type, each of whose values has `each` of the cells. Where it is a list of no
/// fixed length, it has `length` items.
pub(super) fn of_cells(
    data_type: &DataType,
    cells: &[u8],
    each: usize,
    length: usize,
) -> Result<ArrayRef, ArrowError> {
    let within = |field: &arrow_schema::Field| of_cells(field.data_type(), cells, each / length, 9);
    let count = cells.len() / each;
    Ok(match data_type {
        DataType::List(field) => {
            let offsets = OffsetBuffer::from_repeated_length(length, count);
            Arc::new(ListArray::try_new(field.clone(), offsets, within(field)?, None)?)
        }
        DataType::LargeList(field) => {
            let offsets = OffsetBuffer::from_repeated_length(length, count);
            Arc::new(LargeListArray::try_new(field.clone(), offsets, within(field)?, None)?)
        }
        DataType::FixedSizeList(field, length) => {
            Arc::new(FixedSizeListArray::try_new(field.clone(), *length, within(field)?, None)?)
        }
        other => with_number_type!(other,
            T => Arc::new(PrimitiveArray::<T>::from_iter_values(cells.iter().map(|it| it.as_()))),
            of_texts(other, cells.iter().map(|it| b'0' + it).collect::<Vec<_>>().chunks(each))?
        ),
    })
}
