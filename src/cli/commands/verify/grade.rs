//! Grading one batch.

use anyhow::{Result, anyhow};

use super::groups::Groups;
use crate::cli::choices;
use crate::cli::commands::answer_file::{AnswerFile, answers_to};
use crate::cli::commands::judged::AllDuplicates;
use crate::cli::commands::kinds::by_kind;
use crate::cli::options::{TableOptions, first_mentions};
use crate::cli::run::{Outcome, Output};
use crate::io::{Answer, Batch, Column, Extraction, Judgement, Malformed, Row, Value};
use crate::jobs::{Accuracy, Credit, Givens, Graded, Grading, Kind, Rule};
use crate::sized::AnyGrid;
use crate::{Mistake, Solver};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Treat each answer as free text, such as a model's reply, and grade a grid in it. For a
    /// reward, give --extract=answer. With no rule it means `last`
    #[arg(long, value_name = "RULE", num_args = 0..=1, require_equals = true, default_missing_value = "last", value_parser = choices::of::<Rule>())]
    extract: Option<Rule>,
    /// Look for the answer in tags of this name, instead of `answer`. It implies --extract=answer
    #[arg(long, value_name = "NAME")]
    answer_tag: Option<String>,
    /// Count an answer that is not a full grid as right if the puzzle has no solution
    #[arg(long)]
    accept_unsolvable: bool,
    /// Add these fields, separated by commas. With no names, add those of partial credit
    #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 0..=1, default_missing_value = "all", value_parser = choices::credit())]
    fields: Vec<std::option::Option<Credit>>,
    /// Give partial credit against this field of the puzzles' file [default: the puzzle's one
    /// solution]
    #[arg(long, value_name = "NAME|N")]
    pub gold: Option<Column>,
    /// Write only the accuracy for each value of this field of the puzzles' file
    #[arg(long, value_name = "NAME|N", conflicts_with_all = ["append", "shard"])]
    pub group_by: Option<Column>,
    /// Put groups such as easy, medium and hard in order of difficulty, as a terminal gets them anyway
    #[arg(long, requires = "group_by")]
    pub by_difficulty: bool,
    /// Write each record of the puzzles' file unchanged, with its grade as further fields
    #[arg(long, conflicts_with_all = ["table", "json"])]
    pub append: bool,
    #[command(flatten)]
    pub table: TableOptions,
}

/// One answer's row.
struct GradedRow<'a> {
    graded: Graded,
    grid: Option<AnyGrid<'a>>,
    credit: &'a [Credit],
    all_reasons: Option<AllDuplicates<'a>>,
}

impl Row for GradedRow<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        let value = match self.credit[field] {
            Credit::Grid => self.grid.map(Value::from),
            credit => self.graded.credit(credit).map(|count| Value::Number(count.into())),
        };
        value.unwrap_or(Value::Missing)
    }

    fn judgement(&self) -> Judgement<'_> {
        match (&self.graded.mistake, &self.all_reasons) {
            (None, _) => Judgement::passed("solved"),
            (Some(mistake @ Mistake::Repeats { .. }), Some(all)) => {
                Judgement::failed("invalid", mistake.code(), all)
            }
            (Some(mistake), _) => Judgement::failed("invalid", mistake.code(), mistake),
        }
    }
}

impl Options {
    pub fn extraction(&self) -> Result<Option<Extraction>> {
        let extraction = Rule::extraction(self.extract, self.answer_tag.as_deref());
        extraction.map_err(|cause| anyhow!("--answer-tag: {cause}"))
    }

    /// Whether the answers are grids, and not free text.
    pub fn is_of_grids(&self) -> bool {
        self.extract.is_none() && self.answer_tag.is_none()
    }

    /// The fields that are asked for.
    pub fn credit(&self) -> Vec<Credit> {
        let implied = (self.gold.is_some() && self.fields.is_empty()).then_some(&None);
        let each = |name: &Option<Credit>| name.map_or(Credit::PARTIAL.into(), |it| vec![it]);
        first_mentions(self.fields.iter().chain(implied).flat_map(each))
    }

    /// For a stretch of puzzles, and the `answers` and any `golds` from its start on.
    fn grade_kind<K: Kind>(
        &self,
        solver: &Solver,
        has_credit: bool,
        puzzles: &[K],
        answers: &[Result<Answer, Malformed>],
        golds: Option<&[Result<Answer, Malformed>]>,
    ) -> Vec<Graded> {
        // Where a file of answers ends early, the further results are never looked at.
        let grids = |all: &[Result<Answer, Malformed>]| {
            let grid = |nth: usize| all.get(nth)?.as_ref().ok().map(Answer::grid);
            Vec::from_iter(
                puzzles.iter().enumerate().map(|(nth, it)| it.to_grid().or_empty(grid(nth))),
            )
        };
        let strict = |(nth, puzzle): (usize, &K)| {
            Some(puzzle.to_grid().or_empty(Some(answers.get(nth)?.as_ref().ok()?.strict()?)))
        };
        let strict = (self.extract == Some(Rule::Last))
            .then(|| Vec::from_iter(puzzles.iter().enumerate().map(strict)));
        Grading {
            answers: &grids(answers),
            is_missing: &|nth| answers.get(nth).is_none_or(Result::is_err),
            accept_unsolvable: self.accept_unsolvable,
            has_credit,
            gold: golds.map(grids).as_deref(),
            strict: strict.as_deref(),
        }
        .grade(solver, puzzles)
    }

    /// Writes a row for each record or, with `--group-by`, gives the batch's groups instead. It
    /// also says how many of the right answers are drafts.
    pub fn grade(
        &self,
        solver: &Solver,
        credit: &[Credit],
        file: Option<&AnswerFile<'_>>,
        batch: &Batch<'_>,
        out: &mut Output<'_, '_>,
    ) -> Result<(Groups, u64)> {
        let Self { accept_unsolvable, gold, group_by, table, .. } = self;
        let extracts = !self.is_of_grids();
        let answers = answers_to(batch, file)?;
        let file = file.map(|file| format!("{}: ", file.name)).unwrap_or_default();
        let sound = batch.records().filter(|record| record.grid().is_ok());
        let golds: Option<Vec<_>> =
            gold.as_ref().map(|_| sound.map(|it| it.answer_in(0)).collect());
        let graded = by_kind!(batch, |puzzles, own| {
            let (answers, golds) =
                (answers.get(own.start..).unwrap_or_default(), golds.as_ref().map(|all| &all[own]));
            self.grade_kind(solver, Credit::is_among(credit), puzzles, answers, golds)
        });

        let (mut graded, mut groups) = (answers.iter().zip(graded).enumerate(), Groups::default());
        let mut drafts = 0;
        for record in batch.records() {
            let mut score = None;
            let row = match record.grid().map(|_| graded.next()) {
                Ok(None) => break,
                Err(malformed) => Err(malformed.to_string()),
                Ok(Some((nth, (answer, graded)))) => {
                    let bad_gold = golds.as_ref().and_then(|golds| golds[nth].as_ref().err());
                    score = graded.score.filter(|_| bad_gold.is_none());
                    match (bad_gold, answer) {
                        (Some(gold), _) => Err(out.notes.malformed_field(&record, gold, "gold")),
                        (_, Err(it)) if !(*accept_unsolvable || (extracts && it.is_missing())) => {
                            let cause = format!("{file}{it}");
                            Err(out.notes.malformed_field(&record, cause, "answer"))
                        }
                        _ => {
                            out.notes.tally.count(
                                graded.mistake.map_or(Outcome::Solved, |_| Outcome::Invalid),
                            );
                            drafts += u64::from(graded.is_draft);
                            let grid = answer.as_ref().ok().map(Answer::grid);
                            let all_reasons = grid.filter(|_| table.all_reasons);
                            Ok(GradedRow {
                                graded,
                                grid,
                                credit,
                                all_reasons: all_reasons.map(AllDuplicates),
                            })
                        }
                    }
                }
            };
            match (group_by, row) {
                (Some(_), row) => {
                    let is_correct = row.is_ok_and(|row| row.graded.mistake.is_none());
                    groups.count(record.field(gold.iter().len()), Accuracy::of(is_correct, score));
                }
                (None, Ok(row)) => out.rows.push(&record, &row)?,
                (None, Err(cause)) => out.rows.push_malformed(&record, &cause)?,
            }
        }
        Ok((groups, drafts))
    }
}
