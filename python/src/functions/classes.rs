//! `canonical`, `leaks` and `split`.

use std::collections::HashMap;

use ninefold::{ClassBy, Grid, Solver, Split};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Columns, Gaps, Puzzles, one_of};
use crate::work::{Cost, Threads};

const COST: Cost = Cost { alone: 32, job: 512 };

/// A grid that repeats a digit stands for itself.
fn classifier(by: &str) -> PyResult<impl Fn(&[Grid]) -> Vec<Grid> + Sync + use<>> {
    let by = one_of("by", by, &[("puzzle", ClassBy::Puzzle), ("solution", ClassBy::Solution)])?;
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
    let (mut known, mut rows) = (HashMap::new(), Vec::new());
    for classes in classes.chunks(1 << 16) {
        py.check_signals()?;
        py.detach(|| {
            for class in classes {
                let next = known.len();
                rows.push(*known.entry(class).or_insert(next));
            }
        });
    }
    let found =
        Puzzles::named("against", against, Gaps::Refuse)?.map(threads, COST, |grids, _| {
            Ok(classify(grids).iter().map(|class| known.get(class).copied()).collect())
        })?;
    let mut firsts = vec![-1; known.len()];
    for (index, class) in found.into_iter().enumerate().rev() {
        class.into_iter().for_each(|class| firsts[class] = index as i64);
    }
    Columns { py, rows: &rows, is_single: puzzles.is_single }.of(|&class| firsts[class])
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
