//! An argument that holds one grid or many, in any form.

use ninefold::{Candidates, Grid};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::array::{self, Borrowed, load_numpy, new_cells};
use super::arrow::{self, Chunk};
use super::grids::{Grids, Source, settle};
use super::item::{self, Gaps};
use super::marks::Cells;
use super::shape::{Shape, series_items};
use crate::errors::attempt;
use crate::work::{Cost, Failure, Job, Threads};

/// Evaluates an expression for a job's puzzles: its grids, or its pencil marks if there are any.
macro_rules! by_kind {
    ($grids:expr, $marks:expr, $job:expr, |$puzzles:ident| $results:expr) => {
        if let Some($puzzles) = $marks.map(|all| &all[$job.rows.clone()]) {
            $results
        } else {
            let $puzzles = $grids;
            $results
        }
    };
}
pub(crate) use by_kind;

pub struct Puzzles<'py> {
    py: Python<'py>,
    name: &'static str,
    store: Store<'py>,
    shape: Shape<'py>,
    gaps: Gaps,
    /// If they are pencil marks, whose givens are then in the store.
    marks: Option<Vec<Candidates>>,
    pub count: usize,
    /// Whether it is one grid, and no batch of one.
    pub is_single: bool,
}

enum Store<'py> {
    Array(Box<dyn Borrowed + 'py>),
    /// `None` for a missing answer.
    Items(Vec<Option<Grid>>),
    Arrow(Vec<Chunk>),
}

/// Whether the items of a list are the cells or the rows of one grid.
fn are_parts_of_one(items: &[Bound<'_, PyAny>], gaps: Gaps) -> PyResult<bool> {
    for first in items {
        if !first.is_none() && attempt(first.py(), first.is_empty())? != Some(true) {
            // Short replies are no cells.
            return Ok((gaps == Gaps::Refuse || !item::is_text(first))
                && (item::is_cell(first)? || (items.len() == 9 && item::is_row(first)?)));
        }
    }
    Ok(false)
}

impl<'py> Puzzles<'py> {
    pub fn new(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::named("puzzles", value, Gaps::Refuse)
    }

    /// As [`Puzzles::new`], but the first may show them to be pencil marks.
    pub fn or_marks(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        load_numpy(value.py())?;
        let Some((marks, shape)) = Shape::of_marks(value)? else { return Self::new(value) };
        let (count, is_single) = (marks.len(), shape.is_single());
        let store = Store::Items(marks.iter().map(|marks| Some(marks.givens())).collect());
        let (py, marks) = (value.py(), Some(marks));
        Ok(Self { py, name: "puzzles", store, shape, gaps: Gaps::Refuse, marks, count, is_single })
    }

    pub fn marks(&self) -> Option<&[Candidates]> {
        self.marks.as_deref()
    }

    pub fn named(name: &'static str, value: &Bound<'py, PyAny>, gaps: Gaps) -> PyResult<Self> {
        let py = value.py();
        load_numpy(py)?;
        let new = |store, shape, count, is_single| Self {
            py,
            name,
            store,
            shape,
            gaps,
            marks: None,
            count,
            is_single,
        };
        let read =
            |value: &Bound<'py, PyAny>, index| settle(item::grid(value, gaps)?, gaps, name, index);
        let one =
            || Ok(new(Store::Items(vec![read(value, None)?]), Shape::One(value.clone()), 1, true));
        let many = |items: Vec<Bound<'py, PyAny>>| {
            let read = |(nth, item)| py.check_signals().and_then(|()| read(item, Some(nth)));
            let grids = items.iter().enumerate().map(read).collect::<PyResult<_>>()?;
            let shape = Shape::Items(value.clone(), items.first().cloned());
            Ok(new(Store::Items(grids), shape, items.len(), false))
        };
        if item::is_text(value) || (value.is_none() && gaps != Gaps::Refuse) {
            return one();
        }
        if let Ok(array) = value.cast::<PyUntypedArray>()
            && !b"OSTU".contains(&array.dtype().kind())
        {
            let (borrowed, count) = array::borrow(array, name)?;
            let is_single = array::is_single(array.shape());
            return Ok(new(
                Store::Array(borrowed),
                Shape::Integers(value.clone()),
                count,
                is_single,
            ));
        }
        if let Some(items) = item::items(value)? {
            return if are_parts_of_one(&items, gaps)? { one() } else { many(items) };
        }
        if let Some(items) = series_items(value)? {
            return many(items);
        }
        if !value.hasattr("columns")?
            && let Some(chunks) = arrow::import(value)?
        {
            let (count, first) = (chunks.iter().map(|it| it.rows).sum(), chunks.first().cloned());
            return Ok(new(Store::Arrow(chunks), Shape::Arrow(value.clone(), first), count, false));
        }
        let array = value
            .hasattr("__array__")?
            .then(|| py.import("numpy")?.call_method1("asarray", (value,)));
        match array.transpose()?.map(Bound::cast_into::<PyUntypedArray>) {
            Some(Ok(array)) if b"iu".contains(&array.dtype().kind()) => {
                Self::named(name, &array, gaps)
            }
            _ => Err(PyTypeError::new_err(format!(
                "{name}: expected a string, a list, an array of integers or one column, not {}",
                value.get_type().name()?
            ))),
        }
    }

    /// Another argument, which must have a grid for each of these.
    pub fn beside(
        &self,
        name: &'static str,
        value: &Bound<'py, PyAny>,
        gaps: Gaps,
    ) -> PyResult<Self> {
        let other = Self::named(name, value, gaps)?;
        let (own, found) = (self.count, other.count);
        let unequal =
            || PyValueError::new_err(format!("there are {own} puzzles, but {found} {name}"));
        if own == found { Ok(other) } else { Err(unequal()) }
    }

    pub fn grids(&self) -> Grids<'_> {
        let source = match &self.store {
            Store::Array(array) => Source::Array(array.view()),
            Store::Items(grids) => Source::Items(grids),
            Store::Arrow(chunks) => Source::Arrow(chunks),
        };
        Grids { name: self.name, source, gaps: self.gaps, is_single: self.is_single }
    }

    /// A result for each grid.
    pub fn map<T: Send>(
        &self,
        threads: Threads<'_>,
        cost: Cost,
        work: impl Fn(&[Grid], Job<'_>) -> Result<Vec<T>, Failure> + Sync,
    ) -> PyResult<Vec<T>> {
        let grids = self.grids();
        threads.map(cost, self.count, |job| work(&grids.get(job.rows.clone())?, job))
    }

    /// `copies` new puzzles for each, in the form of these. One that is an `Err` is all zeros.
    pub fn transform<P: Cells, E>(
        &self,
        threads: Threads<'_>,
        cost: Cost,
        copies: usize,
        work: impl Fn(&[Grid], Job<'_>) -> Result<Vec<Result<P, E>>, Failure> + Sync,
    ) -> PyResult<Bound<'py, PyAny>> {
        let grids = self.grids();
        let cost = Cost { alone: cost.alone / copies, job: cost.job.div_ceil(copies) };
        let fill = |cells: &mut [u8]| {
            threads.fill(cost, cells, P::WIDTH * copies, |job, out| {
                let results = work(&grids.get(job.rows.clone())?, job)?;
                for (cells, result) in out.chunks_exact_mut(P::WIDTH).zip(&results) {
                    result.iter().for_each(|it| cells.copy_from_slice(it.bytes().as_ref()));
                }
                Ok(())
            })
        };
        // Making an array would take longer than solving one puzzle.
        if let (Shape::One(given), 1) = (&self.shape, copies) {
            let mut cells = vec![0; P::WIDTH];
            return fill(&mut cells).and_then(|()| item::speller(given)?(&cells));
        }
        let rows = self.count.saturating_mul(copies).saturating_mul(P::WIDTH / 81);
        let array = new_cells(self.py, rows)?;
        fill(array.readwrite().as_slice_mut()?)?;
        self.shape.dress(array, copies, P::WIDTH)
    }
}
