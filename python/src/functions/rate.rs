//! `rate`.

use ninefold::jobs::{self, Choice, Measure};
use ninefold::{Grid, SeFigure, SeRating, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Handling, Puzzles, by_marks, choose, choose_fields, score};
use crate::work::{Cost, Threads};

/// A dict with a column for each of `fields`.
///
/// By default those are "clues", "solutions" (2 for several), "minimal", "depth", "technique" and
/// "backdoor". On request there are "se", "pearl" and "diamond", on Sudoku Explainer's scale, and
/// "grade", "se_technique", "te", "guesses" and "automorphisms". "technique" knows only the basic
/// techniques, and is "guess" beyond them. What is undefined is -1, NaN, False or "". A figure above `se_cap`
/// is not worked out, and is infinity.
#[pyfunction]
#[pyo3(signature = (puzzles, *, fields=None, se_cap=None, errors="raise", cells=None, threads=None))]
pub fn rate<'py>(
    puzzles: &Bound<'py, PyAny>,
    fields: Option<&Bound<'py, PyAny>>,
    se_cap: Option<f64>,
    errors: &str,
    cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (usual, more): (Vec<_>, Vec<_>) = (Measure::ALL.iter().map(|choice| choice.1))
        .partition(|&name| Measure::USUAL.iter().any(|usual| usual.word() == name));
    let names = fields.map_or(Ok(usual.clone()), |fields| choose_fields(fields, &usual, &more))?;
    let measures = names.iter().map(|name| choose("fields", name));
    let measures: &Vec<Measure> = &measures.collect::<PyResult<_>>()?;
    if se_cap.is_some() && !measures.iter().any(|measure| measure.is_se()) {
        let cause = "se_cap needs se, pearl, diamond, grade or se_technique among the fields";
        return Err(PyValueError::new_err(cause));
    }
    let cap = se_cap.map(|cap| score("se_cap", cap)).transpose()?;

    let (py, puzzles, solver) =
        (puzzles.py(), Puzzles::or_marks(puzzles, Handling::new(errors, cells)?)?, Solver::new());
    let marks = puzzles.marks();
    // Slow ratings are shared out within a job, which is then better large.
    let is_slow = marks.is_some() || names.iter().any(|name| more.contains(name));
    let cost = if is_slow { Cost::SEARCH.unbounded_if(true) } else { Cost::MANY_SEARCHES };
    let rows = &puzzles.map(Threads::new(py, threads)?, cost, |grids: &[Grid], job| {
        Ok(by_marks!(grids, marks, job, |it| jobs::rate(job.run, &solver.of(), it, measures, cap)?))
    })?;

    let columns = puzzles.columns(rows);
    let number = |it: SeFigure| if it.is_capped { f64::INFINITY } else { it.score.into() };
    let figure = |pick: fn(SeRating) -> SeFigure| {
        columns.of(|row| row.se.map(pick).map_or(f64::NAN, number))
    };
    columns.table(&names, |name| match choose("fields", name)? {
        Measure::Clues => columns.numbers(|row| Some(row.rating.clues)),
        Measure::Solutions => columns.numbers(|row| Some(row.rating.solutions)),
        Measure::Minimal => columns.of(|row| row.rating.minimal == Some(true)),
        Measure::Depth => columns.numbers(|row| row.rating.depth),
        Measure::Technique => columns.texts(|row| row.rating.technique),
        Measure::Backdoor => columns.numbers(|row| row.rating.backdoor),
        Measure::Se => figure(|scale| scale.se),
        Measure::Pearl => figure(|scale| scale.pearl),
        Measure::Diamond => figure(|scale| scale.diamond),
        Measure::Grade => columns.texts(|row| row.se?.se.grade()),
        Measure::SeTechnique => columns.texts(|row| row.se_technique),
        Measure::Automorphisms => columns.numbers(|row| row.automorphisms),
        Measure::Te => columns.numbers(|row| row.te),
        Measure::Guesses => columns.of(|row| row.guesses.unwrap_or(f64::NAN)),
    })
}
