//! NumPy arrays of integers, of any type and any strides.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ninefold::Grid;
use numpy::ndarray::{ArrayViewD, Axis};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::item::bad_cell;
use crate::errors::shown;
use crate::work::Threads;

/// Must come before any use of the `numpy` crate, which panics if a signal's handler raises while
/// it first imports NumPy. Handlers run only on the main thread, so another does that here.
pub fn load_numpy(py: Python<'_>) -> PyResult<()> {
    static IS_LOADED: AtomicBool = AtomicBool::new(false);
    let load = |py: Python<'_>| {
        py.import("numpy")?;
        drop(PyArray1::from_vec(py, vec![0_u8]).readonly());
        IS_LOADED.store(true, Relaxed);
        Ok(())
    };
    if IS_LOADED.load(Relaxed) {
        return Ok(());
    }
    Threads::new(py, Some(1))?.watch(|_| Python::attach(load))
}

/// An array that is borrowed from Python.
pub trait Borrowed {
    fn view(&self) -> Box<dyn View + '_>;
}

/// The same, for any thread.
pub trait View: Sync {
    /// Fails with the index of the first grid that has a bad cell.
    fn grids(&self, rows: Range<usize>) -> Result<Cow<'_, [Grid]>, (usize, String)>;
}

trait Cell: Element + Copy + Display + Sync + TryInto<u8> + 'static {
    /// The cells themselves, if they are bytes.
    fn as_bytes(_: &[Self]) -> Option<&[u8]> {
        None
    }
}

impl Cell for u8 {
    fn as_bytes(cells: &[Self]) -> Option<&[u8]> {
        Some(cells)
    }
}
impl Cell for u16 {}
impl Cell for u32 {}
impl Cell for u64 {}
impl Cell for i8 {}
impl Cell for i16 {}
impl Cell for i32 {}
impl Cell for i64 {}

impl<T: Cell> Borrowed for PyReadonlyArrayDyn<'_, T> {
    fn view(&self) -> Box<dyn View + '_> {
        let view = self.as_array();
        Box::new(if is_single(view.shape()) { view.insert_axis(Axis(0)) } else { view })
    }
}

impl<T: Cell> View for ArrayViewD<'_, T> {
    fn grids(&self, rows: Range<usize>) -> Result<Cow<'_, [Grid]>, (usize, String)> {
        let own = self.slice_axis(Axis(0), rows.clone().into());
        let narrow = |cell: &T| (*cell).try_into().unwrap_or(u8::MAX);
        let bytes: Cow<'_, [u8]> = match own.to_slice() {
            Some(cells) => {
                T::as_bytes(cells).map_or_else(|| cells.iter().map(narrow).collect(), Cow::from)
            }
            None => {
                let mut bytes = Vec::with_capacity(own.len());
                own.rows().into_iter().for_each(|row| bytes.extend(row.iter().map(narrow)));
                bytes.into()
            }
        };
        let grids = match bytes {
            Cow::Borrowed(bytes) => Grid::slice_from_bytes(bytes).map(Cow::from),
            Cow::Owned(bytes) => Grid::slice_from_bytes(&bytes).map(|grids| grids.to_vec().into()),
        };
        grids.ok_or_else(|| {
            let bad = own.iter().enumerate().find(|(_, cell)| narrow(cell) > 9);
            let changed = || (rows.start, "the array was changed while it was read".into());
            bad.map_or_else(changed, |(at, cell)| (rows.start + at / 81, bad_cell(at % 81, cell)))
        })
    }
}

pub fn is_single(shape: &[usize]) -> bool {
    matches!(shape, [81] | [9, 9])
}

/// With how many grids it has.
pub fn borrow<'py>(
    array: &Bound<'py, PyUntypedArray>,
    name: &str,
) -> PyResult<(Box<dyn Borrowed + 'py>, usize)> {
    fn typed<'py, T: Cell>(array: &Bound<'py, PyAny>) -> PyResult<Box<dyn Borrowed + 'py>> {
        Ok(Box::new(array.cast::<PyArrayDyn<T>>()?.try_readonly()?))
    }

    let (dtype, py) = (array.dtype(), array.py());
    let count = match *array.shape() {
        [81] | [9, 9] => 1,
        [count, 81] | [count, 9, 9] => count,
        _ => {
            let shape = shown(&array.getattr("shape")?)?;
            let expected = "(81,), (9, 9), (N, 81) or (N, 9, 9)";
            return Err(PyValueError::new_err(format!(
                "{name}: its shape is {shape}, not {expected}"
            )));
        }
    };
    let is_usable = dtype.is_native_byteorder() != Some(false) && array.is_aligned();
    let array = &match is_usable {
        true => array.clone().into_any(),
        false => array.call_method1(
            "astype",
            (dtype.call_method1(pyo3::intern!(py, "newbyteorder"), ("=",))?,),
        )?,
    };
    let borrowed = match (dtype.kind(), dtype.itemsize()) {
        (b'u', 1) => typed::<u8>(array),
        (b'u', 2) => typed::<u16>(array),
        (b'u', 4) => typed::<u32>(array),
        (b'u', 8) => typed::<u64>(array),
        (b'i', 1) => typed::<i8>(array),
        (b'i', 2) => typed::<i16>(array),
        (b'i', 4) => typed::<i32>(array),
        (b'i', 8) => typed::<i64>(array),
        _ => {
            let dtype = shown(&dtype)?;
            Err(PyValueError::new_err(format!("{name}: its cells are {dtype}, not integers")))
        }
    };
    Ok((borrowed?, count))
}

/// An array for so many grids, all blank. NumPy's own call fails gently where there is no room.
pub fn new_cells(py: Python<'_>, count: usize) -> PyResult<Bound<'_, PyArray2<u8>>> {
    load_numpy(py)?;
    if count <= 1 << 16 {
        return Ok(PyArray2::zeros(py, [count, 81], false));
    }
    Ok(py.import("numpy")?.call_method1("zeros", ((count, 81), "uint8"))?.cast_into()?)
}

pub fn to_array(py: Python<'_>, cells: Vec<u8>) -> PyResult<Bound<'_, PyArray2<u8>>> {
    load_numpy(py)?;
    let count = cells.len() / 81;
    PyArray1::from_vec(py, cells).reshape([count, 81])
}
