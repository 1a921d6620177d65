//! Grids that threads without the GIL can take, a range at a time.

use std::borrow::Cow;
use std::ops::Range;

use ninefold::Grid;
use pyo3::prelude::*;

use super::array::View;
use super::arrow::Chunk;
use super::item::{Gaps, bad_value};

/// The grids of an argument, for any thread.
pub struct Grids<'a> {
    pub(super) name: &'static str,
    pub(super) source: Source<'a>,
    pub(super) gaps: Gaps,
    pub(super) is_single: bool,
}

pub enum Source<'a> {
    Array(Box<dyn View + 'a>),
    Items(&'a [Option<Grid>]),
    Arrow(&'a [Chunk]),
}

pub fn settle(
    grid: Result<Grid, String>,
    gaps: Gaps,
    name: &str,
    index: Option<usize>,
) -> PyResult<Option<Grid>> {
    match gaps {
        Gaps::Refuse => grid.map(Some).map_err(|cause| bad_value(name, index, cause)),
        Gaps::Allow | Gaps::Extract => Ok(grid.ok()),
    }
}

impl Grids<'_> {
    /// A missing one is empty.
    pub fn get(&self, rows: Range<usize>) -> PyResult<Cow<'_, [Grid]>> {
        let Source::Array(view) = &self.source else {
            return Ok(self.present(rows)?.iter().map(|it| it.unwrap_or(Grid::EMPTY)).collect());
        };
        let index = |index| (!self.is_single).then_some(index);
        view.grids(rows).map_err(|(at, cause)| bad_value(self.name, index(at), cause))
    }

    pub fn present(&self, rows: Range<usize>) -> PyResult<Cow<'_, [Option<Grid>]>> {
        let chunks = match self.source {
            Source::Array(_) => return Ok(self.get(rows)?.iter().copied().map(Some).collect()),
            Source::Items(grids) => return Ok(grids[rows].into()),
            Source::Arrow(chunks) => chunks,
        };
        let (mut grids, mut start) = (Vec::with_capacity(rows.len()), 0);
        for chunk in chunks {
            for row in rows.start.max(start)..rows.end.min(start + chunk.rows) {
                let grid = chunk.grid(row - start, self.gaps);
                grids.push(settle(grid, self.gaps, self.name, Some(row))?);
            }
            start += chunk.rows;
        }
        Ok(grids.into())
    }
}
