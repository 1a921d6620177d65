//! `canonical`, `leaks` and `split`.

use ninefold::jobs::{Givens, Leaks};
use ninefold::sized::{Shape, Sizing};
use ninefold::{ClassBy, Grid, Solver, Split};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use crate::convert::{Handling, Puzzles, Seed, Word, by_size, choose, list_of, sizing};
use crate::work::{Cost, Threads};

const COST: Cost = Cost { alone: 32, job: 512 };

/// For each puzzle, what `keep` makes of a 9x9 grid that stands for its class, and of its row. A grid
/// that repeats a digit stands for itself.
fn classify<T: Send>(
    puzzles: &Puzzles<'_>,
    threads: Threads<'_>,
    by: ClassBy,
    keep: impl Fn(Grid, usize) -> T + Sync,
) -> PyResult<Vec<T>> {
    by_size!(puzzles, |G| puzzles.map(threads, COST, |grids: &[G], job| {
        let keys = G::class_keys(&Solver::new(), grids, by).into_iter().zip(job.rows);
        Ok(keys.map(|((key, _), row)| keep(key, row)).collect())
    }))
}

fn with_forms(handling: Handling, sizing: Sizing) -> Handling {
    handling.sized(Sizing { takes: Shape::has_canonical_forms, ..sizing }, true)
}

/// Each puzzle's smallest isomorph, or zeros if it repeats a digit.
///
/// Two grids are the same puzzle in disguise exactly if these forms are equal. With
/// `by="solution"`, a puzzle that has one solution gets that solution's form instead.
#[pyfunction]
#[pyo3(signature = (puzzles, *, by="puzzle", errors="raise", size=None, r#box=None, alphabet=None, cells=None, to_cells=None, threads=None))]
pub fn canonical<'py>(
    puzzles: &Bound<'py, PyAny>,
    by: &str,
    errors: &str,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
    to_cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (threads, by) = (Threads::new(puzzles.py(), threads)?, choose("by", by)?);
    let handling = with_forms(
        Handling::new(errors, cells)?.writing(to_cells)?,
        sizing(size, r#box, alphabet)?,
    );
    let puzzles = Puzzles::new(puzzles, handling)?;
    by_size!(puzzles, |G| puzzles.transform(threads, COST, 1, |grids, _| Ok(G::classes(
        &Solver::new(),
        grids,
        by
    ))))
}

/// For each test puzzle, the index of its first isomorph in `against`, or -1.
///
/// With `by="solution"`, two puzzles match if their solutions are isomorphs.
#[pyfunction]
#[pyo3(signature = (puzzles, against, *, by="puzzle", errors="raise", size=None, r#box=None, alphabet=None, cells=None, threads=None))]
pub fn leaks<'py>(
    puzzles: &Bound<'py, PyAny>,
    against: &Bound<'py, PyAny>,
    by: &str,
    errors: &str,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, by) = (puzzles.py(), choose("by", by)?);
    let handling = with_forms(Handling::new(errors, cells)?, sizing(size, r#box, alphabet)?);
    let (threads, puzzles) = (Threads::new(py, threads)?, Puzzles::new(puzzles, handling.clone())?);
    let classes = classify(&puzzles, threads, by, |class, _| class)?;
    let against = Puzzles::named("against", against, handling)?;
    let leaks = threads.watch(|run| {
        let mut leaks = Leaks::default();
        for class in &classes {
            run.cancel_flag().check()?;
            leaks.add_test(class)?;
        }
        Ok(leaks)
    })?;
    let training = against.grids();
    let faults = training.faults;
    classify(&against, threads, by, |class, row| {
        if faults.marked(row..row + 1).is_empty() {
            leaks.add_training(&class, row as i64);
        }
    })?;
    let first_match = |class: &Grid| leaks.matches(class).map(|matches| matches.first);
    let rows = &threads
        .map(COST, classes.len(), |job| Ok(classes[job.rows].iter().map(first_match).collect()))?;
    puzzles.columns(rows).numbers(|&first| first)
}

/// The part, from 0, that each puzzle belongs in, with every isomorphism class in one.
///
/// The `fractions` add up to 1 and hold on average. With `by="solution"`, puzzles whose solutions
/// are isomorphs are of one class. The same `seed` gives the same parts as the command does. The default
/// is fixed, so every call puts a puzzle in the same part.
#[pyfunction]
#[pyo3(signature = (puzzles, fractions, *, by="puzzle", seed=Seed::Default, errors="raise", size=None, r#box=None, alphabet=None, cells=None, threads=None), text_signature = "(puzzles, fractions, *, by='puzzle', seed=0, errors='raise', size=None, box=None, alphabet=None, cells=None, threads=None)")]
pub fn split<'py>(
    puzzles: &Bound<'py, PyAny>,
    fractions: &Bound<'py, PyAny>,
    by: &str,
    seed: Seed,
    errors: &str,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let number = |share: &Bound<'py, PyAny>| py.get_type::<PyFloat>().call1((share,))?.extract();
    let fractions: Vec<f64> = list_of(fractions)?.iter().map(number).collect::<PyResult<_>>()?;
    let split = Split::new(&fractions, seed.settle(py)?)
        .ok_or_else(|| PyValueError::new_err("fractions must be above 0 and add up to 1"))?;
    let puzzles = Puzzles::new(
        puzzles,
        with_forms(Handling::new(errors, cells)?, sizing(size, r#box, alphabet)?),
    )?;
    let (threads, by) = (Threads::new(py, threads)?, choose("by", by)?);
    let rows = &classify(&puzzles, threads, by, |class, _| split.part_of(&class))?;
    puzzles.columns(rows).numbers(|&part| Some(part as i64))
}
