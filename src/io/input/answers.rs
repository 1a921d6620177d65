//! A file of answers: which of its lines or records answers which puzzle.
//!
//! The two readings agree up to the first line that holds no record, so only from there on is
//! there any need to count.

use std::collections::VecDeque;
use std::io::{Seek, Write};
use std::ops::RangeInclusive;
use std::{panic, thread};

use super::reader::Reader;
use crate::grid::Grid;
use crate::io::batch::Malformed;
use crate::io::error::Error;
use crate::io::parse::{Answer, Damage};
use crate::sized::{AnyGrid, Shape};

type Count<'a> = Box<dyn FnOnce() -> Result<u64, Error> + Send + 'a>;

enum Pairing<'a> {
    /// Every line so far has been a record.
    Undecided(Count<'a>),
    Lines {
        last: u64,
    },
    Records,
}

/// Gives the answer to each puzzle of another input in turn, or the reason that it has none.
///
/// Where the answers have exactly one line for each puzzle, line k answers puzzle k, even if it is
/// empty or prose. Otherwise their records are taken in order.
pub struct AnswerList<'a> {
    reader: Reader<'a>,
    pairing: Pairing<'a>,
    /// Records with their lines.
    ready: VecDeque<(u64, Result<Answer, Malformed>)>,
    /// Whether text follows the last line end that was read.
    has_open_line: bool,
    /// The line that answers the next puzzle, if lines are paired.
    line: u64,
    given: u64,
}

impl<'a> AnswerList<'a> {
    /// `answers` should be opened with [`ReadOptions::of_answers`](super::ReadOptions::of_answers).
    ///
    /// `count_puzzles` is called only at a line that holds no record. The rest of the answers then
    /// goes through a temporary file, to be counted too.
    pub fn new(
        answers: Reader<'a>,
        count_puzzles: impl FnOnce() -> Result<u64, Error> + Send + 'a,
    ) -> Self {
        let (pairing, line) = match answers.format.lines_above_answers() {
            Some(above) => (Pairing::Undecided(Box::new(count_puzzles)), u64::from(above) + 1),
            None => (Pairing::Records, 1),
        };
        let has_open_line = ends_within_line(&answers.format.preamble).unwrap_or(false);
        Self { reader: answers, pairing, ready: VecDeque::new(), has_open_line, line, given: 0 }
    }

    /// How many answers it has given.
    pub fn given(&self) -> u64 {
        self.given
    }

    /// The next puzzle's answer, or `None` if there are no more.
    ///
    /// # Errors
    ///
    /// If either input cannot be read on.
    pub fn next_answer(&mut self) -> Result<Option<Result<Grid, Malformed>>, Error> {
        let grid = |answer: Answer| answer.grid().nine().copied().unwrap_or(Grid::EMPTY);
        Ok(self.next_extracted(Shape::NINE)?.map(|answer| answer.map(grid)))
    }

    /// The same for a puzzle of any shape, with what the strict rule makes of it.
    pub(crate) fn next_extracted(
        &mut self,
        puzzle: Shape,
    ) -> Result<Option<Result<Answer, Malformed>>, Error> {
        let found = self.line_of_next_record()?;
        if matches!(self.pairing, Pairing::Undecided(_)) && found != self.line {
            self.decide()?;
        }
        let answer = match self.pairing {
            Pairing::Lines { last } if self.line > last => None,
            Pairing::Lines { .. } if found > self.line => {
                Some(Err(Malformed { line: self.line, damage: Damage::NoGrid }))
            }
            _ => self.ready.pop_front().map(|(line, answer)| {
                // A reply was searched at the list's own size.
                let is_reply = self.reader.options().extraction.is_some();
                let shape = match &answer {
                    Ok(answer) => answer.grid().shape(),
                    Err(_) if is_reply => self.reader.shape(),
                    Err(_) => puzzle,
                };
                let unlike = Malformed { line, damage: Damage::UnlikeSize(shape) };
                if shape.side() == puzzle.side() { answer } else { Err(unlike) }
            }),
        };
        self.line += 1;
        self.given += u64::from(answer.is_some());
        Ok(answer)
    }

    /// At the end, the line after the last.
    fn line_of_next_record(&mut self) -> Result<u64, Error> {
        while self.ready.is_empty()
            && let Some(batch) = self.reader.next_batch()?
        {
            self.has_open_line = ends_within_line(batch.text).unwrap_or(self.has_open_line);
            let mut replies = batch.parsed.replies.iter().cloned();
            self.ready.extend(batch.records().map(|record| {
                let own = |grid| record.any_grid().unwrap_or(AnyGrid::Nine(grid)).into();
                (
                    record.line(),
                    record.grid().map(|grid| replies.next().unwrap_or_else(|| own(grid))),
                )
            }));
        }
        let end = || self.reader.position().lines + u64::from(self.has_open_line) + 1;
        Ok(self.ready.front().map_or_else(end, |&(line, _)| line))
    }

    fn decide(&mut self) -> Result<(), Error> {
        let Pairing::Undecided(count_puzzles) =
            std::mem::replace(&mut self.pairing, Pairing::Records)
        else {
            return Ok(());
        };
        // At the same time, since one program may be writing both.
        let (puzzles, (records, lines)) = thread::scope(|scope| {
            let counting = thread::Builder::new().spawn_scoped(scope, count_puzzles);
            let counting = counting.map_err(|cause| Error::reading(self.reader.name(), cause))?;
            let size = self.measure();
            Ok::<_, Error>((
                counting.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?,
                size?,
            ))
        })?;
        let first = self.reader.format.first_answer_line(lines, puzzles);
        if let Some(first) = first.filter(|_| records != puzzles) {
            (self.pairing, self.line) =
                (Pairing::Lines { last: first - 1 + puzzles }, first + self.given);
        }
        Ok(())
    }

    /// How many records there are in all, and how many lines, up to the last record and to the end.
    /// Reading then goes on from where it was.
    fn measure(&mut self) -> Result<(u64, RangeInclusive<u64>), Error> {
        let name = format!("a temporary copy of {}", self.reader.name());
        let failed = |cause| Error::reading(&name, cause);
        let (position, mut has_open_line) = (self.reader.position(), self.has_open_line);
        let mut last_record = self.ready.back().map_or(self.line - 1, |&(line, _)| line);
        let mut copy = tempfile::tempfile().map_err(failed)?;
        while let Some(batch) = self.reader.next_batch()? {
            has_open_line = ends_within_line(batch.text).unwrap_or(has_open_line);
            last_record = batch.records().last().map_or(last_record, |record| record.line());
            copy.write_all(batch.text).map_err(failed)?;
        }
        copy.rewind().map_err(failed)?;
        let end = self.reader.position();
        self.reader.resume(position, copy);
        Ok((end.records, last_record..=end.lines + u64::from(has_open_line)))
    }
}

/// `None` for no text.
fn ends_within_line(text: &[u8]) -> Option<bool> {
    text.last().map(|last| !b"\r\n".contains(last))
}
