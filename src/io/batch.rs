//! The records of one chunk, as work sees them: numbered, and tied to their lines.

use std::fmt;

use super::block::Block;
use super::original::{Fielding, Original};
use super::parse::{self, Answer, Damage, Datum, Extracted, Records, read_sized};
use crate::cancel::{Cancel, Cancelled};
use crate::grid::{Candidates, Grid};
use crate::sized::{AnyGrid, Size, SizedGrid};

/// How much of an input lies before a batch.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub lines: u64,
    pub records: u64,
}

impl Position {
    /// The line from 1 of a record in the batch that starts here.
    #[inline]
    pub fn line_of(self, record: &parse::Record) -> u64 {
        self.lines + u64::from(record.line) + 1
    }
}

/// Puts a step of each batch after the same step of all earlier batches.
pub(super) trait Turns {
    fn take(&self, step: &mut dyn FnMut()) -> Result<(), Cancelled>;
}

/// Some neighbouring records of an input: about ten milliseconds' work.
///
/// Where batches end depends on timing, so a result must not depend on it.
pub struct Batch<'a> {
    pub(super) text: &'a [u8],
    /// What it has in place of text, if it comes from typed columns.
    pub(super) block: Option<&'a Block>,
    pub(super) fielding: &'a Fielding,
    pub(super) parsed: &'a Records,
    pub(super) position: Position,
    /// The records of earlier inputs.
    pub(super) earlier: u64,
    pub(super) bytes: usize,
    pub(super) turns: &'a dyn Turns,
    pub(super) halt: &'a Cancel,
}

/// One puzzle of a [`Batch`], or what is left of one.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) batch: &'a Batch<'a>,
    pub(super) parsed: &'a parse::Record,
    /// Its place in the batch.
    pub(super) nth: usize,
    pub(super) grid: Result<&'a Grid, Damage>,
}

/// Why one record cannot be read. Prints as its line and cause, whose wording may improve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed {
    pub(super) line: u64,
    pub(super) damage: Damage,
}

impl<'a> Batch<'a> {
    /// The grids of the records that are sound, ready for a [`Solver`](crate::Solver).
    pub fn grids(&self) -> &'a [Grid] {
        &self.parsed.grids
    }

    /// For each of the [`Batch::grids`], the pencil marks that it is only the givens of. It is empty
    /// if there are none, as always without [`ReadOptions::with_marks`](super::ReadOptions::with_marks).
    pub fn marks(&self) -> &'a [Option<Candidates>] {
        &self.parsed.marks
    }

    /// For each of the [`Batch::grids`], the same in any size. It is empty if all are 9x9, as always
    /// without [`ReadOptions::with_sizes`](super::ReadOptions::with_sizes). Among those, an invalid
    /// grid stands in for each of another size.
    pub fn sized(&self) -> &'a [SizedGrid] {
        &self.parsed.sized
    }

    /// How many records it has, sound or not.
    pub fn len(&self) -> usize {
        self.parsed.all.len()
    }

    /// Whether it has no record.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many bytes of the input's text it accounts for: a measure of progress.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Every record in order.
    #[inline]
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let records = self.parsed.iter().enumerate();
        records.map(|(nth, (parsed, grid))| Record { batch: self, parsed, nth, grid })
    }

    /// Every record in order, a sound one with the next of `results`: one for each of the
    /// [`Batch::grids`].
    ///
    /// # Panics
    ///
    /// If there are too few results.
    #[inline]
    pub fn zip<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Record<'_>, Result<T, Malformed>)> {
        let mut results = results.into_iter();
        self.records().map(move |record| {
            (record, record.grid().map(|_| results.next().expect("each grid needs a result")))
        })
    }

    /// The answer beside each of the [`Batch::grids`]. It is missing unless
    /// [`ReadOptions::with_answers`](super::ReadOptions::with_answers) asked for it.
    pub fn answers(&self) -> impl Iterator<Item = Result<Grid, Malformed>> {
        self.extracted().map(|(record, answer)| match answer?.grid() {
            AnyGrid::Nine(&grid) => Ok(grid),
            other => Err(record.malformed(Damage::OtherSize(other.shape()))),
        })
    }

    /// Each sound record with its answer, and with what the strict rule makes of that.
    pub(crate) fn extracted(
        &self,
    ) -> impl Iterator<Item = (Record<'_>, Result<Answer, Malformed>)> {
        let answers = self.parsed.answers.iter().copied();
        let reply = self.fielding.field_names.reply.zip(self.fielding.extraction.as_ref());
        let sound = self.records().filter(|record| record.grid.is_ok());
        let pairs = sound.zip(answers.chain(std::iter::repeat(Err(Damage::NoGrid))));
        pairs.map(move |(record, answer)| {
            let answer = match (reply, record.size()) {
                (Some((reply, rule)), size) => record.original().datum(reply).answer_at(size, rule),
                (None, Some(size)) => sized_answer(size, &record.original().sized_answer()),
                (None, None) => answer.map(|grid| Answer::Nine(Extracted::from(grid))),
            };
            (record, answer.map_err(|damage| record.malformed(damage)))
        })
    }

    /// Runs `step` in input order: a batch's nth call waits for the nth call of every earlier
    /// batch. Work that needs order in several independent places, such as the shards of a set,
    /// makes a call for each, and batches then follow each other through them.
    ///
    /// # Errors
    ///
    /// If the run has stopped.
    pub fn in_turn<T>(&self, step: impl FnOnce() -> T) -> Result<T, Cancelled> {
        let (mut step, mut result) = (Some(step), None);
        self.turns.take(&mut || result = step.take().map(|step| step()))?;
        result.ok_or(Cancelled)
    }

    /// Is pulled once the batch's results are no longer wanted. Long work should check it.
    pub fn halt(&self) -> &'a Cancel {
        self.halt
    }
}

impl<'a> Record<'a> {
    /// Its puzzle.
    ///
    /// # Errors
    ///
    /// If it is damaged.
    #[inline]
    pub fn grid(&self) -> Result<&'a Grid, Malformed> {
        self.grid.map_err(|damage| Malformed { line: self.line(), damage })
    }

    /// Its pencil marks, if it has some. [`Record::grid`] is then their givens.
    pub fn marks(&self) -> Option<&'a Candidates> {
        self.batch.marks().get(self.among_grids()?)?.as_ref()
    }

    /// Its puzzle, if that has another size than 9x9. [`Record::grid`] then only stands in for it.
    #[inline]
    pub fn sized(&self) -> Option<&'a SizedGrid> {
        self.batch.sized().get(self.among_grids()?).filter(|grid| grid.as_nine().is_none())
    }

    /// Its givens, whatever their size.
    #[inline]
    pub(crate) fn any_grid(&self) -> Option<AnyGrid<'a>> {
        self.sized().map(AnyGrid::Sized).or(self.grid.ok().map(AnyGrid::Nine))
    }

    /// A copy of them, or why it has none.
    pub(crate) fn sized_or_nine(&self) -> Result<SizedGrid, Malformed> {
        self.sized().map_or_else(|| self.grid().map(|&grid| grid.into()), |&grid| Ok(grid))
    }

    fn size(&self) -> Option<Size> {
        self.sized().map(Size::of)
    }

    #[inline]
    fn among_grids(&self) -> Option<usize> {
        let start = self.batch.grids().as_ptr().addr();
        Some((std::ptr::from_ref(self.grid.ok()?).addr() - start) / size_of::<Grid>())
    }

    fn malformed(&self, damage: Damage) -> Malformed {
        Malformed { line: self.line(), damage }
    }

    /// The file's own number for the puzzle, or else its position in the file from 1.
    #[inline]
    pub fn number(&self) -> u64 {
        self.parsed.number.unwrap_or(self.batch.position.records + self.nth as u64 + 1)
    }

    /// Its position from 0, counted on from [`ReadOptions::after`](super::ReadOptions::after).
    #[inline]
    pub fn index(&self) -> u64 {
        self.batch.earlier + self.batch.position.records + self.nth as u64
    }

    /// The line from 1 that it starts on or, if it is damaged, that the damage is on. A row
    /// of typed columns counts as a line.
    #[inline]
    pub fn line(&self) -> u64 {
        self.batch.position.line_of(self.parsed)
    }

    /// The text of the `nth` of [`ReadOptions::with_fields`](super::ReadOptions::with_fields), from
    /// 0. It is empty if the record lacks the field. A number or a list is as JSON writes it.
    pub fn field(&self, nth: usize) -> String {
        String::from_utf8_lossy(self.wanted(nth).text()).into_owned()
    }

    /// The grid in that field.
    ///
    /// # Errors
    ///
    /// If it is damaged or missing.
    pub fn grid_in(&self, nth: usize) -> Result<Grid, Malformed> {
        let grid = match (self.batch.block, self.batch.fielding.field_names.wanted.get(nth)) {
            (Some(block), Some(&column)) => {
                block.arrays.grid(column, self.nth, block.grids.cells[0])
            }
            _ => self.wanted(nth).grid(),
        };
        grid.map_err(|damage| self.malformed(damage))
    }

    /// The same at the size of its puzzle.
    #[cfg(feature = "cli")]
    pub(crate) fn answer_in(&self, nth: usize) -> Result<Answer, Malformed> {
        let Some(size) = self.size() else {
            return self.grid_in(nth).map(|it| Answer::Nine(it.into()));
        };
        sized_answer(size, &self.wanted(nth)).map_err(|damage| self.malformed(damage))
    }

    fn wanted(&self, nth: usize) -> Datum<'a> {
        let position = self.batch.fielding.field_names.wanted.get(nth);
        position.map_or(Datum::Missing, |&position| self.original().datum(position))
    }

    #[inline]
    pub(super) fn original(&self) -> Original<'a> {
        match self.batch.block {
            Some(block) => Original::Row(block, self.nth),
            None => Original::Text(&self.batch.text[self.parsed.span()], self.batch.fielding),
        }
    }
}

fn sized_answer(size: Size, field: &Datum<'_>) -> Result<Answer, Damage> {
    read_sized(size, field.text()).map(|grid| AnyGrid::from(&grid).into())
}

impl Malformed {
    /// The line from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What it prints as, without the line.
    pub(crate) fn cause(&self) -> String {
        self.damage.to_string()
    }

    /// Whether there is no grid at all, rather than a damaged one.
    pub fn is_missing(&self) -> bool {
        self.damage == Damage::NoGrid
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.damage)
    }
}

impl std::error::Error for Malformed {}
