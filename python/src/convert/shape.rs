//! Giving grids back as they were given.

use arrow_array::ArrayRef;
use numpy::PyArray2;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList, PyTuple};

use super::arrow::Exported;
use super::item::speller;

/// Each has what was given.
pub enum Shape<'py> {
    One(Bound<'py, PyAny>),
    Integers(Bound<'py, PyAny>),
    /// A list, a tuple, or an array or pandas series of objects, with its first item.
    Items(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>),
    /// With its first chunk that has rows.
    Arrow(Bound<'py, PyAny>, Option<ArrayRef>),
}

/// The package that a value's type is from.
pub fn package(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(value.get_type().module()?.to_cow()?.split('.').next().unwrap_or_default().into())
}

impl<'py> Shape<'py> {
    /// There are `copies` grids for each that was given. Several of a single one make a batch.
    pub fn dress(
        &self,
        array: Bound<'py, PyArray2<u8>>,
        copies: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, borrowed) = (array.py(), array.readonly());
        let cells = borrowed.as_slice()?;
        let spell = |model: Option<&Bound<'py, PyAny>>| {
            let Some(spell) = model.map(speller).transpose()? else { return Ok(PyList::empty(py)) };
            let spell = |cells| py.check_signals().and_then(|()| spell(cells));
            PyList::new(py, cells.chunks(81).map(spell).collect::<PyResult<Vec<_>>>()?)
        };
        match self {
            Self::One(given) if copies == 1 => speller(given)?(cells),
            Self::One(given) => Ok(spell(Some(given))?.into_any()),
            Self::Integers(given) => {
                let given = given.cast::<numpy::PyUntypedArray>()?;
                let within = if given.shape().last() == Some(&9) { &[9, 9][..] } else { &[81] };
                let is_one = copies == 1 && given.ndim() == within.len();
                let shape = [&[cells.len() / 81][..usize::from(!is_one)], within].concat();
                let array = array.reshape(shape)?.into_any();
                match given.dtype().is_equiv_to(&numpy::dtype::<u8>(py)) {
                    true => Ok(array),
                    false => array.call_method1("astype", (given.dtype(),)),
                }
            }
            Self::Items(given, first) => like_items(given, spell(first.as_ref())?, copies),
            Self::Arrow(given, None) => Ok(given.clone()),
            Self::Arrow(given, first) => like_column(given, Exported::like(first.as_ref(), cells)),
        }
    }
}

fn like_items<'py>(
    given: &Bound<'py, PyAny>,
    list: Bound<'py, PyList>,
    copies: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let py = given.py();
    match &*package(given)? {
        "pandas" => {
            let dtype = given.getattr("dtype")?;
            // A category would know only the old grids.
            let dtype = if dtype.hasattr("categories")? { py.None().into_bound(py) } else { dtype };
            let index = given.getattr("index")?;
            let index =
                if copies == 1 { index } else { index.call_method1("repeat", (copies,))? };
            let options = [("index", index), ("name", given.getattr("name")?), ("dtype", dtype)];
            given.get_type().call((list,), Some(&options.into_py_dict(py)?))
        }
        "numpy" => py.import("numpy")?.call_method1("array", (list, given.getattr("dtype")?)),
        _ if given.is_instance_of::<PyTuple>() => Ok(list.to_tuple().into_any()),
        _ => Ok(list.into_any()),
    }
}

/// Any library but pyarrow and Polars gets a column that it can import.
fn like_column<'py>(given: &Bound<'py, PyAny>, column: Exported) -> PyResult<Bound<'py, PyAny>> {
    let (py, column) = (given.py(), column.into_pyobject(given.py())?.into_any());
    match &*package(given)? {
        "pyarrow" => {
            let pyarrow = py.import("pyarrow")?;
            let kind = given.getattr("type")?;
            let kind = if kind.hasattr("index_type")? { kind.getattr("value_type")? } else { kind };
            let array = pyarrow.call_method1("array", (column,))?.call_method1("cast", (kind,))?;
            match given.hasattr("chunks")? {
                true => pyarrow.call_method1("chunked_array", ([array],)),
                false => Ok(array),
            }
        }
        "polars" => {
            let series = given.get_type().call1((given.getattr("name")?, column))?;
            let dtype = given.getattr("dtype")?;
            match dtype.call_method0("is_nested")?.is_truthy()? {
                true => series.call_method1("cast", (dtype,)),
                false => Ok(series),
            }
        }
        _ => Ok(column),
    }
}
