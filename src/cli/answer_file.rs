//! The second file of `verify`: which of its lines or records answers which puzzle.
//!
//! Where it has exactly one line for each puzzle, line k answers puzzle k, even if it is empty or
//! prose. Otherwise its records are taken in order. The two readings agree up to the first line
//! that holds no record, so only from there on is there any need to count.

use anyhow::Result;

use super::feed::{Fed, Feed};
use super::input::Origin;
use crate::io::parse::{Damage, Options};

enum Pairing {
    /// Every line so far has been a record. Holds the way to count the puzzles.
    Undecided(Box<dyn Fn() -> Result<u64> + Send>),
    Lines {
        last: u64,
    },
    Records,
}

pub(super) struct AnswerFile {
    pub feed: Feed,
    origin: Origin,
    options: Options,
    pairing: Pairing,
    /// The line that answers the next puzzle, if lines are paired.
    line: u64,
    pub taken: u64,
}

impl AnswerFile {
    pub fn open(
        origin: Origin,
        options: Options,
        may_map: bool,
        count_puzzles: impl Fn() -> Result<u64> + Send + 'static,
    ) -> Result<Self> {
        let feed = Feed::open(&origin, &options, may_map)?;
        let (pairing, line) = match feed.format.lines_above_answers() {
            Some(above) => (Pairing::Undecided(Box::new(count_puzzles)), u64::from(above) + 1),
            None => (Pairing::Records, 1),
        };
        Ok(Self { feed, origin, options, pairing, line, taken: 0 })
    }

    /// The next puzzle's answer, or `None` if there are no more.
    pub fn next(&mut self) -> Result<Option<Fed>> {
        if let Pairing::Undecided(count_puzzles) = &self.pairing
            && self.feed.next_line()? != self.line
        {
            let puzzles = count_puzzles()?;
            self.decide(puzzles)?;
        }
        let answer = match self.pairing {
            Pairing::Lines { last } if self.line > last => None,
            Pairing::Lines { .. } if self.feed.next_line()? > self.line => {
                Some(Err((self.line, Damage::NoGrid)))
            }
            _ => self.feed.next()?,
        };
        self.line += 1;
        self.taken += u64::from(answer.is_some());
        Ok(answer)
    }

    fn decide(&mut self, puzzles: u64) -> Result<()> {
        let (records, lines) = if self.origin.can_reopen() {
            Feed::open(&self.origin, &self.options, false)?.measure()?
        } else {
            self.feed.measure_and_return()?
        };
        let first = self.feed.format.first_answer_line(lines, puzzles);
        self.pairing = Pairing::Records;
        if let Some(first) = first.filter(|_| records != puzzles) {
            (self.pairing, self.line) = (Pairing::Lines { last: lines }, first + self.taken);
        }
        Ok(())
    }
}
