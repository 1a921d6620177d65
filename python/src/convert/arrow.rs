//! Columns of pyarrow, Polars and the like, through Arrow's PyCapsule interface.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type, to_ffi};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    Array, ArrayRef, FixedSizeListArray, LargeStringArray, UInt8Array, downcast_dictionary_array,
    downcast_integer_array, make_array,
};
use arrow_schema::{DataType, Field};
use ninefold::Grid;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::item::{Gaps, blank_of, of_rows, of_text, to_text};

fn failed(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("the Arrow column cannot be read: {cause}"))
}

/// The chunks of a column, or `None` if `value` is none.
pub fn import(value: &Bound<'_, PyAny>) -> PyResult<Option<Vec<ArrayRef>>> {
    let mut chunks = Vec::new();
    let mut add = |array, schema: &FFI_ArrowSchema| {
        // SAFETY: the interface has a producer give an array that fits its schema.
        let data = unsafe { from_ffi_and_data_type(array, schema.try_into().map_err(failed)?) };
        chunks.push(make_array(data.map_err(failed)?));
        Ok::<_, PyErr>(())
    };
    if value.hasattr("__arrow_c_array__")? {
        let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) =
            value.call_method0("__arrow_c_array__")?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?;
        let array = array.pointer_checked(Some(c"arrow_array"))?;
        // SAFETY: capsules of these names hold these structures, and a consumer may take the array.
        unsafe { add(FFI_ArrowArray::from_raw(array.cast().as_ptr()), schema.cast().as_ref())? };
    } else if value.hasattr("__arrow_c_stream__")? {
        let capsule = value.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: as above.
        let mut stream = Stream(unsafe { FFI_ArrowArrayStream::from_raw(stream.cast().as_ptr()) });
        let schema = stream.get(1, FFI_ArrowSchema::empty())?;
        while let Some(array) =
            Some(stream.get(2, FFI_ArrowArray::empty())?).filter(|it| !it.is_released())
        {
            add(array, &schema)?;
        }
    } else {
        return Ok(None);
    }
    Ok(Some(chunks))
}

/// The crate's own reader takes only streams of tables.
struct Stream(FFI_ArrowArrayStream);

impl Stream {
    /// Has the `nth` callback, from 1, fill `out`: the first a schema, and the second an array.
    fn get<T>(&mut self, nth: usize, mut out: T) -> PyResult<T> {
        type Callback<T> = unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut T) -> i32;
        let stream = &raw mut self.0;
        // SAFETY: the C structure starts with these two callbacks, which have this signature.
        let status = unsafe {
            let callback = *stream.cast::<Option<Callback<T>>>().add(nth - 1);
            callback.map_or(-1, |callback| callback(stream, &raw mut out))
        };
        if status == 0 {
            Ok(out)
        } else {
            Err(failed(format_args!("its producer gave error {status}")))
        }
    }
}

pub fn text(array: &dyn Array, row: usize) -> Option<&str> {
    downcast_dictionary_array! {
        array => text(array.values(), array.key(row)?),
        _ if array.is_null(row) => None,
        DataType::Utf8 => Some(array.as_string::<i32>().value(row)),
        DataType::LargeUtf8 => Some(array.as_string::<i64>().value(row)),
        DataType::Utf8View => Some(array.as_string_view().value(row)),
        _ => None,
    }
}

fn list(array: &dyn Array, row: usize) -> Option<ArrayRef> {
    match array.data_type() {
        _ if array.is_null(row) => None,
        DataType::List(_) => Some(array.as_list::<i32>().value(row)),
        DataType::LargeList(_) => Some(array.as_list::<i64>().value(row)),
        DataType::FixedSizeList(..) => Some(array.as_fixed_size_list().value(row)),
        _ => None,
    }
}

/// A null is a blank.
#[allow(clippy::useless_conversion, clippy::unnecessary_fallible_conversions)]
fn numbers(array: &dyn Array) -> Option<Vec<i64>> {
    downcast_integer_array! {
        array => Some(array.iter().map(|it| it.map_or(0, |it| it.try_into().unwrap_or(i64::MAX))).collect()),
        _ => None,
    }
}

/// Every string of a value, each on a line, as of a chat's messages.
fn strings(array: &dyn Array, row: usize) -> String {
    match (text(array, row), list(array, row), array.as_struct_opt()) {
        (Some(text), ..) => format!("{text}\n"),
        (_, Some(items), _) => (0..items.len()).map(|row| strings(&items, row)).collect(),
        (.., Some(fields)) => fields.columns().iter().map(|field| strings(field, row)).collect(),
        _ => String::new(),
    }
}

pub fn grid(array: &dyn Array, row: usize, gaps: Gaps) -> Result<Grid, String> {
    if let Some(text) = text(array, row) {
        return of_text(text, gaps);
    }
    if gaps == Gaps::Extract
        && let Some(grid) = ninefold::io::extract_grid(&strings(array, row))
    {
        return Ok(grid);
    }
    let rows = list(array, row).and_then(|items| match numbers(&items) {
        Some(cells) => Some(vec![cells]),
        None => (0..items.len()).map(|row| numbers(&list(&items, row)?)).collect(),
    });
    of_rows(rows.ok_or_else(|| match array.logical_nulls().is_some_and(|it| it.is_null(row)) {
        true => "null is no grid".into(),
        false => format!(
            "{} is no grid: give one column of strings, or of lists of integers",
            array.data_type()
        ),
    })?)
}

/// A column of our own, which any Arrow library can take.
#[pyclass(frozen)]
pub struct Exported(ArrayRef);

impl Exported {
    /// As strings, lists or lists of rows: whichever `model` has.
    pub fn like(model: Option<&ArrayRef>, cells: &[u8], width: usize) -> Self {
        let lists = |values: ArrayRef, length| -> ArrayRef {
            let field = Field::new_list_field(values.data_type().clone(), true);
            Arc::new(FixedSizeListArray::new(field.into(), length, values, None))
        };
        let numbers = || Arc::new(UInt8Array::from(cells.to_vec()));
        Self(match model.and_then(|model| list(model, 0)) {
            Some(items) if items.len() == 9 => lists(lists(numbers(), 9), 9),
            Some(_) => lists(numbers(), 81),
            None => {
                let blank = blank_of(model.and_then(|model| text(model, 0)).unwrap_or_default());
                Arc::new(LargeStringArray::from_iter_values(
                    cells.chunks(width).map(|it| to_text(it, blank)),
                ))
            }
        })
    }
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
