//! Pencil marks: strings of 729 characters, or arrays of flags with the digits on the last axis.

use ninefold::{Candidates, Grid};
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::item::bad_value;

const LENGTH: usize = 729;

/// Whether a text is too long for any grid of givens.
pub fn is_long(text: &str) -> bool {
    text.len() > LENGTH / 2
        && text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count() > LENGTH / 2
}

pub fn of_text(text: Option<&str>, index: Option<usize>) -> PyResult<Candidates> {
    let text =
        text.ok_or_else(|| bad_value("puzzles", index, "expected pencil marks, as the first is"))?;
    text.parse().map_err(|cause| bad_value("puzzles", index, cause))
}

/// With the shape that as many grids would have. `None` unless `value` is an array of flags.
pub fn of_array(value: &Bound<'_, PyAny>) -> PyResult<Option<(Vec<Candidates>, Vec<usize>)>> {
    if value.cast::<PyUntypedArray>().is_err() {
        return Ok(None);
    }
    let Ok(array) = value.cast::<PyArrayDyn<bool>>() else { return Ok(None) };
    let shape = match array.shape() {
        [81, 9] | [9, 9, 9] | [_, 81, 9] | [_, 9, 9, 9] => {
            array.shape()[..array.ndim() - 1].to_vec()
        }
        _ => {
            let cause = "puzzles: flags are pencil marks, of shape (81, 9) or (9, 9, 9), or a batch of those";
            return Err(PyValueError::new_err(cause));
        }
    };
    // NumPy lets a flag be any byte.
    let bytes = array.call_method1("view", ("uint8",))?.cast_into::<PyArrayDyn<u8>>()?.readonly();
    let (bytes, mut marks, mut masks) = (bytes.as_array(), Vec::new(), [0; 81]);
    for (nth, flags) in bytes.rows().into_iter().enumerate() {
        masks[nth % 81] = flags.iter().rfold(0, |mask, &flag| mask << 1 | u16::from(flag != 0));
        if nth % 81 == 80 {
            value.py().check_signals()?;
            marks.extend(Candidates::from_masks(masks));
        }
    }
    Ok(Some((marks, shape)))
}

/// A puzzle as an array of bytes.
pub trait Cells {
    const WIDTH: usize;

    fn bytes(&self) -> impl AsRef<[u8]>;
}

impl Cells for Grid {
    const WIDTH: usize = 81;

    fn bytes(&self) -> impl AsRef<[u8]> {
        self.cells()
    }
}

/// Each digit that is allowed stands in its place, and 0 in those of the others.
impl Cells for Candidates {
    const WIDTH: usize = LENGTH;

    fn bytes(&self) -> impl AsRef<[u8]> {
        let digit = |at: usize| (self.masks()[at / 9] >> (at % 9) & 1) as u8 * (at % 9 + 1) as u8;
        std::array::from_fn::<_, LENGTH, _>(digit)
    }
}
