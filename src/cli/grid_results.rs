//! Output of one grid per record, shared by the commands that turn puzzles into grids.

use anyhow::Result;

use super::batch::{Batch, Entry, Input, Malformed};
use super::heading::Heading;
use super::options::To;
use super::task::{Output, Task};
use crate::grid::CELLS;
use crate::io::render::{GridEntry, GridWriter, Style};
use crate::{Grid, Reason, Verdict};

#[derive(Clone, Copy)]
pub(super) struct GridResults {
    pub to: To,
    /// As for [`GridWriter::new`].
    pub fields: &'static [&'static str],
}

impl GridResults {
    fn style(self, input: &Input) -> Style {
        self.to.style.unwrap_or(input.first_layout.into())
    }

    pub fn writer(self, input: &Input) -> GridWriter {
        GridWriter::new(self.style(input), self.fields)
    }

    pub fn heading(self, input: &Input) -> Heading {
        Heading::Fixed(self.writer(input).header())
    }

    /// Writes each result, or else the puzzle as given with the reason that it has none.
    pub fn write(
        self,
        batch: &Batch<'_>,
        results: &[Result<Grid, Reason>],
        out: &mut Output<'_, '_>,
    ) -> Result<()> {
        let writer = self.writer(batch.input);
        out.text.reserve(results.len() * (CELLS + 2));
        for (entry, record) in batch.zip(results) {
            if let Ok((_, &Err(reason))) = record {
                out.tally.count(Verdict::failing(reason));
            }
            if !out.is_quiet {
                self.push(&writer, &mut out.text, &entry, record);
                out.flush_if_full()?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(
        self,
        writer: &GridWriter,
        out: &mut Vec<u8>,
        entry: &Entry<'_>,
        record: Result<(&Grid, &Result<Grid, Reason>), Malformed<'_>>,
    ) {
        match record {
            Ok((_, Ok(grid))) => writer.push(out, &entry.grid(grid)),
            Ok((puzzle, &Err(reason))) => {
                // Its own blanks suit a puzzle only in its own layout.
                let is_own_layout = self.style(entry.input()) == entry.input().layout.into();
                let blank = entry.blank().filter(|_| is_own_layout);
                writer.push(out, &GridEntry { blank, reason: Some(reason), ..entry.grid(puzzle) });
            }
            Err(malformed) => writer.push_malformed(out, entry.is_first(), &malformed),
        }
    }
}

/// The task of turning each puzzle into another puzzle.
pub(super) struct Transform<F> {
    grids: GridResults,
    transform: F,
}

impl<F: Fn(&[Grid]) -> Vec<Result<Grid, Reason>>> Transform<F> {
    pub fn new(to: To, transform: F) -> Self {
        Self { grids: GridResults { to, fields: &["puzzle", "reason"] }, transform }
    }
}

impl<F: Fn(&[Grid]) -> Vec<Result<Grid, Reason>> + Send + Sync + 'static> Task for Transform<F> {
    fn heading(&self, input: &Input) -> Heading {
        self.grids.heading(input)
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        self.grids.write(batch, &(self.transform)(batch.grids()), out)
    }
}
