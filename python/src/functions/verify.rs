//! `verify`.

use ninefold::jobs::Accuracy;
use ninefold::{Grid, Mistake, Score, Solver};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::convert::{Columns, Gaps, Puzzles, by_kind, choose_fields};
use crate::work::{Cost, Threads};

const CREDIT: [&str; 4] = ["cells_correct", "blanks_correct", "blanks", "conflicts"];

type Graded = (Result<(), Mistake>, Option<Score>);

/// Whether each answer solves its puzzle, by the rules and the givens.
///
/// With `fields` or `gold`, a dict of "correct" and partial credit: `True` gives "cells_correct",
/// "blanks_correct", "blanks" and "conflicts", and a list may name "reason" and "code" too. Cells
/// are compared with `gold`, or else with the one solution, and count -1 where there is neither.
///
/// With `group_by`, a label for each puzzle, a dict with a row for each distinct label.
/// `extract` takes the last full grid out of each text. `accept_unsolvable` counts an answer that is
/// no full grid as right if the puzzle has no solution.
#[pyfunction]
#[pyo3(signature = (puzzles, answers, *, fields=None, gold=None, group_by=None, extract=false, accept_unsolvable=false, threads=None))]
pub fn verify<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: &Bound<'py, PyAny>,
    fields: Option<&Bound<'py, PyAny>>,
    gold: Option<&Bound<'py, PyAny>>,
    group_by: Option<&Bound<'py, PyAny>>,
    extract: bool,
    accept_unsolvable: bool,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let fields = fields.map(|it| choose_fields(it, &CREDIT, &["correct", "reason", "code"]));
    let fields = fields.transpose()?.or(gold.map(|_| CREDIT.to_vec())).unwrap_or_default();
    let has_credit = fields.iter().any(|field| CREDIT.contains(field));
    let gaps = match (extract, accept_unsolvable) {
        (true, _) => Gaps::Extract,
        (_, true) => Gaps::Allow,
        _ => Gaps::Refuse,
    };
    let (py, puzzles, solver) = (puzzles.py(), Puzzles::or_marks(puzzles)?, Solver::new());
    let answers = puzzles.beside("answers", answers, gaps)?;
    let gold = gold.map(|gold| puzzles.beside("gold", gold, Gaps::Refuse)).transpose()?;
    let (answers, gold) = (answers.grids(), gold.as_ref().map(Puzzles::grids));
    let marks = puzzles.marks();
    let is_light = marks.is_none() && gaps == Gaps::Refuse && (gold.is_some() || !has_credit);
    let cost = if is_light { Cost::GLANCE } else { Cost::SEARCH };
    let rows: &Vec<Graded> = &puzzles.map(Threads::new(py, threads)?, cost, |puzzles, job| {
        let grids = answers.get(job.rows.clone())?;
        // An array cannot leave an answer out, so there a grid with no digit stands for none.
        let reply = |&grid: &Grid| (grid != Grid::EMPTY).then_some(grid);
        let grades = by_kind!(puzzles, marks, job, |it| if gaps == Gaps::Refuse {
            solver.of().verify_batch(it, &grids)
        } else {
            let replies = if accept_unsolvable {
                answers.present(job.rows.clone())?
            } else {
                grids.iter().map(reply).collect()
            };
            solver.of().verify_replies(it, &replies, accept_unsolvable)
        });
        let scores = match &gold {
            _ if !has_credit => Vec::new(),
            Some(gold) => (puzzles.iter().zip(&*grids).zip(&*gold.get(job.rows)?))
                .map(|((puzzle, answer), gold)| Score::new(puzzle, answer, Some(gold)))
                .collect(),
            None => by_kind!(puzzles, marks, job, |it| solver.of().score_batch(it, &grids)),
        };
        Ok(grades.into_iter().enumerate().map(|(nth, it)| (it, scores.get(nth).copied())).collect())
    })?;
    if let Some(labels) = group_by {
        return by_group(rows, labels, has_credit);
    }
    let columns = Columns { py, rows, is_single: puzzles.is_single };
    let column = |name: &str| match name {
        "cells_correct" => columns.numbers(|(_, score)| score.as_ref()?.cells_correct),
        "blanks_correct" => columns.numbers(|(_, score)| score.as_ref()?.blanks_correct),
        "blanks" => columns.numbers(|(_, score)| score.map(|score| score.blanks)),
        "conflicts" => columns.numbers(|(_, score)| score.map(|score| score.conflicts)),
        "reason" => columns.texts(|(grade, _)| grade.err()),
        "code" => columns.texts(|(grade, _)| grade.err().map(Mistake::code)),
        _ => columns.of(|(grade, _)| grade.is_ok()),
    };
    if fields.is_empty() {
        column("correct")
    } else {
        columns.table(&[&["correct"], &*fields].concat(), column)
    }
}

fn by_group<'py>(
    rows: &[Graded],
    labels: &Bound<'py, PyAny>,
    has_credit: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, numpy) = (labels.py(), labels.py().import("numpy")?);
    let options = [("return_inverse", true)].into_py_dict(py)?;
    let (groups, places): (Bound<'py, PyAny>, PyReadonlyArray1<'py, isize>) =
        (numpy.call_method("unique", (labels,), Some(&options)))
            .or_else(|_| numpy.call_method("unique", (as_texts(labels)?,), Some(&options)))?
            .extract()?;
    let places = places.as_slice()?;
    if places.len() != rows.len() {
        let (own, found) = (rows.len(), places.len());
        return Err(PyValueError::new_err(format!("there are {own} puzzles, but {found} labels")));
    }
    let mut totals = vec![Accuracy::default(); groups.len()?];
    for ((grade, score), &place) in rows.iter().zip(places) {
        totals[place as usize] += Accuracy::of(grade.is_ok(), score.as_ref());
    }
    let columns = Columns { py, rows: &totals, is_single: false };
    let share = |[part, whole]: [u64; 2]| part as f64 / whole as f64;
    let mut table = vec![
        ("group", groups),
        ("puzzles", columns.of(|group| group.answers[1] as i64)?),
        ("correct", columns.of(|group| group.answers[0] as i64)?),
        ("accuracy", columns.of(|group| share(group.answers))?),
    ];
    if has_credit {
        table.push(("cell_accuracy", columns.of(|group| share(group.cells))?));
        table.push(("blank_accuracy", columns.of(|group| share(group.blanks))?));
    }
    Ok(table.into_py_dict(py)?.into_any())
}

/// For labels that do not sort as they are. A missing one is empty.
fn as_texts(labels: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let labels = labels.py().import("numpy")?.call_method1("asarray", (labels, "object"))?;
    let text = |label: Bound<'_, PyAny>| {
        let is_present = !label.is_none() && label.eq(&label).unwrap_or(false);
        if is_present { label.to_string() } else { String::new() }
    };
    labels.try_iter()?.map(|label| label.map(text)).collect()
}
