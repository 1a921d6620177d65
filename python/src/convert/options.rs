//! Keyword arguments that name a choice or a range.

use std::ops::RangeInclusive;

use ninefold::SeScore;
use ninefold::jobs::Choice;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// The value that `word` names, as it does on the command line.
pub fn choose<T: Choice>(option: &str, word: &str) -> PyResult<T> {
    T::values().find(|value| value.word() == word).ok_or_else(|| {
        let words: Vec<_> = T::values().map(T::word).collect();
        PyValueError::new_err(format!("{option}: {word:?} is none of {}", words.join(", ")))
    })
}

pub fn score(option: &str, number: f64) -> PyResult<SeScore> {
    number.try_into().map_err(|cause| PyValueError::new_err(format!("{option}: {cause}")))
}

/// One number, or the lowest and the highest.
pub enum Bounds<T> {
    Exactly(T),
    Between(T, T),
}

/// A derived one would try each case in turn, and drop the errors.
impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Bounds<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !value.is_instance_of::<PyTuple>() {
            return value.extract().map(Self::Exactly).map_err(Into::into);
        }
        value.extract().map(|(low, high)| Self::Between(low, high))
    }
}

impl<T: Copy + PartialOrd> Bounds<T> {
    pub fn range(self, option: &str) -> PyResult<RangeInclusive<T>> {
        match self {
            Self::Exactly(only) => Ok(only..=only),
            Self::Between(low, high) if low <= high => Ok(low..=high),
            Self::Between(..) => {
                Err(PyValueError::new_err(format!("{option}: the range is empty")))
            }
        }
    }
}
