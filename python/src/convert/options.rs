//! Keyword arguments that name a choice or a range.

use std::ops::RangeInclusive;

use ninefold::SeScore;
use ninefold::jobs::Choice;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The value that `word` names, as it does on the command line.
pub fn choose<T: Choice>(option: &str, word: &str) -> PyResult<T> {
    one_of(option, word, T::ALL.iter().map(|&(value, name, _)| (name, value)))
}

pub fn one_of<T>(
    option: &str,
    word: &str,
    choices: impl Iterator<Item = (&'static str, T)>,
) -> PyResult<T> {
    let (names, mut values): (Vec<_>, Vec<_>) = choices.unzip();
    let unknown = || format!("{option}: {word:?} is none of {}", names.join(", "));
    let nth = names.iter().position(|&name| name == word);
    nth.map(|nth| values.swap_remove(nth)).ok_or_else(|| PyValueError::new_err(unknown()))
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
