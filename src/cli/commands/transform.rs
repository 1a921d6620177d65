//! The task of turning each puzzle into another puzzle.

use anyhow::Result;
use ninefold::io::{Batch, Field, Fields, WriteOptions};
use ninefold::{Grid, Reason};

use crate::cli::options::To;
use crate::cli::run::{Output, Task};

pub(super) struct Transform<F> {
    pub to: To,
    pub change: F,
}

impl<F: Fn(&[Grid]) -> Vec<Result<Grid, Reason>> + Sync> Task for Transform<F> {
    fn results(&self) -> WriteOptions {
        self.to.write(Fields::new([Field::grid("puzzle")]).with_failures())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let results = (self.change)(batch.grids());
        out.notes.tally.count_failures(&results);
        Ok(out.rows.extend(&results)?)
    }
}
