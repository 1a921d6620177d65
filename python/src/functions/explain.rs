//! `explain`.

use ninefold::Solver;
use ninefold::jobs::{self, Explained, Ladder};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::convert::{Puzzles, by_kind, choose};
use crate::work::{Cost, Threads};

/// How logic fills each puzzle, or why it cannot: a dict, or for a batch a list of them.
///
/// It has the keys of the command's JSON: "status", "reason", "code", "grid", "solutions", "steps",
/// "conflict", "likely_typos" and "differences". Each step has its "text". With `ladder="se"` the
/// steps are on Sudoku Explainer's scale, with their "score" and the "branches" of their chains.
#[pyfunction]
#[pyo3(signature = (puzzles, *, ladder="basic", threads=None))]
pub fn explain<'py>(
    puzzles: &Bound<'py, PyAny>,
    ladder: &str,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (ladder, solver) = (choose("ladder", ladder)?, Solver::new());
    let (py, puzzles) = (puzzles.py(), Puzzles::or_marks(puzzles)?);
    let (marks, cost) = (puzzles.marks(), Cost::MANY_SEARCHES.unbounded_if(ladder == Ladder::Se));
    let texts = puzzles.map(Threads::new(py, threads)?, cost, |grids, job| {
        let all =
            by_kind!(grids, marks, job, |it| jobs::explain(job.run, &solver.of(), it, ladder)?);
        Ok(all.iter().map(Explained::to_json).collect())
    })?;
    let loads = py.import("json")?.getattr("loads")?;
    let load = |text: String| py.check_signals().and_then(|()| loads.call1((text,)));
    let mut dicts = texts.into_iter().map(load).collect::<PyResult<Vec<_>>>()?;
    if puzzles.is_single { Ok(dicts.remove(0)) } else { Ok(PyList::new(py, dicts)?.into_any()) }
}
