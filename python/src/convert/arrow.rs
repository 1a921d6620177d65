//! Columns of pyarrow, Polars and the like, through Arrow's PyCapsule interface.

use std::sync::Arc;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type, to_ffi};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{Array, ArrayRef, LargeStringArray, make_array};
use ninefold::Grid;
use ninefold::io::arrow_values;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::item::{Gaps, blank_of, of_text, to_text};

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
    str::from_utf8(arrow_values::string(array, row)?).ok()
}

pub fn grid(array: &dyn Array, row: usize, gaps: Gaps) -> Result<Grid, String> {
    let found = || arrow_values::grid(array, row);
    match (gaps, arrow_values::string(array, row)) {
        (Gaps::Extract, Some(_)) => of_text(text(array, row).unwrap_or_default(), gaps),
        (Gaps::Extract, None) => {
            found().or_else(|cause| arrow_values::last_full_grid(array, row).ok_or(cause))
        }
        // A string is also taken, or refused, as it would be in a list.
        _ => found().or_else(|cause| of_text(text(array, row).ok_or(cause)?, gaps)),
    }
}

/// A column of our own, which any Arrow library can take.
#[pyclass(frozen)]
pub struct Exported(ArrayRef);

impl Exported {
    /// As strings or as lists: whichever `model` has.
    pub fn like(model: &ArrayRef, cells: &[u8], width: usize) -> PyResult<Self> {
        let strings = || {
            let blank = blank_of(text(model, 0).unwrap_or_default());
            let texts = cells.chunks(width).map(|it| to_text(it, blank));
            Ok(Arc::new(LargeStringArray::from_iter_values(texts)) as ArrayRef)
        };
        arrow_values::like(model, cells).unwrap_or_else(strings).map(Self).map_err(failed)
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
