//! `ninefold verify`

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail, ensure};
use ninefold::io::{
    AnswerList, Answers, Batch, Column, Fields, Judgement, Malformed, ReadOptions, Reader, Row,
    Value, WriteOptions,
};
use ninefold::{Grid, Mistake, Solver};

use super::judged::AllDuplicates;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::{Inputs, TableOptions};
use crate::cli::output::complain;
use crate::cli::run::{Outcome, Output, Status, Tally, Task, run, run_over};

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
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { answers: column, accept_unsolvable, table, inputs } = self;
        let verify = |source| Verify { solver: context.solver, accept_unsolvable, table, source };
        let [puzzles, answers] = match inputs.files.len() {
            0 | 1 => {
                let source = Source::Field(column.map_or(Answers::Detect, Answers::In));
                return run(context, &inputs, &verify(source));
            }
            2 => [0, 1].map(|nth| Origin::list(&inputs.files[nth..=nth]).remove(0)),
            _ => bail!("verify takes one file, or two: the puzzles and the answers"),
        };
        Origin::ensure_distinct_pipes([&puzzles, &answers])?;
        ensure!(
            context.results_path() != Some("-".as_ref()) || !answers.is_standard_output(),
            "{}: the input is also the output; use -o to write the table elsewhere",
            answers.name()
        );
        // A gap among the answers can only be judged by counting the puzzles.
        let puzzles = [puzzles.spooled()?];
        let count_puzzles = || {
            let mut reader = puzzles[0].reopen(&inputs.read_options())?;
            while reader.next_batch()?.is_some() {}
            Ok(reader.records_read())
        };
        let answers = answers.open(&ReadOptions::new().with_column(column).of_answers())?;
        if let Some(columns) = answers.columns() {
            name_rivals(answers.name(), &columns.puzzle, &columns.rivals);
        }
        let source = Source::File(Box::new(AnswerFile {
            name: answers.name().into(),
            list: Mutex::new(AnswerList::new(answers, count_puzzles)),
            unanswered: AtomicU64::new(0),
            must_end: inputs.shard.is_none_or(|shard| shard.is_last()),
        }));
        Ok(run_over(&puzzles, context, &inputs, &verify(source))?.status)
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

enum Source<'a> {
    Field(Answers),
    File(Box<AnswerFile<'a>>),
}

struct AnswerFile<'a> {
    name: String,
    list: Mutex<AnswerList<'a>>,
    /// The puzzles past the end of the answers.
    unanswered: AtomicU64,
    /// Whether this run reaches the last puzzle.
    must_end: bool,
}

impl AnswerFile<'_> {
    /// The answers to the batch's sound records, as far as there are any.
    fn take(&self, batch: &Batch<'_>) -> Result<Vec<Result<Grid, Malformed>>> {
        let mut list = self.list.lock().unwrap_or_else(PoisonError::into_inner);
        let mut answers = Vec::with_capacity(batch.grids().len());
        for record in batch.records() {
            // A shard starts further on.
            while list.given() < record.index() && list.next_answer()?.is_some() {}
            match list.next_answer()? {
                Some(answer) => answers.extend(record.grid().is_ok().then_some(answer)),
                None => _ = self.unanswered.fetch_add(1, Relaxed),
            }
        }
        Ok(answers)
    }

    fn ensure_equal_length(&self) -> Result<()> {
        const RULE: &str = "the files must be of equal length";
        let mut list = self.list.lock().unwrap_or_else(PoisonError::into_inner);
        let (name, given, unanswered) = (&self.name, list.given(), self.unanswered.load(Relaxed));
        ensure!(
            unanswered == 0,
            "there are {unanswered} more puzzles than the {given} answers in {name}; {RULE}"
        );
        ensure!(
            !self.must_end || list.next_answer()?.is_none(),
            "{name}: there are more answers than the {given} puzzles; {RULE}"
        );
        Ok(())
    }
}

/// One answer's row.
struct Graded<'a> {
    grade: Result<(), Mistake>,
    all_reasons: Option<AllDuplicates<'a>>,
}

impl Row for Graded<'_> {
    fn value(&self, _: usize) -> Value<'_> {
        Value::Missing
    }

    fn judgement(&self) -> Judgement<'_> {
        match (&self.grade, &self.all_reasons) {
            (Ok(()), _) => Judgement::passed("solved"),
            (Err(mistake @ Mistake::Repeats { .. }), Some(all)) => {
                Judgement::failed("invalid", mistake.code(), all)
            }
            (Err(mistake), _) => Judgement::failed("invalid", mistake.code(), mistake),
        }
    }
}

struct Verify<'a> {
    solver: Solver,
    accept_unsolvable: bool,
    table: TableOptions,
    source: Source<'a>,
}

impl Verify<'_> {
    fn grade(
        &self,
        puzzles: &[Grid],
        answers: &[Result<Grid, Malformed>],
    ) -> Vec<Result<(), Mistake>> {
        let (puzzles, answers) =
            (&puzzles[..answers.len()], answers.iter().map(|answer| answer.ok()));
        if self.accept_unsolvable {
            return self.solver.verify_claims(puzzles, &answers.collect::<Vec<_>>());
        }
        let answers: Vec<_> = answers.map(|answer| answer.unwrap_or(Grid::EMPTY)).collect();
        self.solver.verify_batch(puzzles, &answers)
    }
}

impl Task for Verify<'_> {
    fn results(&self) -> WriteOptions {
        self.table.write(Fields::default(), false)
    }

    fn reading(&self, options: ReadOptions) -> ReadOptions {
        match &self.source {
            Source::Field(answers) => options.with_answers(answers.clone()),
            Source::File(_) => options,
        }
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        ensure!(
            input.can_hold_answers() || matches!(self.source, Source::File(_)),
            "{}: this layout has no field for an answer; give the answers as a second file",
            input.name()
        );
        if let Some(columns) = input.columns()
            && let Some(answer) = &columns.answer
        {
            name_rivals(input.name(), answer, &columns.rivals);
        }
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let (answers, file) = match &self.source {
            Source::Field(_) => (batch.answers().collect(), String::new()),
            Source::File(file) => {
                (batch.in_turn(|| file.take(batch))??, format!("{}: ", file.name))
            }
        };
        let mut graded = answers.iter().zip(self.grade(batch.grids(), &answers));
        for record in batch.records() {
            match record.grid().map(|_| graded.next()) {
                Err(malformed) => out.rows.push_malformed(&record, &malformed)?,
                Ok(None) => break,
                Ok(Some((Err(answer), _))) if !self.accept_unsolvable => {
                    let cause = out.notes.malformed_answer(&record, format_args!("{file}{answer}"));
                    out.rows.push_malformed(&record, &cause)?;
                }
                Ok(Some((answer, grade))) => {
                    out.notes.tally.count(if grade.is_ok() {
                        Outcome::Solved
                    } else {
                        Outcome::Invalid
                    });
                    let all_reasons =
                        answer.as_ref().ok().filter(|_| self.table.all_reasons).map(AllDuplicates);
                    out.rows.push(&record, &Graded { grade, all_reasons })?;
                }
            }
        }
        Ok(())
    }

    fn finish(&self) -> Result<()> {
        if let Source::File(file) = &self.source { file.ensure_equal_length() } else { Ok(()) }
    }

    fn details(&self, tally: &Tally) -> String {
        // Rounded down, so that 100% means all.
        let hundredths = (tally[Outcome::Solved] * 10_000).checked_div(tally.puzzles);
        hundredths
            .map(|share| format!("; {}.{:02}% correct", share / 100, share % 100))
            .unwrap_or_default()
    }
}
