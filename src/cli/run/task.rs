//! What a command that reads puzzles has to say, and where it puts its results.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::notes::Notes;
use super::tally::{Outcome, Status, Tally};
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::output::Progress;
use crate::io::{Batch, Error, ReadOptions, Reader, Record, Remedy, Rows, WriteOptions, Writer};
use crate::jobs::Givens;
use crate::sized::Shape;
use crate::{CellCoding, ClassBy, Grid, Reason, Run, Solver};

/// Maps a batch of records to rows. It is called on several threads at once.
pub(in crate::cli) type Process<'a> =
    &'a (dyn Fn(&Batch<'_>, &mut Output<'_, '_>) -> Result<()> + Sync);

/// One pass over some inputs.
pub(in crate::cli) struct Task<'a> {
    pub context: &'a Context,
    pub inputs: &'a Inputs,
    /// What is read in the place of the files that `inputs` names.
    pub origins: Option<&'a [Origin]>,
    pub reading: ReadOptions,
    /// Why it refuses the sizes that it does.
    pub size_limit: String,
    /// What the rows have, and their format. `None` for a pass that only prepares another.
    pub results: Option<WriteOptions>,
    /// Whether `--json` was given, if the command has it.
    pub json: Option<bool>,
    /// A second output, and the option that names it.
    pub report: Option<(&'static str, &'a Path, WriteOptions)>,
    /// More files in the format of the results.
    pub further_results: &'a [PathBuf],
    /// Sees each input before its records, and may refuse it.
    pub admit: &'a dyn Fn(&Reader<'_>) -> Result<()>,
    /// Writes the results that sum up all inputs.
    pub last_rows: &'a dyn Fn(&mut Writer<'_>, &Progress) -> Result<()>,
}

impl<'a> Task<'a> {
    pub fn new(context: &'a Context, inputs: &'a Inputs, results: WriteOptions) -> Self {
        Self { results: Some(results), ..Self::silent(context, inputs) }
    }

    /// A pass that writes nothing but messages.
    pub fn silent(context: &'a Context, inputs: &'a Inputs) -> Self {
        Self {
            context,
            inputs,
            origins: None,
            reading: inputs.layout.read_options(),
            size_limit: format!("`{}` is for 9x9 only", context.command),
            results: None,
            json: None,
            report: None,
            further_results: &[],
            admit: &|_| Ok(()),
            last_rows: &|_, _| Ok(()),
        }
    }

    /// For a command that heeds [`Batch::marks`]. Any other refuses pencil marks.
    pub fn with_marks(self) -> Self {
        Self { reading: self.reading.with_marks(true), ..self }
    }

    /// For a command that heeds [`Batch::sized`]. Any other refuses every size but 9x9, and so does this
    /// one if it has an option that holds only for that, as the one that is `given`.
    pub fn with_sizes_unless(self, given: Option<&str>) -> Self {
        let is_coded = self.inputs.layout.cells.is_some_and(|it| it != CellCoding::Digits);
        let own = [
            ("--cells", is_coded),
            ("--to-cells", self.results.is_some() && self.context.options.to_cells.is_some()),
            ("that --to", self.results.as_ref().is_some_and(|it| !it.holds_sizes())),
        ];
        match given.or(own.iter().find(|it| it.1).map(|it| it.0)) {
            Some(option) => Self { size_limit: format!("{option} is for 9x9 only"), ..self },
            None => Self { reading: self.reading.with_sizes(|_| true), ..self },
        }
    }

    /// The same for a command that has no such option of its own.
    pub fn with_sizes(self) -> Self {
        self.with_sizes_unless(None)
    }

    /// The same for one that needs canonical forms.
    pub fn with_classes(self) -> Self {
        let task = self.with_sizes();
        if !task.reading.sizing().may_mix {
            return task;
        }
        let size_limit = "only 4x4, 6x6 and 9x9 have canonical forms".into();
        Self { reading: task.reading.with_sizes(Shape::has_canonical_forms), size_limit, ..task }
    }

    /// Opens an input, and says why if its size is not taken.
    pub fn open<'o>(&self, origin: &'o Origin, reading: &ReadOptions) -> Result<Reader<'o>> {
        origin.open(reading).map_err(|error| match error.downcast_ref().and_then(Error::remedy) {
            Some(Remedy::HeedSize) => anyhow!("{error}: {}", self.size_limit),
            _ => error,
        })
    }
}

/// Where a command puts what it makes of one batch.
pub(in crate::cli) struct Output<'a, 'b> {
    pub rows: &'a mut Rows<'b>,
    pub report: &'a mut Rows<'b>,
    pub further: &'a mut [Rows<'b>],
    pub notes: Notes,
    /// For slow work, which the idle threads then share. It stops when the batch is no longer wanted.
    pub run: &'a Run,
    pub progress: &'a Progress,
    /// The input's name, its place among the inputs, and how many those are.
    pub file: &'a str,
    pub nth_file: usize,
    pub files: usize,
}

impl Output<'_, '_> {
    /// Copies a record if it is kept, and counts it either way.
    pub fn select(&mut self, record: &Record<'_>, is_kept: bool) -> Result<()> {
        self.notes.tally.count(if is_kept { Outcome::Kept } else { Outcome::Dropped });
        if is_kept {
            self.rows.push(record, &())?;
        }
        Ok(())
    }

    /// Each record with the key of its class. A grid that repeats a digit is noted, and stands for itself.
    pub fn classify<'r>(
        &mut self,
        solver: &Solver,
        batch: &'r Batch<'_>,
        by: ClassBy,
    ) -> Vec<(Record<'r>, Option<Grid>)> {
        let settle = |(record, class): (Record<'r>, Result<(Grid, Option<Reason>), _>)| {
            class.iter().flat_map(|it| it.1).for_each(|reason| self.notes.invalid(&record, reason));
            (record, class.ok().map(|(key, _)| key))
        };
        batch.zip(class_keys(solver, batch, by)).map(settle).collect()
    }
}

/// [`Givens::class_keys`] of the grids of a batch.
pub(in crate::cli) fn class_keys(
    solver: &Solver,
    batch: &Batch<'_>,
    by: ClassBy,
) -> Vec<(Grid, Option<Reason>)> {
    if batch.sized().is_empty() {
        Givens::class_keys(solver, batch.grids(), by)
    } else {
        Givens::class_keys(solver, batch.sized(), by)
    }
}

/// How a pass ended.
pub(in crate::cli) struct Ending {
    pub tally: Tally,
    pub status: Status,
    /// Whether every input was read to its end, so that output files were replaced.
    pub is_written: bool,
    /// Whether every record is sure to have been a whole one.
    pub is_split_soundly: bool,
    /// How long it took. `None` if the reader of its output went away.
    pub(super) seconds: Option<f64>,
}

impl Ending {
    /// Prints the summary, and gives the status. `details` brings its own punctuation.
    pub fn summarize(&self, context: &Context, details: &str) -> Status {
        if let Some(seconds) = self.seconds {
            let details = if self.is_written { details } else { "" };
            context.summarize(|| format!("{} in {seconds:.2} s{details}", self.tally));
        }
        self.status
    }
}
