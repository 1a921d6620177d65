//! Grading one batch.

use anyhow::Result;

use super::answer_file::AnswerFile;
use super::groups::Groups;
use crate::cli::choices;
use crate::cli::commands::judged::AllDuplicates;
use crate::cli::commands::kinds::by_kind;
use crate::cli::options::{TableOptions, first_mentions};
use crate::cli::run::{Outcome, Output};
use crate::io::{Batch, Column, Judgement, Row, Value};
use crate::jobs::{Accuracy, Choice, Credit, Graded, Grading};
use crate::{Grid, Mistake, Solver};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Treat each answer as free text, such as a model's reply, and grade the last full grid in it
    #[arg(long)]
    pub extract: bool,
    /// Count an answer that is not a full grid as right if the puzzle has no solution
    #[arg(long)]
    accept_unsolvable: bool,
    /// Add these fields of partial credit, separated by commas. With no names, add all of them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 0..=1, default_missing_value = "all", value_parser = choices::credit())]
    fields: Vec<std::option::Option<Credit>>,
    /// Give partial credit against this field of the puzzles' file [default: the puzzle's one
    /// solution]
    #[arg(long, value_name = "NAME|N")]
    pub gold: Option<Column>,
    /// Write only the accuracy for each value of this field of the puzzles' file
    #[arg(long, value_name = "NAME|N", conflicts_with_all = ["append", "shard"])]
    pub group_by: Option<Column>,
    /// Write each record of the puzzles' file unchanged, with its grade as further fields
    #[arg(long, conflicts_with = "table")]
    pub append: bool,
    #[command(flatten)]
    pub table: TableOptions,
}

/// One answer's row.
struct GradedRow<'a> {
    graded: Graded,
    credit: &'a [Credit],
    all_reasons: Option<AllDuplicates<'a>>,
}

impl Row for GradedRow<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        let count = self.graded.credit(self.credit[field]);
        count.map_or(Value::Missing, |count| Value::Number(count.into()))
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
    /// The fields of partial credit that are asked for.
    pub fn credit(&self) -> Vec<Credit> {
        let implied = (self.gold.is_some() && self.fields.is_empty()).then_some(&None);
        let each = |name: &Option<Credit>| name.map_or(Credit::values().collect(), |it| vec![it]);
        first_mentions(self.fields.iter().chain(implied).flat_map(each))
    }

    /// Writes a row for each record or, with `--group-by`, gives the batch's groups instead.
    pub fn grade(
        &self,
        solver: &Solver,
        credit: &[Credit],
        file: Option<&AnswerFile<'_>>,
        batch: &Batch<'_>,
        out: &mut Output<'_, '_>,
    ) -> Result<Groups> {
        let Self { extract, accept_unsolvable, gold, group_by, table, .. } = self;
        let (answers, file) = match file {
            Some(file) => (batch.in_turn(|| file.take(batch))??, format!("{}: ", file.name)),
            None => (batch.answers().collect(), String::new()),
        };
        let sound = batch.records().filter(|record| record.grid().is_ok());
        let golds: Option<Vec<_>> = gold.as_ref().map(|_| sound.map(|it| it.grid_in(0)).collect());
        // Where a file of answers ends early, the further results are never looked at.
        let grids = |all: &[Result<Grid, _>]| -> Vec<_> {
            let grid =
                |nth| all.get(nth).and_then(|it: &Result<_, _>| it.ok()).unwrap_or(Grid::EMPTY);
            (0..batch.grids().len()).map(grid).collect()
        };
        let (answer_grids, gold_grids) = (grids(&answers), golds.as_deref().map(grids));
        let graded = by_kind!(batch, |puzzles, own| Grading {
            answers: &answer_grids[own.clone()],
            is_missing: &|nth| answers.get(own.start + nth).is_none_or(Result::is_err),
            accept_unsolvable: *accept_unsolvable,
            has_credit: !credit.is_empty(),
            gold: gold_grids.as_ref().map(|all| &all[own.clone()]),
        }
        .grade(&solver.of(), puzzles));

        let (mut graded, mut groups) = (answers.iter().zip(graded).enumerate(), Groups::default());
        for record in batch.records() {
            let mut score = None;
            let row = match record.grid().map(|_| graded.next()) {
                Ok(None) => break,
                Err(malformed) => Err(malformed.to_string()),
                Ok(Some((nth, (answer, graded)))) => {
                    let bad_gold = golds.as_ref().and_then(|golds| golds[nth].err());
                    score = graded.score.filter(|_| bad_gold.is_none());
                    match (bad_gold, answer) {
                        (Some(gold), _) => Err(out.notes.malformed_field(&record, gold, "gold")),
                        (_, Err(it)) if !(*accept_unsolvable || (*extract && it.is_missing())) => {
                            let cause = format!("{file}{it}");
                            Err(out.notes.malformed_field(&record, cause, "answer"))
                        }
                        _ => {
                            out.notes.tally.count(
                                graded.mistake.map_or(Outcome::Solved, |_| Outcome::Invalid),
                            );
                            let all_reasons = answer.as_ref().ok().filter(|_| table.all_reasons);
                            Ok(GradedRow {
                                graded,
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
        Ok(groups)
    }
}
