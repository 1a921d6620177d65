//! `canonical`, `leaks` and `split`.

use ninefold::jobs::Leaks;
use ninefold::{ClassBy, Grid, Solver, Split};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Columns, Gaps, Puzzles, choose};
use crate::work::{Cost, Threads};

const COST: Cost = Cost { alone: 32, job: 512 };

/// A grid that repeats a digit stands for itself.
fn classifier(by: &str) -> PyResult<impl Fn(&[Grid]) -> Vec<Grid> + Sync + use<>> {
    let by = choose("by", by)?;
    Ok(move |grids: &[Grid]| {
        let classes = Solver::new().classes(grids, by).into_iter().zip(grids);
        classes.map(|(class, grid)| class.unwrap_or(*grid)).collect()
    })
}

/// Each puzzle's smallest isomorph, or zeros if it repeats a digit.
///
/// Two grids are the same puzzle in disguise exactly if these forms are equal.
#[pyfunction]
#[pyo3(signature = (puzzles, *, threads=None))]
pub fn canonical<'py>(
    puzzles: &Bound<'py, PyAny>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let threads = Threads::new(puzzles.py(), threads)?;
    Puzzles::new(puzzles)?
        .transform(threads, COST, 1, |grids, _| Ok(Solver::new().classes(grids, ClassBy::Puzzle)))
}

/// For each test puzzle, the index of its first isomorph in `against`, or -1.
///
/// With `by="solution"`, two puzzles match if their solutions are isomorphs.
#[pyfunction]
#[pyo3(signature = (puzzles, against, *, by="puzzle", threads=None))]
pub fn leaks<'py>(
    puzzles: &Bound<'py, PyAny>,
    against: &Bound<'py, PyAny>,
    by: &str,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, classify) = (puzzles.py(), classifier(by)?);
    let (threads, puzzles) = (Threads::new(py, threads)?, Puzzles::new(puzzles)?);
    let classes = puzzles.map(threads, COST, |grids, _| Ok(classify(grids)))?;
    let against = Puzzles::named("against", against, Gaps::Refuse)?;
    let leaks = threads.watch(|run| {
        let mut leaks = Leaks::default();
        for class in &classes {
            run.cancel_flag().check()?;
            leaks.add_test(class)?;
        }
        Ok(leaks)
    })?;
    against.map(threads, COST, |grids, job| {
        let indexed = classify(grids).into_iter().zip(job.rows);
        Ok(indexed.map(|(class, index)| leaks.add_training(&class, index as i64)).collect())
    })?;
    let first_match = |class: &Grid| leaks.matches(class).map(|matches| matches.first);
    let rows = &threads
        .map(COST, classes.len(), |job| Ok(classes[job.rows].iter().map(first_match).collect()))?;
    Columns { py, rows, is_single: puzzles.is_single }.numbers(|&first| first)
}

/// The part, from 0, that each puzzle belongs in, with every isomorphism class in one.
///
/// The `fractions` add up to 1 and hold on average. With `by="solution"`, puzzles whose solutions
/// are isomorphs are of one class. The same `seed` gives the same parts as the command does.
#[pyfunction]
#[pyo3(signature = (puzzles, fractions, *, by="puzzle", seed=0, threads=None))]
pub fn split<'py>(
    puzzles: &Bound<'py, PyAny>,
    fractions: Vec<f64>,
    by: &str,
    seed: u64,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let split = Split::new(&fractions, seed)
        .ok_or_else(|| PyValueError::new_err("fractions must be above 0 and add up to 1"))?;
    let (py, puzzles, classify) = (puzzles.py(), Puzzles::new(puzzles)?, classifier(by)?);
    let rows = &puzzles.map(Threads::new(py, threads)?, COST, |grids, _| {
        Ok(classify(grids).iter().map(|class| split.part_of(class)).collect())
    })?;
    Columns { py, rows, is_single: puzzles.is_single }.of(|&part| part as i64)
}
