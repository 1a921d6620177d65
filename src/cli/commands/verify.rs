//! `ninefold verify`

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};

use crate::cli::answer_file::AnswerFile;
use crate::cli::batch::{Batch, Input, Malformed};
use crate::cli::complain;
use crate::cli::feed::{Fed, Feed};
use crate::cli::heading::Heading;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::{Outcome, Status, Tally};
use crate::cli::task::{Output, Task};
use crate::cli::verdicts::{AllDuplicates, Judgement, TableOptions, VerdictTable};
use crate::io::parse::{Answers, Column, Format, Options};
use crate::io::render::Value;
use crate::{Cell, Grid, Reason, Solver, Verdict};

/// Grade answers by the rules and the givens
///
/// With one file, the answers are the first column of grids after the puzzles. With two, PUZZLES
/// and ANSWERS, they are paired in order. Any solution counts as correct.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The answer's field, by name or from 1; with two files, in the second
    #[arg(long, value_name = "NAME|N")]
    answers: Option<Column>,
    /// Count an answer that is no full grid as right if the puzzle has no solution
    #[arg(long)]
    accept_unsolvable: bool,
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
            let answers = Origin::list(&files.split_off(1)).remove(0);
            let file = self.open_answers(answers, !session.options.no_mmap)?;
            AnswerSource::File(Box::new(PairedFile {
                name: file.feed.name.clone(),
                file: Mutex::new(file),
                unanswered: AtomicU64::new(0),
                must_end: self.inputs.shard.is_none_or(|shard| shard.is_last()),
            }))
        } else {
            AnswerSource::Field(self.answers.map_or(Answers::Detect, Answers::In))
        };
        let Self { accept_unsolvable, table, inputs, .. } = self;
        run(session, &inputs, Verify { solver: session.solver, accept_unsolvable, table, source })
    }

    fn open_answers(&mut self, mut answers: Origin, may_map: bool) -> Result<AnswerFile> {
        let mut puzzles = Origin::list(&self.inputs.files).remove(0);
        let options = Options {
            layout: self.inputs.from,
            column: self.inputs.column.clone(),
            ..Options::default()
        };
        let count = move |origin: &Origin| Ok(Feed::open(origin, &options, false)?.measure()?.0);
        let mut counted = None;
        if !puzzles.can_reopen() && self.inputs.shard.is_none() {
            // At the same time, since one program may be writing both.
            let kept = std::thread::spawn(|| answers.keep());
            puzzles = puzzles.keep()?;
            answers = kept.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            counted = Some(count(&puzzles)?);
            self.inputs.origin = Some(puzzles.clone());
        }
        let options =
            Options { column: self.answers.clone(), holds_answers: true, ..Options::default() };
        let file = AnswerFile::open(answers, options, may_map, move || {
            counted.map_or_else(|| count(&puzzles), Ok)
        })?;
        if let Some(columns) = &file.feed.format.columns {
            name_rivals(&file.feed.name, &columns.puzzle, &columns.rivals);
        }
        Ok(file)
    }
}

/// Says which column is graded, if another could have been meant.
fn name_rivals(file: &str, graded: &Column, rivals: &[Column]) {
    if !rivals.is_empty() {
        let rivals = rivals.iter().map(Column::to_string).collect::<Vec<_>>().join(" or ");
        complain(format_args!(
            "{file}: grading column {graded}, but the answers could be in {rivals}; choose with --answers"
        ));
    }
}

enum AnswerSource {
    Field(Answers),
    File(Box<PairedFile>),
}

struct PairedFile {
    name: String,
    file: Mutex<AnswerFile>,
    /// The puzzles past the end of the answers.
    unanswered: AtomicU64,
    /// Whether this run reaches the last puzzle.
    must_end: bool,
}

impl PairedFile {
    /// The answers to the batch's sound records, as far as there are any.
    fn take(&self, batch: &Batch<'_>) -> Result<Vec<Fed>> {
        let file = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        while file.taken < batch.position.records && file.next()?.is_some() {}
        let mut answers = Vec::with_capacity(batch.grids().len());
        for record in &batch.records.all {
            match file.next()? {
                Some(answer) => answers.extend(record.damage.is_none().then_some(answer)),
                None => _ = self.unanswered.fetch_add(1, Relaxed),
            }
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
    Solvable,
}

impl Mistake<'_> {
    fn code(&self) -> &'static str {
        match self {
            Self::ChangesGiven(_) => "changed-given",
            Self::LeavesBlank(_) => "blank-cell",
            Self::Repeats(_) | Self::RepeatsAll(_) => "duplicate",
            Self::Solvable => "solvable",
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
            Self::Solvable => f.write_str("answer is no grid, but the puzzle has a solution"),
        }
    }
}

struct Verify {
    solver: Solver,
    accept_unsolvable: bool,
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
    fn open(&self, name: &str, format: &Format) {
        if let Some(columns) = &format.columns
            && let Some(answer) = &columns.answer
        {
            name_rivals(name, answer, &columns.rivals);
        }
    }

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
        let verdicts = self.solver.with_rules_only(true).check_batch(&grids);
        // An answer that is no full grid can stand for the claim that there is no solution.
        let is_claim = |answer: &Grid| self.accept_unsolvable && !answer.is_full();
        let claimed = batch.grids().iter().zip(&grids).filter(|(_, answer)| is_claim(answer));
        let claimed: Vec<Grid> = claimed.map(|(&puzzle, _)| puzzle).collect();
        let mut claims = self.solver.check_batch(&claimed).into_iter();
        let table = VerdictTable::new(self.table, None);
        for (entry, record) in batch.zip(answers.iter().zip(grids.iter().zip(verdicts))) {
            match record {
                Err(malformed) => {
                    table.push(&mut out.text, &entry, Judgement::malformed(&malformed))
                }
                Ok((_, (&Err((line, damage)), _))) if !self.accept_unsolvable => {
                    let cause = out.malformed_answer(Malformed { file, line, damage });
                    table.push(&mut out.text, &entry, Judgement::malformed(&cause));
                }
                Ok((puzzle, (read, (answer, verdict)))) => {
                    let claim = if is_claim(answer) { claims.next() } else { None };
                    let mistake = match claim {
                        Some(Verdict::Invalid(_)) => None,
                        _ if read.is_err() => Some(Mistake::Solvable),
                        _ => self.mistake(puzzle, answer, verdict),
                    };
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
        let AnswerSource::File(paired) = &self.source else { return Ok(()) };
        let file = &mut *paired.file.lock().unwrap_or_else(PoisonError::into_inner);
        let (name, taken, unanswered) = (&paired.name, file.taken, paired.unanswered.load(Relaxed));
        ensure!(
            unanswered == 0,
            "there are {unanswered} more puzzles than the {taken} answers in {name}; the files must be of equal length"
        );
        ensure!(
            !paired.must_end || file.next()?.is_none(),
            "{name}: there are more answers than the {taken} puzzles; the files must be of equal length"
        );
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
