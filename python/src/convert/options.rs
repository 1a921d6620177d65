//! Keyword arguments that name a choice or a range.

use std::ops::RangeInclusive;

use ninefold::SeScore;
use ninefold::jobs::Choice;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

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
#[derive(FromPyObject)]
pub enum Bounds<T> {
    Exactly(T),
    Between(T, T),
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
