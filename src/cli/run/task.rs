//! What a command that reads puzzles has to provide.

use std::path::{Path, PathBuf};

use crate::Run;
use crate::io::{Batch, ReadOptions, Reader, Record, Rows, WriteOptions, Writer};
use anyhow::Result;

use super::notes::Notes;
use super::tally::{Outcome, Status, Tally};
use crate::cli::output::Progress;

/// Maps batches of records to rows, on several threads at once.
pub(in crate::cli) trait Task: Sync {
    /// What its rows have, and the form that the options chose for them.
    fn results(&self) -> WriteOptions;

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()>;

    /// Whether it heeds [`Batch::marks`]. If not, pencil marks are refused.
    fn takes_marks(&self) -> bool {
        false
    }

    /// A second output.
    fn report(&self) -> Option<(&Path, WriteOptions)> {
        None
    }

    /// More files of the same form as the results.
    fn further_results(&self) -> &[PathBuf] {
        &[]
    }

    /// Adds to what the input options say.
    fn reading(&self, options: ReadOptions) -> ReadOptions {
        options
    }

    /// Sees each input before its records, and may refuse it.
    fn admit(&self, _input: &Reader<'_>) -> Result<()> {
        Ok(())
    }

    /// Writes the results that sum up all inputs.
    fn last_rows(&self, _results: &mut Writer<'_>) -> Result<()> {
        Ok(())
    }

    /// A last check, once every input has been read. The results are kept even if it fails.
    fn finish(&self) -> Result<()> {
        Ok(())
    }

    fn status(&self, tally: &Tally) -> Status {
        tally.status()
    }

    /// More for the summary, with its own leading punctuation or line ends.
    fn details(&self, _tally: &Tally) -> String {
        String::new()
    }
}

/// Where a task puts what it makes of one batch.
pub(in crate::cli) struct Output<'a, 'b> {
    pub rows: &'a mut Rows<'b>,
    pub report: &'a mut Rows<'b>,
    pub further: &'a mut [Rows<'b>],
    pub notes: Notes,
    /// For slow work, which the idle threads then share. It stops when the batch is no longer wanted.
    pub run: &'a Run,
    pub progress: &'a Progress,
    /// The input's name, and whether the run has others.
    pub file: &'a str,
    pub has_other_files: bool,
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
}
