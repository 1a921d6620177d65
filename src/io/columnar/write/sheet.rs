//! The rows of one batch, gathered as typed columns.

use std::fmt::Write;
use std::io;
use std::sync::Arc;

use arrow_array::builder::{
    BooleanBuilder, FixedSizeListBuilder, Float64Builder, Int64Builder, StringBuilder, UInt8Builder,
};
use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, UInt32Array};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use arrow_select::take::take;

use super::encoder::Encoder;
use super::replace::{replace, replaced_type};
use crate::grid::{CELLS, Grid};
use crate::io::block::Block;
use crate::io::columnar::arrays::own;
use crate::io::original::ExtraField;
use crate::io::parse::Datum;
use crate::io::parse::table::GridColumns;
use crate::io::render::{
    AddRows, Judgement, Kind, MALFORMED, Outline, Part, Place, Row, Sheet, Value,
};
use crate::io::store::ColumnTypes;

/// More than a batch of ordinary results.
const SHEET_ROWS: usize = 8192;
/// In an array of cells, a damaged record has this in each, and so reads back as damaged.
pub(super) const NO_CELL: u8 = 255;

/// The columns of one input's rows.
pub(super) struct Plan {
    encoder: Arc<dyn Encoder>,
    outline: Outline,
    pub schema: SchemaRef,
    /// Whether the kept columns are a table's arrays, and not fields of text.
    keeps_arrays: bool,
    are_grids_cells: bool,
}

pub(super) struct ArrowSheet {
    plan: Arc<Plan>,
    /// The batch's arrays, if they are kept.
    block: Option<(Vec<ArrayRef>, GridColumns)>,
    /// Of the block, one for each row of the sheet.
    rows: Vec<u32>,
    /// What takes the places of their puzzles, and of their answers.
    new_grids: [Vec<Option<Grid>>; 2],
    texts: Vec<StringBuilder>,
    own: Vec<Builder>,
    has_marks_for_cells: bool,
}

impl Plan {
    /// With `are_grids_cells`, a grid is 81 numbers, and stands alone: zeros are its only reason.
    pub fn new(
        encoder: Arc<dyn Encoder>,
        mut outline: Outline,
        table: Option<(&dyn ColumnTypes, GridColumns)>,
        are_grids_cells: bool,
    ) -> Self {
        if let Some(first) = outline.own.iter_mut().find(|own| own.part == Part::GridOrGiven)
            && are_grids_cells
        {
            first.part = Part::Value(0);
            outline.own.retain(|own| own.part != Part::Reason);
        }
        let table = table.filter(|_| !outline.kept.is_empty());
        let table = table.map(|(types, grids)| (own::<SchemaRef>(types), grids));
        let kept = outline.kept.iter().enumerate().map(|(nth, name)| {
            let Some((schema, grids)) = table else {
                return Field::new(name, DataType::Utf8, true);
            };
            let field = schema.field(nth).clone().with_nullable(true);
            match outline.respeller.filter(|_| grids.both().contains(&Some(nth))) {
                Some(_) => Field::new(name, replaced_type(field.data_type()).clone(), true),
                None => field,
            }
        });
        let own = outline.own.iter().map(|own| {
            let empty = Builder::new(own.field.kind, are_grids_cells).finish();
            Field::new(&own.name, empty.data_type().clone(), true)
        });
        let mut schema = Schema::new(kept.chain(own).collect::<Vec<_>>());
        schema.metadata = table.map(|(schema, _)| schema.metadata.clone()).unwrap_or_default();
        Self {
            encoder,
            outline,
            schema: schema.into(),
            keeps_arrays: table.is_some(),
            are_grids_cells,
        }
    }
}

impl ArrowSheet {
    pub fn new(plan: Arc<Plan>, block: Option<&Block>) -> Self {
        let Plan { outline, keeps_arrays, are_grids_cells, .. } = &*plan;
        let texts = outline.kept.iter().filter(|_| !keeps_arrays).map(|_| StringBuilder::new());
        let block = block.filter(|_| *keeps_arrays);
        Self {
            block: block.map(|it| (own::<Vec<ArrayRef>>(&*it.arrays).clone(), it.grids)),
            rows: Vec::new(),
            new_grids: Default::default(),
            texts: texts.collect(),
            has_marks_for_cells: false,
            own: outline
                .own
                .iter()
                .map(|own| Builder::new(own.field.kind, *are_grids_cells))
                .collect(),
            plan,
        }
    }

    /// `None` if there are no rows.
    fn take_batch(&mut self) -> io::Result<Option<RecordBatch>> {
        let (rows, grids) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.new_grids));
        if self.has_marks_for_cells {
            let cause = "an array of cells cannot hold pencil marks; write Parquet or text";
            return Err(io::Error::other(cause));
        }
        if rows.is_empty() {
            return Ok(None);
        }
        let keep = |array, replaced: Option<usize>| match self.plan.outline.respeller.zip(replaced)
        {
            Some((respeller, nth)) => replace(array, &rows, &grids[nth], respeller),
            None => pick(array, &rows),
        };
        let arrays = self.block.iter().flat_map(|(arrays, columns)| {
            let replaced = |nth| columns.both().iter().position(|it| *it == Some(nth));
            arrays.iter().enumerate().map(move |(nth, array)| keep(array, replaced(nth)))
        });
        let texts = self.texts.iter_mut().map(|texts| Arc::new(texts.finish()) as ArrayRef);
        let built = texts.chain(self.own.iter_mut().map(Builder::finish)).map(Ok);
        let columns = arrays.chain(built).collect::<Result<_, _>>();
        let batch =
            columns.and_then(|columns| RecordBatch::try_new(self.plan.schema.clone(), columns));
        batch.map(Some).map_err(io::Error::other)
    }
}

impl Sheet for ArrowSheet {
    fn fork(&self, block: Option<&Block>) -> Box<dyn Sheet> {
        Box::new(Self::new(self.plan.clone(), block))
    }

    fn push(
        &mut self,
        place: &Place<'_>,
        row: &dyn Row,
        judgement: Judgement<'_>,
    ) -> Result<(), ExtraField> {
        let outline = &self.plan.outline;
        if !self.texts.is_empty() {
            for (texts, datum) in self.texts.iter_mut().zip(outline.kept_data(place, row)?) {
                let text = (datum != Datum::Missing).then(|| String::from_utf8_lossy(datum.text()));
                texts.append_option(text);
            }
        } else if let Some(respeller) = outline.respeller {
            self.new_grids
                .iter_mut()
                .zip(respeller.grids(row))
                .for_each(|(all, new)| all.push(new.copied()));
        }
        self.rows.push(place.record.map_or(0, |record| record.nth as u32));
        for (builder, own) in self.own.iter_mut().zip(&outline.own) {
            let value = outline.value(own.part, place, row, judgement);
            self.has_marks_for_cells |=
                self.plan.are_grids_cells && matches!(value, Value::Marks(_));
            builder.push(value, outline.blank, judgement.code == MALFORMED);
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= SHEET_ROWS
    }

    fn take(&mut self) -> AddRows {
        let (rows, encoder) = (self.take_batch(), self.plan.encoder.clone());
        Box::new(move || rows?.map_or(Ok(Vec::new()), |rows| encoder.add(rows)))
    }
}

fn pick(array: &ArrayRef, rows: &[u32]) -> Result<ArrayRef, ArrowError> {
    if rows.iter().copied().eq(0..array.len() as u32) {
        return Ok(array.clone());
    }
    let picked = take(array, &UInt32Array::from(rows.to_vec()), None)?;
    // Views would keep all the text that they were picked from in memory.
    Ok(picked.as_string_view_opt().map_or(picked.clone(), |views| Arc::new(views.gc())))
}

enum Builder {
    Numbers(Int64Builder),
    Decimals(Float64Builder),
    Flags(BooleanBuilder),
    Texts(StringBuilder),
    Cells(FixedSizeListBuilder<UInt8Builder>),
}

impl Builder {
    fn new(kind: Kind, are_grids_cells: bool) -> Self {
        match kind {
            Kind::Number => Self::Numbers(Int64Builder::new()),
            Kind::Decimal => Self::Decimals(Float64Builder::new()),
            Kind::Flag => Self::Flags(BooleanBuilder::new()),
            Kind::Grid if are_grids_cells => {
                Self::Cells(FixedSizeListBuilder::new(UInt8Builder::new(), CELLS as i32))
            }
            Kind::Grid | Kind::Text => Self::Texts(StringBuilder::new()),
        }
    }

    fn push(&mut self, value: Value<'_>, blank: u8, is_malformed: bool) {
        match (self, value) {
            (Self::Numbers(numbers), Value::Number(number) | Value::AtLeast(number)) => {
                numbers.append_value(number.try_into().unwrap_or(i64::MAX));
            }
            (Self::Numbers(numbers), _) => numbers.append_null(),
            (Self::Decimals(numbers), Value::Decimal(number)) => numbers.append_value(number),
            (Self::Decimals(numbers), Value::Above(_)) => numbers.append_value(f64::INFINITY),
            (Self::Decimals(numbers), _) => numbers.append_null(),
            (Self::Flags(flags), Value::Flag(flag)) => flags.append_value(flag),
            (Self::Flags(flags), _) => flags.append_null(),
            (Self::Texts(texts), Value::Missing) => texts.append_null(),
            (Self::Texts(texts), Value::Text(text)) => texts.append_value(text),
            (Self::Texts(texts), Value::Grid(grid)) => {
                texts.append_option(str::from_utf8(&grid.to_ascii(blank)).ok());
            }
            (Self::Texts(texts), _) => {
                _ = write!(texts, "{value}");
                texts.append_value("");
            }
            (Self::Cells(lists), _) => {
                let none = [if is_malformed { NO_CELL } else { 0 }; CELLS];
                lists.values().append_slice(value.grid().map_or(&none[..], |grid| grid.cells()));
                lists.append(value.grid().is_some());
            }
        }
    }

    fn finish(&mut self) -> ArrayRef {
        match self {
            Self::Numbers(numbers) => Arc::new(numbers.finish()),
            Self::Decimals(numbers) => Arc::new(numbers.finish()),
            Self::Flags(flags) => Arc::new(flags.finish()),
            Self::Texts(texts) => Arc::new(texts.finish()),
            Self::Cells(lists) => Arc::new(lists.finish()),
        }
    }
}
