//! `ninefold verify`

use std::fmt::{self, Display};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail, ensure};

use crate::cli::batch::{Batch, Input, Malformed};
use crate::cli::feed::{Fed, Feed};
use crate::cli::heading::Heading;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::{Outcome, Status, Tally};
use crate::cli::task::{Output, Task};
use crate::cli::verdicts::{AllDuplicates, Judgement, TableOptions, VerdictTable};
use crate::io::parse::{Answers, Column, Options};
use crate::io::render::Value;
use crate::{Cell, Grid, Reason, Solver, Verdict};

/// Grade answers by the rules and the givens
///
/// With one file, each answer is the next field that holds a grid. With two, PUZZLES and ANSWERS,
/// they are paired in order. Any solution counts as correct.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The answer's field, by name or from 1; with two files, in the second
    #[arg(long, value_name = "NAME|N")]
    answers: Option<Column>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(mut self, session: &Session) -> Result<Status> {
        let files = &mut self.inputs.files;
        ensure!(files.len() <= 2, "verify takes one file, or two: the puzzles and the answers");
        ensure!(
            files.iter().filter(|file| file.as_os_str() == "-").count() < 2,
            "only one file can be standard input"
        );
        let source = if files.len() == 2 {
            let origin = &Origin::list(&files.split_off(1))[0];
            let options = Options { column: self.answers, ..Options::default() };
            let feed = Feed::open(origin, &options, !session.options.no_mmap)?;
            let must_end = self.inputs.shard.is_none_or(|shard| shard.is_last());
            AnswerSource::File(Box::new(AnswerFile {
                name: feed.name.clone(),
                feed: Mutex::new((feed, 0)),
                must_end,
            }))
        } else {
            AnswerSource::Field(self.answers.map_or(Answers::Next, Answers::In))
        };
        run(
            session,
            &self.inputs,
            Verify { solver: session.solver.with_rules_only(true), table: self.table, source },
        )
    }
}

enum AnswerSource {
    Field(Answers),
    File(Box<AnswerFile>),
}

struct AnswerFile {
    name: String,
    /// With the number of records taken from it.
    feed: Mutex<(Feed, u64)>,
    /// Whether this run reaches the last puzzle.
    must_end: bool,
}

impl AnswerFile {
    /// The answers to the batch's sound records.
    fn take(&self, batch: &Batch<'_>) -> Result<Vec<Fed>> {
        let (feed, taken) = &mut *self.feed.lock().unwrap_or_else(PoisonError::into_inner);
        let first = batch.position.records;
        let mut answers = Vec::with_capacity(batch.grids().len());
        while *taken < first + batch.records.all.len() as u64 {
            let Some(answer) = feed.next()? else {
                bail!(
                    "there are more puzzles than the {taken} answers in {}; the files must be of equal length",
                    self.name
                );
            };
            if taken
                .checked_sub(first)
                .is_some_and(|index| batch.records.all[index as usize].damage.is_none())
            {
                answers.push(answer);
            }
            *taken += 1;
        }
        Ok(answers)
    }
}

/// What is wrong with an answer.
enum Mistake<'a> {
    ChangesGiven(Cell),
    LeavesBlank(Cell),
    Repeats(Reason),
    RepeatsAll(&'a Grid),
}

impl Mistake<'_> {
    fn code(&self) -> &'static str {
        match self {
            Self::ChangesGiven(_) => "changed-given",
            Self::LeavesBlank(_) => "blank-cell",
            Self::Repeats(_) | Self::RepeatsAll(_) => "duplicate",
        }
    }
}

impl Display for Mistake<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ChangesGiven(cell) => write!(f, "answer changes the given at {cell}"),
            Self::LeavesBlank(cell) => write!(f, "answer is blank at {cell}"),
            Self::Repeats(reason) => reason.fmt(f),
            Self::RepeatsAll(answer) => AllDuplicates(answer).fmt(f),
        }
    }
}

struct Verify {
    solver: Solver,
    table: TableOptions,
    source: AnswerSource,
}

impl Verify {
    /// `verdict` is on the answer by itself.
    fn mistake<'a>(
        &self,
        puzzle: &Grid,
        answer: &'a Grid,
        verdict: Verdict,
    ) -> Option<Mistake<'a>> {
        if !answer.extends(puzzle) {
            return puzzle
                .givens()
                .find(|&cell| answer[cell] != puzzle[cell])
                .map(Mistake::ChangesGiven);
        }
        match verdict.reason() {
            Some(_) if self.table.all_reasons => Some(Mistake::RepeatsAll(answer)),
            Some(reason) => Some(Mistake::Repeats(reason)),
            None if verdict == Verdict::Solved => None,
            None => Cell::all().find(|&cell| answer[cell] == 0).map(Mistake::LeavesBlank),
        }
    }
}

impl Task for Verify {
    fn heading(&self, input: &Input) -> Heading {
        Heading::Fixed(VerdictTable::new(self.table, input.name_width).header())
    }

    fn answers(&self) -> Answers {
        if let AnswerSource::Field(answers) = &self.source {
            answers.clone()
        } else {
            Answers::Ignore
        }
    }

    fn needs_answers(&self) -> bool {
        self.answers() != Answers::Ignore
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let (answers, file): (Vec<Fed>, _) = match &self.source {
            AnswerSource::File(file) => (batch.in_turn(|| file.take(batch))??, Some(&*file.name)),
            AnswerSource::Field(_) => {
                let sound = batch
                    .zip(&batch.records.answers)
                    .filter_map(|(entry, record)| Some((entry, record.ok()?.1)));
                (
                    sound
                        .map(|(entry, answer)| answer.map_err(|damage| (entry.line(), damage)))
                        .collect(),
                    None,
                )
            }
        };
        let grids: Vec<Grid> = answers.iter().map(|answer| answer.unwrap_or(Grid::EMPTY)).collect();
        let table = VerdictTable::new(self.table, None);
        for (entry, record) in batch.zip(answers.iter().zip(self.solver.check_batch(&grids))) {
            match record {
                Err(malformed) => {
                    table.push(&mut out.text, &entry, Judgement::malformed(&malformed))
                }
                Ok((_, (&Err((line, damage)), _))) => {
                    let cause = out.malformed_answer(Malformed { file, line, damage });
                    table.push(&mut out.text, &entry, Judgement::malformed(&cause));
                }
                Ok((puzzle, (Ok(answer), verdict))) => {
                    let mistake = self.mistake(puzzle, answer, verdict);
                    let judgement = match &mistake {
                        Some(mistake) => Judgement {
                            status: "invalid",
                            reason: Value::Shown(mistake),
                            code: mistake.code(),
                        },
                        None => Judgement { status: "solved", reason: Value::Text(""), code: "" },
                    };
                    table.push(&mut out.text, &entry, judgement);
                    out.tally.count(if mistake.is_some() {
                        Outcome::Invalid
                    } else {
                        Outcome::Solved
                    });
                }
            }
            out.flush_if_full()?;
        }
        Ok(())
    }

    fn finish(&self) -> Result<()> {
        if let AnswerSource::File(file) = &self.source {
            let (feed, taken) = &mut *file.feed.lock().unwrap_or_else(PoisonError::into_inner);
            let has_more = file.must_end && feed.next()?.is_some();
            ensure!(
                !has_more,
                "{}: there are more answers than the {taken} puzzles; the files must be of equal length",
                file.name
            );
        }
        Ok(())
    }

    fn details(&self, tally: &Tally) -> String {
        // Rounded down, so that 100% means all.
        let hundredths = (tally[Outcome::Solved] * 10_000).checked_div(tally.puzzles);
        hundredths
            .map(|share| format!("; {}.{:02}% correct", share / 100, share % 100))
            .unwrap_or_default()
    }
}
