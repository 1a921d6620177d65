//! `minimize` and `shuffle`.

use std::convert::Infallible;
use std::num::NonZero;

use ninefold::{Isomorphism, Solver};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::convert::{Gaps, Puzzles};
use crate::work::{Cost, Threads};

/// Each puzzle with clues removed until none can go, or zeros unless it has exactly one solution.
///
/// Clues are tried in reading order or, with `seed` or `copies`, in so many random orders.
#[pyfunction]
#[pyo3(signature = (puzzles, *, seed=None, copies=None, threads=None))]
pub fn minimize<'py>(
    puzzles: &Bound<'py, PyAny>,
    seed: Option<u64>,
    copies: Option<NonZero<usize>>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (threads, puzzles) = (Threads::new(puzzles.py(), threads)?, Puzzles::or_marks(puzzles)?);
    let (seed, copies) = (seed.or(copies.map(|_| 0)), copies.map_or(1, NonZero::get));
    let solver = Solver::new();
    if puzzles.marks().is_some() {
        return puzzles.transform_marks(threads, copies, |&marks, index| match seed {
            Some(seed) => solver.of().minimize_seeded(&[marks], seed, &[index as u64])[0],
            None => solver.of().minimize_batch(&[marks])[0],
        });
    }
    puzzles.transform(threads, Cost::MANY_SEARCHES, copies, |grids, job| {
        let Some(seed) = seed else { return Ok(solver.minimize_batch(grids)) };
        let indices: Vec<_> =
            (job.rows.start * copies..job.rows.end * copies).map(|it| it as u64).collect();
        let mut found = Vec::new();
        for indices in indices.chunks(256) {
            let each = indices.iter().map(|&index| grids[index as usize / copies - job.rows.start]);
            found.extend(solver.minimize_seeded(&each.collect::<Vec<_>>(), seed, indices));
            job.halt.check()?;
        }
        Ok(found)
    })
}

/// `copies` uniformly random isomorphs of each puzzle, one after another.
///
/// With `solutions`, a pair: each is transformed with its puzzle. The same `seed` gives the same
/// grids as the command does.
#[pyfunction]
#[pyo3(signature = (puzzles, solutions=None, *, seed=0, copies=NonZero::<usize>::MIN, threads=None), text_signature = "(puzzles, solutions=None, *, seed=0, copies=1, threads=None)")]
pub fn shuffle<'py>(
    puzzles: &Bound<'py, PyAny>,
    solutions: Option<&Bound<'py, PyAny>>,
    seed: u64,
    copies: NonZero<usize>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, puzzles, copies) = (puzzles.py(), Puzzles::new(puzzles)?, copies.get());
    let shuffle = |given: &Puzzles<'py>| {
        given.transform(Threads::new(py, threads)?, Cost::SEARCH, copies, |grids, job| {
            let each = grids.iter().flat_map(|grid| std::iter::repeat_n(grid, copies));
            let numbered = each.zip((job.rows.start * copies) as u64..);
            let change = |(grid, index)| {
                Ok::<_, Infallible>(Isomorphism::seeded(seed, index).transform(grid))
            };
            Ok(numbered.map(change).collect())
        })
    };
    let Some(solutions) = solutions else { return shuffle(&puzzles) };
    let solutions = puzzles.beside("solutions", solutions, Gaps::Refuse)?;
    (shuffle(&puzzles)?, shuffle(&solutions)?).into_bound_py_any(py)
}
