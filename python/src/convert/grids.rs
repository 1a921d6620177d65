//! Grids that threads without the GIL can take, a range at a time.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use ninefold::io::Extracted;
use ninefold::jobs::{Givens, Kind};
use ninefold::sized::{Size, SizedGrid};
use ninefold::{Candidates, CellCoding, Grid};
use pyo3::prelude::*;

use super::array::View;
use super::arrow::Chunk;
use super::handling::{Handling, Malformed, Role};
use super::item::bad_value;

/// What becomes of an argument's values that are no grids.
pub struct Faults {
    pub name: &'static str,
    pub handling: Handling,
    pub is_single: bool,
    /// It ends the message of each.
    pub advice: String,
    pub malformed: Mutex<Malformed>,
}

impl Faults {
    /// Raises, or else marks the row.
    pub fn report(&self, row: usize, cause: impl std::fmt::Display) -> PyResult<()> {
        let cause = format!("{cause}{}", self.advice);
        if !self.handling.marks_errors {
            return Err(bad_value(self.name, (!self.is_single).then_some(row), cause));
        }
        self.malformed.lock().unwrap_or_else(PoisonError::into_inner).insert(row, cause);
        Ok(())
    }

    /// `None` if the value is marked, or is a missing answer.
    pub fn settle<T>(&self, row: usize, value: Result<T, String>) -> PyResult<Option<T>> {
        match value {
            Err(cause) if !cause.is_empty() && self.handling.role != Role::Claim => {
                self.report(row, cause).map(|()| None)
            }
            value => Ok(value.ok()),
        }
    }

    /// Those of some rows that have been read and marked.
    pub fn marked(&self, rows: Range<usize>) -> Malformed {
        let all = self.malformed.lock().unwrap_or_else(PoisonError::into_inner);
        all.range(rows).map(|(&row, cause)| (row, cause.clone())).collect()
    }
}

/// The grids of an argument, for any thread.
pub struct Grids<'a> {
    pub(super) source: Source<'a>,
    pub faults: &'a Faults,
    pub(super) marks: &'a [Candidates],
    /// Unless all are 9x9.
    pub(super) size: Option<Size>,
}

pub enum Source<'a> {
    Array(Box<dyn View + 'a>),
    /// With what the strict rule takes from each, if they are replies.
    Items(&'a [Option<Grid>], &'a [Option<Grid>]),
    Arrow(&'a [Chunk]),
    /// As `Items`, in any size.
    Sized(&'a [Option<SizedGrid>], &'a [Option<SizedGrid>]),
}

/// It takes the place of a row that is marked. It repeats a digit, so any work on it ends at once.
pub fn stand_in() -> Grid {
    Grid::from_cells([1; 81]).unwrap_or(Grid::EMPTY)
}

impl Grids<'_> {
    pub fn get(&self, rows: Range<usize>) -> PyResult<Cow<'_, [Grid]>> {
        self.get_or(rows, stand_in())
    }

    /// `absent` takes the place of each that is missing or marked.
    pub fn get_or(&self, rows: Range<usize>, absent: Grid) -> PyResult<Cow<'_, [Grid]>> {
        if let Source::Array(view) = &self.source
            && self.faults.handling.coding() == CellCoding::Digits
            && let Some(grids) = view.digits(rows.clone())
        {
            return Ok(grids);
        }
        self.each(rows, |it| it.map_or(absent, |it| it.grid)).map(Cow::from)
    }

    /// What `keep` makes of each row, which is `None` if it is missing or marked.
    pub fn each<T>(
        &self,
        rows: Range<usize>,
        keep: impl Fn(Option<Extracted>) -> T,
    ) -> PyResult<Vec<T>> {
        let (Faults { handling, .. }, mut all) = (self.faults, Vec::with_capacity(rows.len()));
        match &self.source {
            Source::Array(view) => {
                for row in rows {
                    let grid = view.grid(row, handling.coding());
                    grid.as_ref().err().map(|cause| self.faults.report(row, cause)).transpose()?;
                    all.push(keep(grid.ok().map(Into::into)));
                }
            }
            Source::Items(grids, strict) => all.extend(rows.map(|row| {
                let strict = *strict.get(row).unwrap_or(&grids[row]);
                keep(grids[row].map(|grid| Extracted { grid, strict }))
            })),
            Source::Sized(..) => unreachable!("other sizes are fetched as such"),
            Source::Arrow(chunks) => {
                let mut start = 0;
                for chunk in *chunks {
                    for row in rows.start.max(start)..rows.end.min(start + chunk.rows) {
                        all.push(keep(self.faults.settle(row, chunk.grid(row - start, handling))?));
                    }
                    start += chunk.rows;
                }
            }
        }
        Ok(all)
    }
}

/// A grid in any size, or the cause if it is marked. `None` if it is missing.
pub type Loaded = Option<Result<SizedGrid, String>>;

impl Grids<'_> {
    /// For work that is not worth a version for each kind.
    pub fn load(&self, rows: Range<usize>) -> PyResult<Vec<Loaded>> {
        let found: Vec<Option<SizedGrid>> = match self.size {
            Some(_) => {
                SizedGrid::found(self, rows.clone())?.into_iter().map(|it| Some(it?.grid)).collect()
            }
            None => self.each(rows.clone(), |it| Some(it?.grid.into()))?,
        };
        let mut marked = self.faults.marked(rows.clone());
        Ok(rows
            .zip(found)
            .map(|(row, grid)| marked.remove(&row).map(Err).or(grid.map(Ok)))
            .collect())
    }
}

/// A kind of puzzle that an argument may hold.
pub trait Fetch: Kind {
    /// A row that is marked has a stand-in.
    fn fetch<'a>(grids: &'a Grids<'_>, rows: Range<usize>) -> PyResult<Cow<'a, [Self]>>;
}

/// The same for the kinds that answers have.
pub trait FetchAnswers: Fetch + Givens {
    /// A row that is missing or marked is `None`.
    fn found(grids: &Grids<'_>, rows: Range<usize>) -> PyResult<Vec<Option<Extracted<Self>>>>;

    /// Such a row is empty.
    fn or_blank<'a>(grids: &'a Grids<'_>, rows: Range<usize>) -> PyResult<Cow<'a, [Self]>>;
}

impl Fetch for Grid {
    fn fetch<'a>(grids: &'a Grids<'_>, rows: Range<usize>) -> PyResult<Cow<'a, [Self]>> {
        grids.get(rows)
    }
}

impl FetchAnswers for Grid {
    fn found(grids: &Grids<'_>, rows: Range<usize>) -> PyResult<Vec<Option<Extracted>>> {
        grids.each(rows, |it| it)
    }

    fn or_blank<'a>(grids: &'a Grids<'_>, rows: Range<usize>) -> PyResult<Cow<'a, [Self]>> {
        grids.get_or(rows, Self::EMPTY)
    }
}

impl Fetch for Candidates {
    fn fetch<'a>(grids: &'a Grids<'_>, rows: Range<usize>) -> PyResult<Cow<'a, [Self]>> {
        Ok(grids.marks[rows].into())
    }
}

impl Grids<'_> {
    /// A row that is missing or marked has `absent` in every cell.
    fn sized_or(&self, rows: Range<usize>, absent: u8) -> PyResult<Cow<'_, [SizedGrid]>> {
        let filled = |row| {
            let size = self.faults.handling.size_at(row).or(self.size).expect("they have a size");
            size.empty().with_cells(std::iter::repeat_n(absent, size.shape.cells()))
        };
        let found = SizedGrid::found(self, rows.clone())?.into_iter().zip(rows);
        Ok(found.map(|(found, row)| found.map_or_else(|| filled(row), |it| it.grid)).collect())
    }
}

impl Fetch for SizedGrid {
    fn fetch<'a>(grids: &'a Grids<'_>, rows: Range<usize>) -> PyResult<Cow<'a, [Self]>> {
        grids.sized_or(rows, 1)
    }
}

impl FetchAnswers for SizedGrid {
    fn found(grids: &Grids<'_>, rows: Range<usize>) -> PyResult<Vec<Option<Extracted<Self>>>> {
        let found = |row: usize| match (&grids.source, grids.size) {
            (Source::Sized(all, strict), _) => Ok(all[row]
                .map(|grid| Extracted { grid, strict: *strict.get(row).unwrap_or(&all[row]) })),
            (Source::Array(view), Some(Size { shape, .. })) => {
                let cells = Vec::from_iter(view.numbers(row).into_iter().map(i8::cast_unsigned));
                let grid = Self::from_cells(shape, &cells);
                if grid.is_none() {
                    grids
                        .faults
                        .report(row, format_args!("a cell is not 0 to {}", shape.side()))?;
                }
                Ok(grid.map(Into::into))
            }
            _ => unreachable!("they have a size"),
        };
        rows.map(found).collect()
    }

    fn or_blank<'a>(grids: &'a Grids<'_>, rows: Range<usize>) -> PyResult<Cow<'a, [Self]>> {
        grids.sized_or(rows, 0)
    }
}
