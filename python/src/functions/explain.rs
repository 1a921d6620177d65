//! `explain`.

use ninefold::{
    Candidates, Cell, Explanation, Grid, SeExplanation, SeStep, Solver, Step, Unit, Verdict,
};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde_json::{Value, json};

use super::rate::with_rater;
use crate::convert::{Puzzles, one_of};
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
    let is_scaled = one_of("ladder", ladder, &[("basic", false), ("se", true)])?;
    let (py, puzzles) = (puzzles.py(), Puzzles::or_marks(puzzles)?);
    let (marks, cost) = (puzzles.marks(), Cost::MANY_SEARCHES.unbounded_if(is_scaled));
    let texts = puzzles.map(Threads::new(py, threads)?, cost, |grids, job| {
        let explain = |(grid, row): (&Grid, usize)| {
            let marks = marks.map(|marks| &marks[row]);
            let scaled =
                || with_rater(job.halt, |it| it.explain(marks.map_or((*grid).into(), |it| *it)));
            Ok(describe(grid, marks, is_scaled.then(scaled).transpose()?.flatten()).to_string())
        };
        grids.iter().zip(job.rows.clone()).map(explain).collect()
    })?;
    let loads = py.import("json")?.getattr("loads")?;
    let load = |text: String| py.check_signals().and_then(|()| loads.call1((text,)));
    let mut dicts = texts.into_iter().map(load).collect::<PyResult<Vec<_>>>()?;
    if puzzles.is_single { Ok(dicts.remove(0)) } else { Ok(PyList::new(py, dicts)?.into_any()) }
}

fn describe(puzzle: &Grid, marks: Option<&Candidates>, scaled: Option<SeExplanation>) -> Value {
    let solver = Solver::new();
    let of =
        |grid: &Grid, cells: &[Cell]| cells.iter().map(|&cell| mark(&(cell, grid[cell]))).collect();
    let mut object = json!({
        "status": if puzzle.is_full() { Verdict::Solved } else { Verdict::Valid }.status(),
        "reason": "",
        "code": "",
        "grid": marks.map_or_else(|| puzzle.to_string(), Candidates::to_string),
        "solutions": [], "steps": [], "conflict": [], "likely_typos": [], "differences": [],
    });
    match marks.map_or_else(|| solver.explain(puzzle), |marks| solver.explain_marks(marks)) {
        Explanation::Solved { steps, solution } => {
            object["solutions"] = json!([solution.to_string()]);
            object["steps"] = steps.iter().map(basic_step).collect();
        }
        Explanation::Unsolvable { reason, conflict, likely_typos } => {
            object["status"] = Verdict::from(reason).status().into();
            (object["reason"], object["code"]) = (reason.to_string().into(), reason.code().into());
            (object["conflict"], object["likely_typos"]) =
                (of(puzzle, &conflict), of(puzzle, &likely_typos));
        }
        Explanation::Ambiguous { solutions: [first, second] } => {
            object["solutions"] = json!([first.to_string(), second.to_string()]);
            let cells: Vec<_> = Cell::all().filter(|&cell| first[cell] != second[cell]).collect();
            object["differences"] = of(&first, &cells);
        }
        _ => {}
    }
    if let Some(SeExplanation { steps, rating, .. }) = scaled {
        object["steps"] = steps.iter().map(scaled_step).collect();
        for (name, figure) in
            [("se", rating.se), ("pearl", rating.pearl), ("diamond", rating.diamond)]
        {
            object[name] = f64::from(figure.score).into();
        }
    }
    object
}

fn mark((cell, digit): &(Cell, u8)) -> Value {
    json!({"row": cell.row(), "column": cell.column(), "digit": digit})
}

/// The two kinds of step have these fields alike, and no trait.
macro_rules! any_step {
    ($step:expr) => {
        json!({
            "technique": $step.technique.to_string(),
            "placed": $step.placed.as_ref().map(mark),
            "removed": $step.removed.iter().map(mark).collect::<Value>(),
            "units": $step.units.iter().map(Unit::to_string).collect::<Value>(),
            "cells": $step.cells.iter().map(|it| json!({"row": it.row(), "column": it.column()})).collect::<Value>(),
            "digits": $step.digits,
            "text": $step.to_string(),
        })
    };
}

fn basic_step(step: &Step) -> Value {
    any_step!(step)
}

fn scaled_step(step: &SeStep) -> Value {
    let mut object = any_step!(step);
    let branches = step.branches.iter().map(|branch| -> Value {
        let links = branch.iter().map(|link| {
            let mut object = mark(&(link.cell, link.digit));
            (object["holds"], object["causes"]) = (link.holds.into(), json!(link.causes));
            object["technique"] = link.technique.map(|it| it.to_string()).into();
            object
        });
        links.collect()
    });
    (object["score"], object["branches"]) = (f64::from(step.score).into(), branches.collect());
    object
}
