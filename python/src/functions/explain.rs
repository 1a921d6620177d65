//! `explain` and `hint`.

use ninefold::Grid;
use ninefold::Solver;
use ninefold::jobs::{self, Choice, Explained, Hint, Ladder, ToJson, Trace, Traced, Walkthrough};
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::solve::capped;
use crate::convert::{
    Handling, Puzzles, by_marks, choose, choose_fields, from_json, new_array, picture, whole,
};
use crate::work::{Cost, Job, Threads};

/// How logic fills each puzzle, or why it cannot: a dict, or for a batch a list of them.
///
/// It has the keys of the command's JSON: "status", "reason", "code", "grid", "solutions", "steps",
/// "conflict", "likely_typos" and "differences". Each step has its "text". With `ladder="se"` the
/// steps are on Sudoku Explainer's scale, with their "score" and the "branches" of their chains. A
/// guess is taken from the solution, so it is never wrong. With `html`, the result is a `Picture`
/// instead, which draws every step of up to 100 puzzles.
///
/// With `fields`, it gives one dict of `int8` arrays to train on instead, and of "status". "order"
/// and "techniques" are `(N, 81)`: each cell's turn to be filled, and its index in `TECHNIQUES`.
/// "search" is `(N, max_steps, 4)`: the search under `smax`, wrong guesses included. Each step is an
/// index in `SEARCH_EVENTS`, a cell or unit, a digit and a depth, and zeros follow the last.
/// `max_steps` is 1024 by default. A puzzle that has no such trace has -1 throughout.
#[pyfunction]
#[pyo3(signature = (puzzles, *, ladder="basic", fields=None, smax=None, max_steps=None, html=false, errors="raise", cells=None, threads=None))]
pub fn explain<'py>(
    puzzles: &Bound<'py, PyAny>,
    ladder: &str,
    fields: Option<&Bound<'py, PyAny>>,
    smax: Option<i128>,
    max_steps: Option<i128>,
    html: bool,
    errors: &str,
    cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, ladder, solver) = (puzzles.py(), choose("ladder", ladder)?, capped(smax)?);
    let all: Vec<_> = Trace::values().map(Trace::word).collect();
    let names = fields.map(|it| choose_fields(it, &all, &[])).transpose()?.unwrap_or_default();
    if !names.contains(&Trace::Search.word()) && (smax.is_some() || max_steps.is_some()) {
        return Err(PyValueError::new_err("smax and max_steps need search among the fields"));
    } else if !names.is_empty() && ladder != Ladder::Basic {
        return Err(PyValueError::new_err("fields has only the techniques of the basic ladder"));
    } else if !names.is_empty() && html {
        return Err(PyValueError::new_err("html cannot go with fields"));
    }
    let max_steps =
        whole("max_steps", max_steps.unwrap_or(Trace::USUAL_STEPS.into()), 1..=Trace::MOST_STEPS)?;
    let (threads, puzzles) =
        (Threads::new(py, threads)?, Puzzles::or_marks(puzzles, Handling::new(errors, cells)?)?);
    if !names.is_empty() {
        return traces(&puzzles, threads, &solver, &names, max_steps);
    }
    let (marks, cost) = (puzzles.marks(), Cost::MANY_SEARCHES.unbounded_if(ladder == Ladder::Se));
    let explain = |grids: &[Grid], job: Job<'_>| {
        Ok(by_marks!(grids, marks, job, |it| jobs::explain(job.run, &solver.of(), it, ladder)?))
    };
    if html {
        Walkthrough::admit(puzzles.count).map_err(PyValueError::new_err)?;
        let (all, mut page) = (puzzles.map(threads, cost, explain)?, Walkthrough::default());
        let malformed = puzzles.malformed();
        for (row, explained) in all.iter().enumerate() {
            page.add(
                &format!("Puzzle {}", row + 1),
                malformed.get(&row).map_or(Ok(explained), Err),
            );
        }
        return picture(py, page.into_html());
    }
    let mut lines = puzzles.map(threads, cost, |grids, job| Ok(to_json(&explain(grids, job)?)))?;
    for (row, cause) in puzzles.malformed() {
        lines[row] = Explained::to_json(Err(cause), None);
    }
    from_json(py, lines, puzzles.is_single())
}

fn to_json<T: ToJson>(all: &[T]) -> Vec<String> {
    all.iter().map(|it| T::to_json(Ok::<_, &str>(it), None)).collect()
}

/// What each player's board needs next: a dict, or for a batch a list of them.
///
/// Its "status" is "wrong" if the board departs from the solution, and "wrong" then lists those cells.
/// It is "valid" if the board is right so far, and "steps" then has the easiest step, and any further
/// ones that it takes to place a digit. It is "solved" for a finished board, and "invalid" for a puzzle
/// that does not have exactly one solution. "text" says the same in words. A board may leave out the
/// givens.
#[pyfunction]
#[pyo3(signature = (puzzles, boards, *, ladder="se", errors="raise", cells=None, threads=None))]
pub fn hint<'py>(
    puzzles: &Bound<'py, PyAny>,
    boards: &Bound<'py, PyAny>,
    ladder: &str,
    errors: &str,
    cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, ladder, handling) =
        (puzzles.py(), choose("ladder", ladder)?, Handling::new(errors, cells)?);
    let puzzles = Puzzles::new(puzzles, handling.clone())?;
    let boards = puzzles.beside("boards", boards, handling)?;
    let (own, cost) = (boards.grids(), Cost::MANY_SEARCHES.unbounded_if(ladder == Ladder::Se));
    let mut lines = puzzles.map(Threads::new(py, threads)?, cost, |grids: &[Grid], job| {
        Ok(to_json(&jobs::hint(job.run, &Solver::new(), grids, &own.get(job.rows)?, ladder)?))
    })?;
    for (row, cause) in boards.malformed().into_iter().chain(puzzles.malformed()) {
        lines[row] = Hint::to_json(Err(cause), None);
    }
    from_json(py, lines, puzzles.is_single())
}

fn traces<'py>(
    puzzles: &Puzzles<'py>,
    threads: Threads<'py>,
    solver: &Solver,
    names: &[&str],
    max_steps: u32,
) -> PyResult<Bound<'py, PyAny>> {
    let traces: &Vec<Trace> =
        &names.iter().map(|name| choose("fields", name)).collect::<PyResult<_>>()?;
    // A job of long searches must still end soon after Ctrl-C.
    let cost = Cost { alone: 0, job: (Trace::MOST_STEPS / max_steps).min(512) as usize };
    let marks = puzzles.marks();
    let rows: &Vec<Traced> = &puzzles.map(threads, cost, |grids: &[Grid], job| {
        Ok(by_marks!(grids, marks, job, |it| jobs::trace(&solver.of(), it, traces, max_steps)))
    })?;
    let columns = puzzles.columns(rows);
    columns.table(&[names, &["status"]].concat(), |name| {
        if name == "status" {
            return columns.judgement(name, columns.texts(|row| Some(row.status()))?);
        }
        let trace = choose("fields", name)?;
        let within =
            if trace == Trace::Search { &[max_steps as usize, Trace::STEP][..] } else { &[81] };
        let shape = [&[rows.len()][..usize::from(!columns.is_single)], within].concat();
        let array = new_array::<i8>(columns.py, &shape)?;
        for (row, place) in
            rows.iter().zip(array.readwrite().as_slice_mut()?.chunks_mut(within.iter().product()))
        {
            columns.py.check_signals()?;
            match row.numbers(trace) {
                Some(numbers) => place[..numbers.len()].copy_from_slice(numbers),
                None => place.fill(-1),
            }
        }
        Ok(array.into_any())
    })
}
