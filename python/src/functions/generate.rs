//! `generate`.

use std::ops::{ControlFlow, Range, RangeInclusive};

use ninefold::{Generated, Grade, Recipe, SeScore, Solver, Symmetry};
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::rate::{score, with_rater};
use crate::convert::{Bounds, new_cells, one_of};
use crate::work::{Failure, Threads};

const SYMMETRIES: [(&str, Symmetry); 6] = [
    ("none", Symmetry::None),
    ("rotate180", Symmetry::Rotate180),
    ("rotate90", Symmetry::Rotate90),
    ("mirror", Symmetry::Mirror),
    ("flip", Symmetry::Flip),
    ("diagonal", Symmetry::Diagonal),
];

/// An `(N, 81)` array of `count` puzzles with one solution, and with `with_solution` another of those.
///
/// They are minimal unless `clues`, `symmetry` or `pattern` is given. `clues`, `depth` and `se` take
/// a number, or a pair with both ends included. `grade` is a word such as "hard". `pattern` is 81
/// characters, with `.` or `0` for a blank. `grids` makes full grids. The same `seed` gives the same
/// puzzles as the command does. A request that is missed too often raises `ValueError`.
#[pyfunction]
#[pyo3(signature = (count=1, *, seed=0, clues=None, symmetry=None, pattern=None, depth=None, se=None, grade=None, grids=false, with_solution=false, threads=None))]
pub fn generate<'py>(
    py: Python<'py>,
    count: usize,
    seed: u64,
    clues: Option<Bounds<u8>>,
    symmetry: Option<&str>,
    pattern: Option<&str>,
    depth: Option<Bounds<u32>>,
    se: Option<Bounds<f64>>,
    grade: Option<&str>,
    grids: bool,
    with_solution: bool,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let refuse = |cause: &'static str| Err(PyValueError::new_err(cause));
    let (clues, band) = (clues.map(|it| it.range("clues")).transpose()?, band(se, grade)?);
    let is_shaped = clues.is_some() || symmetry.is_some();
    if clues.as_ref().is_some_and(|clues| *clues.end() < 17) {
        return refuse("no puzzle with fewer than 17 clues has exactly one solution");
    } else if pattern.is_some() && is_shaped {
        return refuse("pattern cannot go with clues or symmetry");
    } else if grids
        && (is_shaped || pattern.is_some() || depth.is_some() || band.is_some() || with_solution)
    {
        return refuse("grids goes with no option but count and seed");
    }
    let recipe = Recipe::new(seed)
        .with_clues(clues)
        .with_symmetry(one_of("symmetry", symmetry.unwrap_or("none"), &SYMMETRIES)?)
        .with_pattern(pattern.map(cells_of).transpose()?)
        .with_depth(depth.map(|it| it.range("depth")).transpose()?)
        .with_full_grids(grids);
    let (per_job, patience) =
        if pattern.is_some() { (4, 2_000) } else { (count.clamp(32, 256) as u64, 200_000) };

    let (puzzles, solutions) =
        (new_cells(py, count)?, new_cells(py, count * usize::from(with_solution))?);
    let (mut puzzle_cells, mut solution_cells) = (puzzles.readwrite(), solutions.readwrite());
    let mut places = puzzle_cells.as_slice_mut()?.as_chunks_mut::<81>().0.iter_mut();
    let mut beside = solution_cells.as_slice_mut()?.as_chunks_mut::<81>().0.iter_mut();
    Threads::new(py, threads)?.watch(|run, halt| {
        let attempt = |job: Range<u64>| {
            let mut made = Solver::new().generate(&recipe, job.clone());
            if let Some(band) = &band {
                let puzzles: Vec<_> = made.iter().map(|made| made.puzzle).collect();
                let mut rated =
                    with_rater(halt, |it| it.with_cap(Some(*band.end())).se(&puzzles))?.into_iter();
                made.retain(|_| {
                    rated
                        .next()
                        .flatten()
                        .is_some_and(|it| !it.se.is_capped && band.contains(&it.se.score))
                });
            }
            Ok((made, job.end))
        };
        let (jobs, mut last) = ((0..).map(|nth| nth * per_job..(nth + 1) * per_job), 0);
        run.in_order(
            jobs.take_while(|_| count > 0),
            attempt,
            |done: Result<(Vec<Generated>, u64), Failure>| {
                let (made, attempts) = done?;
                for (made, place) in made.iter().zip(&mut places) {
                    (*place, last) = (*made.puzzle.cells(), made.index + 1);
                    beside.next().into_iter().for_each(|place| *place = *made.solution.cells());
                }
                match places.len() {
                    0 => Ok(ControlFlow::Break(())),
                    _ if attempts - last < patience => Ok(ControlFlow::Continue(())),
                    _ => Err(PyValueError::new_err(format!(
                        "{patience} attempts in a row missed the request; widen it"
                    ))
                    .into()),
                }
            },
        )
    })?;
    drop((puzzle_cells, solution_cells));
    if with_solution { (puzzles, solutions).into_bound_py_any(py) } else { Ok(puzzles.into_any()) }
}

fn cells_of(pattern: &str) -> PyResult<[bool; 81]> {
    let cells = pattern.split_whitespace().flat_map(str::chars).map(|cell| match cell {
        'x' | 'X' | '*' | '#' | '1'..='9' => Some(true),
        _ => ".0-_".contains(cell).then_some(false),
    });
    let cells = cells.collect::<Option<Vec<_>>>().and_then(|cells| cells.try_into().ok());
    cells.ok_or_else(|| {
        PyValueError::new_err("pattern: expected 81 cells, x for a clue and . for a blank")
    })
}

/// The ratings that both options allow.
fn band(se: Option<Bounds<f64>>, grade: Option<&str>) -> PyResult<Option<RangeInclusive<SeScore>>> {
    let scores = |range: RangeInclusive<f64>| {
        Ok::<_, PyErr>(score("se", *range.start())?..=score("se", *range.end())?)
    };
    let grades: Vec<_> = Grade::all().map(|grade| (grade.name(), grade)).collect();
    let ranges = [
        se.map(|se| scores(se.range("se")?)).transpose()?,
        grade.map(|word| one_of("grade", word, &grades)).transpose()?.map(Grade::scores),
    ];
    let band = ranges
        .into_iter()
        .flatten()
        .reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
    match band {
        Some(band) if band.is_empty() => {
            Err(PyValueError::new_err("no rating within se has that grade"))
        }
        band => Ok(band),
    }
}
