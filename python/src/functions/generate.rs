//! `generate`.

use std::ops::RangeInclusive;

use ninefold::Solver;
use ninefold::jobs::{self, Aim, Band, Request};
use ninefold::sized::{Shape, SizedGenerated, SizedRecipe};
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Seed, Word, choose, new_cells, range, recode, score, shape, whole};
use crate::errors::shown;
use crate::work::{Failure, Threads};

/// An `(N, 81)` array of `count` puzzles with one solution, and with `with_solution` another of those.
///
/// With `size` or `box`, the puzzles have that size, and a row has its cells.
///
/// They are minimal unless `clues`, `symmetry` or `pattern` is given. `clues`, `depth`, `se` and
/// `grade` take one value, a range such as "easy..medium", or a pair such as `(9, None)`. A range
/// includes both ends. `technique`, such as "x-wing", is that of the hardest step. `climb` steers towards `se` or `grade`, which is far faster from a rating of
/// about 9. `pattern` is 81 characters, with `.` or `0` for a blank. `grids` makes full grids. A
/// request that is missed too often raises `ValueError`.
///
/// The same `seed` gives the same puzzles as the command does. The default is fixed, and a seed gives
/// the same solutions whatever `clues` or `grade` is. So give each set of puzzles its own, or draw one
/// with `seed=None` or a NumPy generator. `start` leaves out so many puzzles of earlier batches.
#[pyfunction]
#[pyo3(
    signature = (count=1, *, seed=Seed::Default, start=0, clues=None, symmetry=None, pattern=None, depth=None, se=None, grade=None, technique=None, climb=false, grids=false, with_solution=false, size=None, r#box=None, to_cells=None, threads=None),
    text_signature = "(count=1, *, seed=0, start=0, clues=None, symmetry=None, pattern=None, depth=None, se=None, grade=None, technique=None, climb=False, grids=False, with_solution=False, size=None, box=None, to_cells=None, threads=None)"
)]
pub fn generate<'py>(
    py: Python<'py>,
    count: i128,
    seed: Seed,
    start: i128,
    clues: Option<&Bound<'py, PyAny>>,
    symmetry: Option<&str>,
    pattern: Option<&str>,
    depth: Option<&Bound<'py, PyAny>>,
    se: Option<&Bound<'py, PyAny>>,
    grade: Option<&Bound<'py, PyAny>>,
    technique: Option<&str>,
    climb: bool,
    grids: bool,
    with_solution: bool,
    size: Option<Word>,
    r#box: Option<Word>,
    to_cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let refuse = |cause: &'static str| Err(PyValueError::new_err(cause));
    let (count, start) =
        (whole("count", count, 0..=usize::MAX)?, whole("start", start, 0..=u64::MAX)?);
    let (clues, depth, band) = (
        numbers("clues", clues, jobs::parse_clues)?,
        numbers("depth", depth, jobs::parse_range)?,
        band(se, grade, technique)?,
    );
    let to_cells = to_cells.map(|word| choose("to_cells", word)).transpose()?;
    let is_shaped = clues.is_some() || symmetry.is_some();
    if pattern.is_some() && is_shaped {
        return refuse("pattern cannot go with clues or symmetry");
    } else if pattern.is_some() && climb {
        return refuse("pattern cannot go with climb");
    } else if grids
        && (is_shaped || pattern.is_some() || depth.is_some() || band.is_some() || with_solution)
    {
        return refuse("grids goes with no option but count and seed");
    }
    let aim = Aim::new(band, climb)
        .map_err(|error| PyValueError::new_err(format!("{error}; give se or grade")))?;
    let pattern = pattern.map(jobs::parse_pattern).transpose();
    let pattern = pattern.map_err(|cause| PyValueError::new_err(format!("pattern: {cause}")))?;
    let shape = shape(size, r#box)?.unwrap_or(Shape::NINE);
    if to_cells.is_some() && shape != Shape::NINE {
        return refuse("to_cells is for 9x9 only");
    }
    let recipe = SizedRecipe::new(shape, seed.settle(py)?)
        .with_clues(clues)
        .with_symmetry(choose("symmetry", symmetry.unwrap_or("none"))?)
        .with_full_grids(grids);
    let request = Request::new(recipe, pattern, depth, aim).map_err(|it| Failure::from(it).0)?;

    let width = shape.cells();
    let (puzzles, solutions) =
        (new_cells(py, count, width)?, new_cells(py, count * usize::from(with_solution), width)?);
    let (mut puzzle_cells, mut solution_cells) = (puzzles.readwrite(), solutions.readwrite());
    let mut places = puzzle_cells.as_slice_mut()?.chunks_mut(width);
    let mut beside = solution_cells.as_slice_mut()?.chunks_mut(width);
    let store = |puzzles: &[SizedGenerated], _| {
        for (made, place) in puzzles.iter().zip(&mut places) {
            place.copy_from_slice(made.puzzle.cells());
            beside
                .next()
                .into_iter()
                .for_each(|place| place.copy_from_slice(made.solution.cells()));
        }
        Ok(())
    };
    Threads::new(py, threads)?
        .watch(|run| jobs::generate(run, &Solver::new(), &request, start, count as u64, store))?;
    drop((puzzle_cells, solution_cells));
    let (puzzles, solutions) = (recode(puzzles, to_cells)?, recode(solutions, to_cells)?);
    if with_solution { (puzzles, solutions).into_bound_py_any(py) } else { Ok(puzzles) }
}

fn numbers<T>(
    option: &str,
    value: Option<&Bound<'_, PyAny>>,
    parse: fn(&str) -> Result<RangeInclusive<T>, String>,
) -> PyResult<Option<RangeInclusive<T>>> {
    // A high end beyond the largest that is read means the same as that.
    let most = if option == "clues" { u32::MAX } else { u8::MAX.into() };
    let end = |end: &Bound<'_, PyAny>| {
        Ok(whole(option, end.extract()?, 0..=u32::MAX)?.min(most).to_string())
    };
    value.map(|value| range(option, value, end, parse)).transpose()
}

/// The ratings that the options allow. `None` if none is given.
fn band(
    se: Option<&Bound<'_, PyAny>>,
    grade: Option<&Bound<'_, PyAny>>,
    technique: Option<&str>,
) -> PyResult<Option<Band>> {
    let end = |end: &Bound<'_, PyAny>| Ok(score("se", end.extract()?)?.to_string());
    let se = se.map(|se| range("se", se, end, jobs::parse_scores)).transpose()?;
    let grade = grade.map(|grade| range("grade", grade, shown, jobs::parse_grades)).transpose()?;
    Band::new(se, grade, technique.map(|word| choose("technique", word)).transpose()?).map_err(
        |[first, second]| {
            PyValueError::new_err(format!("no rating within {first} has that {second}"))
        },
    )
}
