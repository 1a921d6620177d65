//! Giving grids back as they were given.

use ninefold::Candidates;
use numpy::PyArray2;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList, PyString, PyTuple};

use super::arrow::{self, Chunk};
use super::exported::Exported;
use super::item::{self, speller};
use super::marks;
use crate::errors::attempt;

/// Each has what was given.
pub enum Shape<'py> {
    One(Bound<'py, PyAny>),
    Integers(Bound<'py, PyAny>),
    /// Pencil marks in an array, which has this shape before the axis of the digits.
    Flags(Vec<usize>),
    /// A list, a tuple, or an array or pandas series of objects, with its first item.
    Items(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>),
    /// With its first chunk that has rows.
    Arrow(Bound<'py, PyAny>, Option<Chunk>),
}

/// The package that a value's type is from.
fn package(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(value.get_type().module()?.to_cow()?.split('.').next().unwrap_or_default().into())
}

/// `None` unless `value` is a series of pandas.
pub fn series_items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let is_series =
        package(value)? == "pandas" && value.hasattr("index")? && value.getattr("ndim")?.eq(1)?;
    is_series.then(|| value.call_method0("tolist")?.extract()).transpose()
}

/// `None` unless `value` is a container that has one.
fn first_item<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let first = value.len().and_then(|_| value.try_iter()?.next().transpose());
    let Some(first) = attempt(value.py(), first)?.flatten() else { return Ok(None) };
    // pyarrow's items are objects of its own.
    Ok(attempt(value.py(), first.call_method0("as_py"))?.or(Some(first)))
}

fn text<'a>(value: &'a Bound<'_, PyAny>) -> Option<&'a str> {
    value.cast::<PyString>().ok()?.to_str().ok()
}

impl<'py> Shape<'py> {
    /// `None` unless `value` holds pencil marks.
    pub fn of_marks(value: &Bound<'py, PyAny>) -> PyResult<Option<(Vec<Candidates>, Self)>> {
        if let Some(text) = text(value) {
            let one = || Ok((vec![marks::of_text(Some(text), None)?], Self::One(value.clone())));
            return marks::is_long(text).then(one).transpose();
        }
        if let Some((marks, shape)) = marks::of_array(value)? {
            return Ok(Some((marks, Self::Flags(shape))));
        }
        let is_numeric =
            |array: &Bound<'_, numpy::PyUntypedArray>| !b"OTU".contains(&array.dtype().kind());
        if value.cast().is_ok_and(is_numeric) {
            return Ok(None);
        }
        let first = first_item(value)?;
        if !first.as_ref().and_then(text).is_some_and(marks::is_long) {
            return Ok(None);
        }
        if let Some(items) =
            item::items(value)?.map_or_else(|| series_items(value), |it| Ok(Some(it)))?
        {
            let py = value.py();
            let read =
                |(nth, it)| py.check_signals().and_then(|()| marks::of_text(text(it), Some(nth)));
            let marks = items.iter().enumerate().map(read).collect::<PyResult<_>>()?;
            return Ok(Some((marks, Self::Items(value.clone(), first))));
        }
        let Some(chunks) = arrow::import(value)? else { return Ok(None) };
        let texts = chunks.iter().flat_map(|it| (0..it.rows).map(|row| it.text(row)));
        let marks = texts.enumerate().map(|(nth, text)| marks::of_text(text, Some(nth)));
        let first = chunks.first().cloned();
        Ok(Some((marks.collect::<PyResult<_>>()?, Self::Arrow(value.clone(), first))))
    }

    /// For pencil marks: whether they are one puzzle's.
    pub fn is_single(&self) -> bool {
        matches!(self, Self::One(_))
            || matches!(self, Self::Flags(shape) if super::array::is_single(shape))
    }

    /// There are `copies` results for each that was given, of `width` bytes: cells, or the digits of
    /// pencil marks. Several of a single one make a batch.
    pub fn dress(
        &self,
        array: Bound<'py, PyArray2<u8>>,
        copies: usize,
        width: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, borrowed) = (array.py(), array.readonly());
        let cells = borrowed.as_slice()?;
        let spell = |model: Option<&Bound<'py, PyAny>>| {
            let Some(spell) = model.map(speller).transpose()? else { return Ok(PyList::empty(py)) };
            let spell = |cells| py.check_signals().and_then(|()| spell(cells));
            PyList::new(py, cells.chunks(width).map(spell).collect::<PyResult<Vec<_>>>()?)
        };
        let batch_shape = |given: &[usize]| {
            let within = if given.last() == Some(&9) { &[9, 9][..] } else { &[81] };
            let is_one = copies == 1 && given.len() == within.len();
            [&[cells.len() / width][..usize::from(!is_one)], within].concat()
        };
        match self {
            Self::Flags(given) if width == 81 => Ok(array.reshape(batch_shape(given))?.into_any()),
            Self::Flags(given) => array
                .reshape([batch_shape(given), vec![9]].concat())?
                .call_method1("astype", ("bool",)),
            Self::One(given) => Ok(spell(Some(given))?.into_any()),
            Self::Integers(given) => {
                let given = given.cast::<numpy::PyUntypedArray>()?;
                let array = array.reshape(batch_shape(given.shape()))?.into_any();
                match given.dtype().is_equiv_to(&numpy::dtype::<u8>(py)) {
                    true => Ok(array),
                    false => array.call_method1("astype", (given.dtype(),)),
                }
            }
            Self::Items(given, first) => like_items(given, spell(first.as_ref())?, copies),
            Self::Arrow(given, None) => Ok(given.clone()),
            Self::Arrow(given, Some(first)) => {
                like_column(given, Exported::like(first, cells, width)?)
            }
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
            let series = given
                .get_type()
                .call1((column,))?
                .call_method1("alias", (given.getattr("name")?,))?;
            let dtype = given.getattr("dtype")?;
            match dtype.call_method0("is_nested")?.is_truthy()? {
                true => series.call_method1("cast", (dtype,)),
                false => Ok(series),
            }
        }
        _ => Ok(column),
    }
}
