//! `rate`.

use std::ops::ControlFlow;

use ninefold::{
    Cancel, Candidates, Grade, Rater, Rating, RatingFields, SeFigure, SeRating, SeScore, Solver,
    Stopped,
};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

use crate::convert::{Columns, Puzzles, choose_fields};
use crate::work::{Cost, Failure, Threads};

const USUAL: [&str; 6] = ["clues", "solutions", "minimal", "depth", "technique", "backdoor"];
const ON_REQUEST: [&str; 6] = ["se", "pearl", "diamond", "grade", "te", "guesses"];

/// Lets `work` rate until `halt` is pulled.
pub fn with_rater<T>(
    halt: &Cancel,
    work: impl FnOnce(Rater<'_>) -> Result<T, Stopped>,
) -> Result<T, Failure> {
    let watcher = |_| halt.check().map_or(ControlFlow::Break(()), ControlFlow::Continue);
    let rater = Rater::new(Solver::new()).with_watcher(&watcher);
    work(rater).map_err(|_| PyKeyboardInterrupt::new_err(()).into())
}

pub fn score(option: &str, number: f64) -> PyResult<SeScore> {
    number.try_into().map_err(|cause| PyValueError::new_err(format!("{option}: {cause}")))
}

struct Rated {
    rating: Rating,
    scale: Option<SeRating>,
    te: Option<u8>,
    guesses: Option<f64>,
}

/// A dict with a column for each of `fields`.
///
/// By default those are "clues", "solutions" (2 for several), "minimal", "depth", "technique" and
/// "backdoor". On request there are "se", "pearl" and "diamond", on Sudoku Explainer's scale, and
/// "grade", "te" and "guesses". What is undefined is -1, NaN, False or "". A figure above `se_cap`
/// is not worked out, and is infinity.
#[pyfunction]
#[pyo3(signature = (puzzles, *, fields=None, se_cap=None, threads=None))]
pub fn rate<'py>(
    puzzles: &Bound<'py, PyAny>,
    fields: Option<&Bound<'py, PyAny>>,
    se_cap: Option<f64>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let fields = fields.map_or(Ok(USUAL.to_vec()), |it| choose_fields(it, &USUAL, &ON_REQUEST))?;
    let (has, mut wanted) = (|field| fields.contains(&field), RatingFields::NONE);
    (wanted.minimal, wanted.depth) = (has("minimal"), has("depth"));
    (wanted.technique, wanted.backdoor) = (has("technique"), has("backdoor"));
    let has_figures = ["se", "pearl", "diamond"].into_iter().any(has);
    if se_cap.is_some() && !has_figures && !has("grade") {
        return Err(PyValueError::new_err(
            "se_cap needs se, pearl, diamond or grade among the fields",
        ));
    }
    // A grade alone is settled once a puzzle is above the last but one.
    let settled = Some(*Grade::Extreme.scores().end()).filter(|_| !has_figures);
    let cap = se_cap.map(|cap| score("se_cap", cap)).transpose()?.into_iter().chain(settled).min();

    let (py, puzzles) = (puzzles.py(), Puzzles::or_marks(puzzles)?);
    let is_slow = ON_REQUEST.into_iter().any(has) || puzzles.marks().is_some();
    let (marks, cost) = (puzzles.marks(), Cost::MANY_SEARCHES.unbounded_if(is_slow));
    let rows = &puzzles.map(Threads::new(py, threads)?, cost, |grids, job| {
        let marks = marks.map(|marks| &marks[job.rows]);
        let (mut ratings, solver) = (Vec::new(), Solver::new());
        for marks in marks.unwrap_or_default().chunks(1) {
            ratings.extend(job.halt.check().map(|()| solver.rate_marks(marks, wanted))?);
        }
        ratings.extend(solver.rate_batch(if marks.is_some() { &[] } else { grids }, wanted));
        let new = |rating| Rated { rating, scale: None, te: None, guesses: None };
        let mut rows: Vec<_> = ratings.into_iter().map(new).collect();
        let all = || {
            marks
                .map_or_else(|| grids.iter().map(|&it| it.into()).collect(), <[Candidates]>::to_vec)
        };
        with_rater(job.halt, |rater| {
            if has_figures || has("grade") {
                rows.iter_mut()
                    .zip(rater.with_cap(cap).se(&all())?)
                    .for_each(|(row, it)| row.scale = it);
            }
            if has("te") {
                rows.iter_mut().zip(rater.te(&all())?).for_each(|(row, it)| row.te = it);
            }
            if has("guesses") && marks.is_none() {
                rows.iter_mut().zip(rater.guesses(grids)?).for_each(|(row, it)| row.guesses = it);
            }
            Ok(rows)
        })
    })?;

    let columns = Columns { py, rows, is_single: puzzles.is_single };
    let number = |it: SeFigure| if it.is_capped { f64::INFINITY } else { it.score.into() };
    let figure = |pick: fn(SeRating) -> SeFigure| {
        columns.of(|row| row.scale.map(pick).map_or(f64::NAN, number))
    };
    columns.table(&fields, |name| match name {
        "clues" => columns.numbers(|row| Some(row.rating.clues)),
        "solutions" => columns.numbers(|row| Some(row.rating.solutions)),
        "minimal" => columns.of(|row| row.rating.minimal == Some(true)),
        "depth" => columns.numbers(|row| row.rating.depth),
        "technique" => columns.texts(|row| row.rating.technique),
        "backdoor" => columns.numbers(|row| row.rating.backdoor),
        "se" => figure(|scale| scale.se),
        "pearl" => figure(|scale| scale.pearl),
        "diamond" => figure(|scale| scale.diamond),
        "grade" => columns.texts(|row| row.scale?.se.grade()),
        "te" => columns.numbers(|row| row.te),
        _ => columns.of(|row| row.guesses.unwrap_or(f64::NAN)),
    })
}
