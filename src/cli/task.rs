//! What a command that reads puzzles has to provide.

use std::path::Path;

use anyhow::Result;

use super::batch::{Batch, Entry, Input, Malformed};
use super::heading::Heading;
use super::notice::Notice;
use super::tally::{Outcome, Status, Tally};
use crate::io::parse::{Answers, Format};
use crate::pipeline::Emit;

/// Maps batches of records to output, on several threads at once.
pub(super) trait Task: Send + Sync + 'static {
    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()>;

    /// Sees each input before its records.
    fn open(&self, _name: &str, _format: &Format) {}

    /// What stands above the results.
    fn heading(&self, _input: &Input) -> Heading {
        Heading::Fixed(Vec::new())
    }

    /// A second output: its file, and its header.
    fn report(&self, _name_width: Option<usize>) -> Option<(&Path, Vec<u8>)> {
        None
    }

    fn answers(&self) -> Answers {
        Answers::Ignore
    }

    /// Whether a layout that cannot hold answers is an error.
    fn needs_answers(&self) -> bool {
        false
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

/// Results on their way to be written.
#[derive(Default)]
pub(super) struct Piece {
    pub text: Vec<u8>,
    pub report: Vec<u8>,
    pub tally: Tally,
    pub malformed: Notice,
    /// Invalid puzzles whose reasons the results do not give.
    pub invalid: Notice,
    /// For a copied document: whether `text` starts with a separator, and whether it ends where
    /// a list begins, so that the next record must go without one.
    pub starts_with_separator: bool,
    pub ends_with_divider: bool,
    /// How much input it completes, whether in the shard or not.
    pub records: u64,
    pub lines: u32,
    pub bytes: usize,
}

/// Where a task puts its results.
pub(super) struct Output<'a, 'b> {
    piece: Piece,
    /// Whether `text` will be thrown away, so that there is no need to format it.
    pub is_quiet: bool,
    emit: &'a mut Emit<'b, Piece>,
}

/// More than a chunk of ordinary results, which then go out in one piece.
const PIECE_SIZE: usize = 768 << 10;

impl<'a, 'b> Output<'a, 'b> {
    pub fn new(is_quiet: bool, emit: &'a mut Emit<'b, Piece>) -> Self {
        Self { piece: Piece::default(), is_quiet, emit }
    }

    /// Copies a record if it is kept, and counts it either way.
    pub fn select(&mut self, entry: &Entry<'_>, is_kept: bool) {
        self.tally.count(if is_kept { Outcome::Kept } else { Outcome::Dropped });
        if let Some(divider) = entry.divider() {
            self.text.extend_from_slice(divider);
            self.ends_with_divider = true;
        }
        if is_kept {
            self.starts_with_separator |= self.text.is_empty();
            let needs_separator = !std::mem::take(&mut self.ends_with_divider);
            entry.copy(&mut self.text, needs_separator);
        }
    }

    /// Counts a record as malformed because its answer is. Returns the cause in words.
    pub fn malformed_answer(&mut self, answer: Malformed<'_>) -> String {
        let cause = format!("{answer} (in the answer)");
        self.tally.count(Outcome::Malformed);
        self.malformed.note(&cause);
        cause
    }

    /// Call between results: it keeps memory bounded, however much a batch writes.
    #[inline]
    pub fn flush_if_full(&mut self) -> Result<()> {
        if self.text.len() + self.report.len() < PIECE_SIZE { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<()> {
        (self.emit)(std::mem::take(&mut self.piece))
    }
}

impl std::ops::Deref for Output<'_, '_> {
    type Target = Piece;

    fn deref(&self) -> &Piece {
        &self.piece
    }
}

impl std::ops::DerefMut for Output<'_, '_> {
    fn deref_mut(&mut self) -> &mut Piece {
        &mut self.piece
    }
}
