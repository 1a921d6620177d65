//! `expand` and `neighbours`.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ninefold::{Grid, Neighbourhood, Solver};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Puzzles, to_array};
use crate::work::{Cost, Failure, Threads};

/// Each puzzle with the cells that singles fill, or zeros if it has no solution.
///
/// With `backbone`, every cell on which all its solutions agree is filled.
#[pyfunction]
#[pyo3(signature = (puzzles, *, backbone=false, threads=None))]
pub fn expand<'py>(
    puzzles: &Bound<'py, PyAny>,
    backbone: bool,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (fill, cost) = match backbone {
        true => (Solver::backbone_batch as fn(&Solver, &[Grid]) -> _, Cost::MANY_SEARCHES),
        false => (Solver::expand_batch as _, Cost::SEARCH),
    };
    let threads = Threads::new(puzzles.py(), threads)?;
    Puzzles::new(puzzles)?.transform(threads, cost, 1, |grids, _| Ok(fill(&Solver::new(), grids)))
}

/// The puzzles with one solution that come from taking `off` clues away and putting `on` others.
///
/// An `(N, 81)` array, with one for each isomorphism class and none of the class of any input.
/// `minimal` keeps only those that need every clue.
#[pyfunction]
#[pyo3(signature = (puzzles, *, off=1, on=1, minimal=false, threads=None))]
pub fn neighbours<'py>(
    puzzles: &Bound<'py, PyAny>,
    off: u8,
    on: u8,
    minimal: bool,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let nearby = Neighbourhood::new(off, on).map(|nearby| nearby.with_minimal(minimal));
    let nearby = nearby.ok_or_else(|| PyValueError::new_err("off and on can be 6 at most"))?;
    let (py, mut cells) = (puzzles.py(), Vec::new());
    let threads = Threads::new(py, threads)?;
    let given = Puzzles::new(puzzles)?.map(threads, Cost::MANY_SEARCHES, |grids, _| {
        Ok(grids.iter().map(|&grid| Some((grid, grid.canonical().ok()?))).collect())
    })?;
    threads.watch(|run, _| {
        let mut classes = HashSet::new();
        let firsts: Vec<_> = given.iter().flatten().filter(|it| classes.insert(it.1)).collect();
        let jobs = firsts.iter().flat_map(|(puzzle, _)| nearby.jobs(puzzle));
        run.in_order(
            jobs,
            |job| Solver::new().neighbours(&job),
            |found| {
                let new = found.iter().filter(|found| classes.insert(found.canonical));
                cells.extend(new.flat_map(|found| found.puzzle.cells()));
                Ok::<_, Failure>(ControlFlow::Continue(()))
            },
        )
    })?;
    to_array(py, cells)
}
