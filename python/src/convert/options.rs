//! Keyword arguments that are a choice, a number or a range.

use std::fmt::Display;
use std::ops::RangeInclusive;

use ninefold::SeScore;
use ninefold::jobs::Choice;
use ninefold::sized::{Shape, Sizing};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::errors::{RangeError, shown};

/// The value that `word` names, as it does on the command line.
pub fn choose<T: Choice>(option: &str, word: &str) -> PyResult<T> {
    T::named(word).map_err(|cause| PyValueError::new_err(format!("{option}: {cause}")))
}

pub fn score(option: &str, number: f64) -> PyResult<SeScore> {
    number.try_into().map_err(|cause| PyValueError::new_err(format!("{option}: {cause}")))
}

/// A number that must be in `range`.
pub fn whole<T>(option: &str, number: i128, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    number.try_into().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        RangeError::new_err(format!(
            "{option} must be from {} to {}, not {number}",
            range.start(),
            range.end()
        ))
    })
}

/// `None` stays so. The library says which characters will do.
pub fn character(option: &str, text: Option<&str>) -> PyResult<Option<char>> {
    let refuse = |_| PyValueError::new_err(format!("{option} must be one character"));
    text.map(|text| text.parse().map_err(refuse)).transpose()
}

/// The items of any sequence, or the parts of a string with commas.
pub fn list_of<'py>(value: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_text = value.is_instance_of::<PyString>();
    if is_text { value.call_method1("split", (",",))? } else { value.clone() }.try_iter()?.collect()
}

/// A range that is spelled as in the command, or is one value, or a pair in which `None` leaves an
/// end open. `end` spells a value that is no string.
pub fn range<T>(
    option: &str,
    value: &Bound<'_, PyAny>,
    end: impl Fn(&Bound<'_, PyAny>) -> PyResult<String>,
    parse: fn(&str) -> Result<T, String>,
) -> PyResult<T> {
    let refuse = |cause| PyValueError::new_err(format!("{option}: {cause}"));
    let spell = |value: &Bound<'_, PyAny>| match value.is_instance_of::<PyString>() {
        true => value.extract(),
        false if value.is_none() => Ok(String::new()),
        false => end(value),
    };
    let text = match value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        true => match &list_of(value)?[..] {
            [low, high] => format!("{}..{}", spell(low)?, spell(high)?),
            _ => return Err(refuse("a range has two ends".into())),
        },
        false => spell(value)?,
    };
    parse(&text).map_err(refuse)
}

/// A size or a box, as the command would have it: `6`, `"3x2"` or `(3, 2)`.
pub struct Word(String);

impl FromPyObject<'_, '_> for Word {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let is_pair = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
        let parts = if is_pair { list_of(&value)? } else { vec![value.to_owned()] };
        Ok(Self(parts.iter().map(shown).collect::<PyResult<Vec<_>>>()?.join("x")))
    }
}

pub fn shape(size: Option<Word>, of_box: Option<Word>) -> PyResult<Option<Shape>> {
    let [size, of_box] = [size, of_box].map(|word| word.map(|word| word.0));
    Shape::named(size.as_deref(), of_box.as_deref()).map_err(PyValueError::new_err)
}

/// What the three keywords come to, in a call that takes every size.
pub fn sizing(
    size: Option<Word>,
    of_box: Option<Word>,
    alphabet: Option<&str>,
) -> PyResult<Sizing> {
    let alphabet = alphabet.map(|word| choose("alphabet", word)).transpose()?;
    Ok(Sizing { takes: |_| true, shape: shape(size, of_box)?, alphabet, may_mix: true })
}
