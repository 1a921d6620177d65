//! `draw`.

use ninefold::Solver;
use ninefold::jobs::{Drawing, Drawn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{Handling, Puzzles, Word, picture, sizing, texts_beside, warn};
use crate::work::Threads;

/// A `Picture`, which a notebook shows: SVG for one puzzle, and for a batch an HTML page to print.
///
/// `answers` are filled in, and their mistakes are struck out. `solutions` adds sheets of solutions to a
/// page, or fills in an SVG. `caption` is a string, or a column with a value for each puzzle. `per_page`
/// is the number of puzzles on a printed sheet. It makes a page even of one puzzle, as `html` does.
#[pyfunction]
#[pyo3(signature = (puzzles, answers=None, *, solutions=false, caption=None, per_page=None, html=false, errors="raise", size=None, r#box=None, alphabet=None, cells=None, threads=None))]
pub fn draw<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: Option<&Bound<'py, PyAny>>,
    solutions: bool,
    caption: Option<&Bound<'py, PyAny>>,
    per_page: Option<i128>,
    html: bool,
    errors: &str,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, handling) =
        (puzzles.py(), Handling::new(errors, cells)?.sized(sizing(size, r#box, alphabet)?, true));
    let per_page = per_page.map(|it| Drawing::parse_per_page(&it.to_string())).transpose();
    let per_page = per_page.map_err(|cause| PyValueError::new_err(format!("per_page: {cause}")))?;
    let puzzles = Puzzles::or_marks(puzzles, handling.clone())?;
    let count = puzzles.count;
    Drawing::admit(count).map_err(PyValueError::new_err)?;
    let answers = answers.map(|it| puzzles.beside("answers", it, handling)?.grids().load(0..count));
    let mut answers = answers.transpose()?.unwrap_or_default().into_iter();
    let mut captions = match caption {
        Some(text) if text.is_instance_of::<PyString>() => vec![text.extract()?; count],
        Some(column) => texts_beside("caption", column, count)?,
        None => Vec::new(),
    }
    .into_iter();
    let drawn = puzzles.grids().load(0..count)?.into_iter().enumerate().map(|(row, puzzle)| {
        let (answer, caption) = (answers.next().flatten().transpose(), captions.next());
        Drawn {
            puzzle: puzzle.unwrap_or(Err("there is no grid".into())),
            marks: puzzles.marks().map(|all| all[row]),
            caption: answer
                .as_ref()
                .err()
                .map(|it| format!("{it} (in the answer)"))
                .or(caption)
                .unwrap_or_default(),
            answer: answer.ok().flatten(),
        }
    });
    let (drawn, is_svg) = (drawn.collect(), puzzles.is_single() && !html && per_page.is_none());
    let (markup, failure) = Threads::new(py, threads)?.watch(|run| {
        let drawing = Drawing::new(run, &Solver::new(), drawn, solutions)?;
        let svg = drawing.to_svg().filter(|_| is_svg);
        Ok((svg.unwrap_or_else(|| drawing.to_html(per_page)), drawing.failures().next()))
    })?;
    failure.map_or(Ok(()), |(row, reason)| warn(py, format!("puzzles[{row}]: {reason}")))?;
    picture(py, markup)
}
