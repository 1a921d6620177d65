//! Arrow's arrays and schemas, as the rest of `io` sees them.

use std::any::Any;

use arrow_array::ArrayRef;
use arrow_schema::SchemaRef;

use super::{data, grids};
use crate::grid::Grid;
use crate::io::parse::table::Content;
use crate::io::parse::{Damage, Datum};
use crate::io::store::{Arrays, ColumnTypes};

/// The rows that are decoded or encoded at once.
pub(super) const BLOCK_ROWS: usize = 4096;

/// Takes back what this module has given out as [`Arrays`] or [`ColumnTypes`].
pub(super) fn own<T: Any>(given: &dyn Any) -> &T {
    given.downcast_ref().expect("every store gives Arrow's types")
}

impl ColumnTypes for SchemaRef {
    fn describe(&self) -> Vec<(String, String)> {
        self.fields().iter().map(|it| (it.name().clone(), it.data_type().to_string())).collect()
    }
}

impl Arrays for Vec<ArrayRef> {
    fn rows(&self) -> usize {
        self.first().map_or(0, |first| first.len())
    }

    fn grid(&self, column: usize, row: usize) -> Result<Grid, Damage> {
        grids::grid(&self[column], row)
    }

    fn datum(&self, column: usize, row: usize) -> Datum<'_> {
        data::datum(&self[column], row)
    }

    fn bytes(&self, column: usize, row: usize) -> Option<&[u8]> {
        data::string(&self[column], row)
    }

    fn content(&self, column: usize, row: usize) -> Content {
        grids::content(&self[column], row)
    }

    fn push_plain_grids(&self, column: usize, grids: &mut Vec<Grid>) -> Option<()> {
        grids::push_plain_grids(&self[column], grids)
    }
}
