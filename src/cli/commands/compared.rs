//! What the commands that compare puzzles share: their classes, and the files of `--against`.

use std::sync::Mutex;

use crate::io::{Batch, Column, ReadOptions, Reader, Record};
use crate::run::lock;
use crate::{ClassBy, Grid, Reason, Solver};

use crate::cli::options::Inputs;
use crate::cli::output::complain;
use crate::cli::run::{Outcome, Output, Topic};

/// Counts and names a grid that repeats a digit, whose reason no result gives.
pub(super) fn note_invalid(out: &mut Output<'_, '_>, record: &Record<'_>, reason: Reason) {
    out.notes.tally.count(Outcome::Invalid);
    out.notes.note(Topic::Invalid, record, format_args!("line {}: {reason}", record.line()));
}

/// The class of each of a batch's grids. One that repeats a digit is noted, and stands for itself.
pub(super) fn classes_of(
    solver: &Solver,
    by: ClassBy,
    batch: &Batch<'_>,
    out: &mut Output<'_, '_>,
) -> Vec<Grid> {
    let mut classes = Vec::with_capacity(batch.grids().len());
    for (record, class) in batch.zip(batch.grids().iter().zip(solver.classes(batch.grids(), by))) {
        let Ok((&puzzle, class)) = class else { continue };
        classes.push(class.inspect_err(|&it| note_invalid(out, &record, it)).unwrap_or(puzzle));
    }
    classes
}

/// An input's name, and the column that is read if its records have other fields too.
type Compared = (String, Option<Column>);

fn compared(input: &Reader<'_>) -> Compared {
    let columns = input.columns().filter(|columns| columns.width > 1);
    (input.name().into(), columns.map(|columns| columns.puzzle.clone()))
}

/// The files that the main inputs are compared with.
pub(super) struct Against {
    column: Option<Column>,
    /// That of the main inputs.
    main_column: Option<Column>,
    read: Mutex<Vec<Compared>>,
}

impl Against {
    pub fn new(column: Option<Column>, inputs: &Inputs) -> Self {
        Self { column, main_column: inputs.column.clone(), read: Mutex::default() }
    }

    pub fn reading(&self, options: ReadOptions) -> ReadOptions {
        match (&self.column, &self.main_column) {
            (None, name @ Some(Column::Name(_))) => options.with_column_if_present(name.clone()),
            (own, _) => options.with_column(own.clone()),
        }
    }

    /// Notes one of the files, as it is opened.
    pub fn note(&self, input: &Reader<'_>) {
        lock(&self.read).push(compared(input));
    }

    /// How many have been opened.
    pub fn count(&self) -> usize {
        lock(&self.read).len()
    }

    /// Says what a main input is compared with, if there was a choice of columns.
    pub fn announce(&self, input: &Reader<'_>) {
        let describe = |(name, column): &Compared| match column {
            Some(column) => format!("column {column} of {name}"),
            None => format!("the grids of {name}"),
        };
        let own = compared(input);
        for other in lock(&self.read).iter().filter(|other| own.1.is_some() || other.1.is_some()) {
            let (own, other) = (describe(&own), describe(other));
            complain(format_args!(
                "comparing {own} with {other}; choose with --column and --against-column"
            ));
        }
    }
}
