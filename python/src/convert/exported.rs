//! Results as a column of Arrow's, in the type that the puzzles came in.

use std::sync::Arc;

use arrow_array::ffi::to_ffi;
use arrow_array::{
    ArrayRef, ArrowPrimitiveType, BinaryArray, BinaryViewArray, FixedSizeBinaryArray,
    FixedSizeListArray, LargeBinaryArray, LargeListArray, LargeStringArray, ListArray,
    PrimitiveArray, StringArray, StringViewArray, types,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{ArrowError, DataType, Field};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::arrow::{Chunk, failed};
use super::item::{blank_of, to_text};

/// A column of our own, which any Arrow library can take.
#[pyclass(frozen)]
pub struct Exported(ArrayRef);

impl Exported {
    /// As strings or as lists: whichever `model` has.
    pub fn like(model: &Chunk, cells: &[u8], width: usize) -> PyResult<Self> {
        let data_type = match &model.data_type {
            DataType::Dictionary(_, values) => values,
            other => other,
        };
        let column = match (model.values.string(0), model.values.list_length(0)) {
            (Some([0..=9, ..]), _) => of_texts(data_type, cells.chunks(width).collect()),
            (_, Some(length)) => of_cells(data_type, &model.values.as_stored(cells), width, length),
            _ => {
                let blank = blank_of(model.text(0).unwrap_or_default());
                let texts = cells.chunks(width).map(|it| to_text(it, blank));
                Ok(Arc::new(LargeStringArray::from_iter_values(texts)) as ArrayRef)
            }
        };
        column.map(Self).map_err(failed)
    }
}

fn of_texts(data_type: &DataType, texts: Vec<&[u8]>) -> Result<ArrayRef, ArrowError> {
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
fn of_cells(
    data_type: &DataType,
    cells: &[u8],
    each: usize,
    length: usize,
) -> Result<ArrayRef, ArrowError> {
    fn numbers<T: ArrowPrimitiveType>(cells: &[u8], cast: impl Fn(u8) -> T::Native) -> ArrayRef {
        Arc::new(PrimitiveArray::<T>::from_iter_values(cells.iter().copied().map(cast)))
    }
    let within = |field: &Field| of_cells(field.data_type(), cells, each / length, 9);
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
        DataType::UInt8 => numbers::<types::UInt8Type>(cells, Into::into),
        DataType::UInt16 => numbers::<types::UInt16Type>(cells, Into::into),
        DataType::UInt32 => numbers::<types::UInt32Type>(cells, Into::into),
        DataType::UInt64 => numbers::<types::UInt64Type>(cells, Into::into),
        DataType::Int8 => numbers::<types::Int8Type>(cells, u8::cast_signed),
        DataType::Int16 => numbers::<types::Int16Type>(cells, Into::into),
        DataType::Int32 => numbers::<types::Int32Type>(cells, Into::into),
        DataType::Int64 => numbers::<types::Int64Type>(cells, Into::into),
        DataType::Float16 => numbers::<types::Float16Type>(cells, Into::into),
        DataType::Float32 => numbers::<types::Float32Type>(cells, Into::into),
        DataType::Float64 => numbers::<types::Float64Type>(cells, Into::into),
        other => {
            let digits: Vec<_> = cells.iter().map(|cell| b'0' + cell).collect();
            of_texts(other, digits.chunks(each).collect())?
        }
    })
}

#[pymethods]
impl Exported {
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        // The interface lets a producer pass over the request.
        drop(requested_schema);
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(failed)?;
        let schema = PyCapsule::new_with_value(py, schema, c"arrow_schema")?;
        Ok((schema, PyCapsule::new_with_value(py, array, c"arrow_array")?))
    }
}
