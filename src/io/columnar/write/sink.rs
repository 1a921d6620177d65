//! An output of typed columns, in the format that its name asks for.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use arrow_schema::SchemaRef;

use super::encoder::Encoder;
use super::npy::Npy;
use super::parquet::Parquet;
use super::sheet::{ArrowSheet, Plan};
use crate::io::parse::table::GridColumns;
use crate::io::render::{ColumnSink, Outline, Sheet, WriteBytes};
use crate::io::store::ColumnTypes;
use crate::run::lock;

struct ArrowSink {
    encoder: Arc<dyn Encoder>,
    are_grids_cells: bool,
    /// The columns of a file that gets no row.
    planned: Mutex<Option<SchemaRef>>,
}

/// `None` for a file of text. `folder` is where a temporary file is sure of room.
pub(in crate::io) fn create(
    path: &Path,
    folder: Option<&Path>,
) -> io::Result<Option<Box<dyn ColumnSink>>> {
    let (encoder, are_grids_cells): (Arc<dyn Encoder>, _) =
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("parquet") => (Arc::new(Parquet::new()), false),
            Some("npy") => (Arc::new(Mutex::new(Npy::new(folder)?)), true),
            _ => return Ok(None),
        };
    Ok(Some(Box::new(ArrowSink { encoder, are_grids_cells, planned: Mutex::default() })))
}

impl ColumnSink for ArrowSink {
    fn sheet(
        &self,
        outline: Outline,
        table: Option<(&dyn ColumnTypes, GridColumns)>,
    ) -> Box<dyn Sheet> {
        let plan = Plan::new(self.encoder.clone(), outline, table, self.are_grids_cells);
        let mut planned = lock(&self.planned);
        // An empty text knows of no column but the puzzle's.
        if planned.as_ref().is_none_or(|it| it.fields().len() < plan.schema.fields().len()) {
            *planned = Some(plan.schema.clone());
        }
        Box::new(ArrowSheet::new(plan.into(), None))
    }

    fn finish(&self, outline: Option<Outline>, write: WriteBytes<'_>) -> io::Result<()> {
        let plan = |outline| Plan::new(self.encoder.clone(), outline, None, self.are_grids_cells);
        let schema = lock(&self.planned).take().or_else(|| Some(plan(outline?).schema));
        let schema = schema.ok_or_else(|| io::Error::other("no input has given it its columns"))?;
        self.encoder.finish(schema, write)
    }
}
