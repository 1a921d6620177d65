//! Labels on their way in, and JSON and pictures on their way out.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{attempt, shown};

/// The values of any column as text. A missing one is empty.
pub fn as_texts(labels: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let labels = labels.py().import("numpy")?.call_method1("asarray", (labels, "object"))?;
    let text = |label: Bound<'_, PyAny>| {
        let is_present = !label.is_none() && attempt(label.py(), label.eq(&label))? == Some(true);
        if is_present { shown(&label) } else { Ok(String::new()) }
    };
    labels.try_iter()?.map(|label| text(label?)).collect()
}

/// The same for an argument that must have one for each of so many `puzzles`.
pub fn texts_beside(
    name: &str,
    labels: &Bound<'_, PyAny>,
    puzzles: usize,
) -> PyResult<Vec<String>> {
    let refuse = || {
        PyValueError::new_err(format!("{name} must have a value for each of the {puzzles} puzzles"))
    };
    attempt(labels.py(), as_texts(labels))?
        .filter(|texts| texts.len() == puzzles)
        .ok_or_else(refuse)
}

/// A dict for each line of JSON, in a list unless it `is_single`.
pub fn from_json(
    py: Python<'_>,
    lines: Vec<String>,
    is_single: bool,
) -> PyResult<Bound<'_, PyAny>> {
    let loads = py.import("json")?.getattr("loads")?;
    let load = |text: String| py.check_signals().and_then(|()| loads.call1((text,)));
    let mut dicts = lines.into_iter().map(load).collect::<PyResult<Vec<_>>>()?;
    if is_single { Ok(dicts.remove(0)) } else { Ok(PyList::new(py, dicts)?.into_any()) }
}

/// A `ninefold.Picture` of SVG or HTML.
pub fn picture(py: Python<'_>, markup: String) -> PyResult<Bound<'_, PyAny>> {
    py.import("ninefold._shown")?.call_method1("Picture", (markup,))
}
