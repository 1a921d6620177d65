//! Keyword arguments that name a choice or a range.

use std::ops::RangeInclusive;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn one_of<T: Copy>(option: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(name, _)| *name == word).map(|found| found.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        PyValueError::new_err(format!("{option}: {word:?} is none of {}", names.join(", ")))
    })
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
