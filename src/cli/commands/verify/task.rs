//! Grading each batch.

use std::sync::Mutex;

use crate::io::{
    Answers, Batch, Column, Fields, Judgement, Malformed, OutputFormat, ReadOptions, Reader, Row,
    TableStyle, Value, WriteOptions, Writer,
};
use crate::jobs::Accuracy;
use crate::run::lock;
use crate::{Grid, Mistake, Score, Solver};
use anyhow::{Result, ensure};

use super::answer_file::AnswerFile;
use super::credit::Credit;
use super::groups::Groups;
use crate::cli::commands::judged::AllDuplicates;
use crate::cli::commands::kinds::by_kind;
use crate::cli::options::TableOptions;
use crate::cli::output::complain;
use crate::cli::run::{Outcome, Output, Tally, Task};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Take each answer out of free text: the last full grid in a model's reply
    #[arg(long)]
    pub extract: bool,
    /// Count an answer that is no full grid as right if the puzzle has no solution
    #[arg(long)]
    accept_unsolvable: bool,
    /// Add partial credit: these fields, separated by commas, or all if none is named
    #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 0..=1, default_missing_value = "all")]
    fields: Vec<Credit>,
    /// Give that credit against this field of the puzzles' file [default: the one solution]
    #[arg(long, value_name = "NAME|N")]
    gold: Option<Column>,
    /// Write the accuracy for each value of this field of the puzzles' file, and no other rows
    #[arg(long, value_name = "NAME|N", conflicts_with_all = ["append", "shard"])]
    group_by: Option<Column>,
    /// Write each record of the puzzles' file unchanged, with its grade as further fields
    #[arg(long, conflicts_with = "table")]
    append: bool,
    #[command(flatten)]
    table: TableOptions,
}

pub(super) enum Source<'a> {
    Field(Answers),
    File(Box<AnswerFile<'a>>),
}

pub(super) struct Verify<'a> {
    solver: Solver,
    options: Options,
    source: Source<'a>,
    groups: Mutex<Groups>,
}

/// Says which column is graded, if another could have been meant.
pub(super) fn name_rivals(file: &str, graded: &Column, rivals: &[Column]) {
    if !rivals.is_empty() {
        let rivals = rivals.iter().map(Column::to_string).collect::<Vec<_>>().join(" or ");
        complain(format_args!(
            "{file}: grading column {graded}, but the answers could be in {rivals}; choose with --answers"
        ));
    }
}

type Grade = Result<(), Mistake>;

/// One answer's row.
struct Graded<'a> {
    grade: Grade,
    all_reasons: Option<AllDuplicates<'a>>,
    score: Option<(&'a Score, &'a [Credit])>,
}

impl Row for Graded<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        self.score.map_or(Value::Missing, |(score, fields)| fields[field].of(score))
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

impl<'a> Verify<'a> {
    pub fn new(solver: Solver, mut options: Options, source: Source<'a>) -> Self {
        let needs_fields = options.gold.is_some() && options.fields.is_empty();
        options.fields =
            Credit::expand(if needs_fields { &[Credit::All] } else { &options.fields });
        Self { solver, options, source, groups: Mutex::default() }
    }

    /// With the scores, if any field is asked for. A missing answer scores as an empty grid.
    fn grade(
        &self,
        batch: &Batch<'_>,
        answers: &[Result<Grid, Malformed>],
    ) -> (Vec<Grade>, Vec<Result<Score, Malformed>>) {
        // Where a file of answers ends early, the further results are never looked at.
        let mut claims: Vec<_> = answers.iter().map(|answer| answer.ok()).collect();
        claims.resize(batch.grids().len(), None);
        let grids = || claims.iter().map(|claim| claim.unwrap_or(Grid::EMPTY));
        let (solver, accepts) = (self.solver, self.options.accept_unsolvable);
        let grades = by_kind!(batch, |puzzles, own| solver.of().verify_replies(
            puzzles,
            &claims[own],
            accepts
        ));
        let scores = if self.options.gold.is_some() {
            let sound = batch.records().filter(|record| record.grid().is_ok());
            let rows = sound.map(|record| record.grid_in(0)).zip(batch.grids().iter().zip(grids()));
            rows.map(|(gold, (puzzle, answer))| Ok(Score::new(puzzle, &answer, Some(&gold?))))
                .collect()
        } else if self.options.fields.is_empty() {
            Vec::new()
        } else {
            let grids: Vec<_> = grids().collect();
            let scores =
                by_kind!(batch, |puzzles, own| solver.of().score_batch(puzzles, &grids[own]));
            scores.into_iter().map(Ok).collect()
        };
        (grades, scores)
    }
}

impl Task for Verify<'_> {
    fn results(&self) -> WriteOptions {
        let Options { fields, group_by, append, table, .. } = &self.options;
        if group_by.is_some() {
            let form = OutputFormat::Columns(table.table.unwrap_or(TableStyle::Text));
            return WriteOptions::new(form, Groups::fields(!fields.is_empty()));
        }
        table.write(Fields::new(fields.iter().map(|field| field.column())), *append)
    }

    fn reading(&self, options: ReadOptions) -> ReadOptions {
        let Options { extract, gold, group_by, .. } = &self.options;
        let options = options.with_fields(gold.iter().chain(group_by).cloned());
        match &self.source {
            Source::Field(answers) => {
                options.with_answers(answers.clone()).with_extraction(*extract)
            }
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

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let Options { extract, accept_unsolvable, fields, gold, group_by, table, .. } =
            &self.options;
        let (answers, file) = match &self.source {
            Source::Field(_) => (batch.answers().collect(), String::new()),
            Source::File(file) => {
                (batch.in_turn(|| file.take(batch))??, format!("{}: ", file.name))
            }
        };
        let (grades, scores) = self.grade(batch, &answers);
        let (mut graded, mut groups) = (answers.iter().zip(grades).enumerate(), Groups::default());
        for record in batch.records() {
            let found = match record.grid().map(|_| graded.next()) {
                Ok(None) => break,
                Ok(Some((nth, (answer, grade)))) => Ok((answer, grade, scores.get(nth))),
                Err(malformed) => Err(malformed),
            };
            let score = found.ok().and_then(|(.., score)| score?.as_ref().ok());
            let row = match found {
                Err(malformed) => Err(malformed.to_string()),
                Ok((.., Some(Err(gold)))) => Err(out.notes.malformed_field(&record, gold, "gold")),
                Ok((Err(answer), ..))
                    if !(*accept_unsolvable || (*extract && answer.is_missing())) =>
                {
                    Err(out.notes.malformed_answer(&record, format_args!("{file}{answer}")))
                }
                Ok((answer, grade, _)) => {
                    out.notes.tally.count(grade.map_or(Outcome::Invalid, |()| Outcome::Solved));
                    let all_reasons = answer.as_ref().ok().filter(|_| table.all_reasons);
                    let score = score.map(|score| (score, &fields[..]));
                    Ok(Graded { grade, all_reasons: all_reasons.map(AllDuplicates), score })
                }
            };
            match (group_by, row) {
                (Some(_), row) => {
                    let is_correct = row.is_ok_and(|row| row.grade.is_ok());
                    groups.count(record.field(gold.iter().len()), Accuracy::of(is_correct, score));
                }
                (None, Ok(row)) => out.rows.push(&record, &row)?,
                (None, Err(cause)) => out.rows.push_malformed(&record, &cause)?,
            }
        }
        lock(&self.groups).add(groups);
        Ok(())
    }

    fn last_rows(&self, writer: &mut Writer<'_>) -> Result<()> {
        let groups = lock(&self.groups);
        if self.options.group_by.is_some() { groups.write(writer) } else { Ok(()) }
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
