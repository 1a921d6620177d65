//! `ninefold hint`

use anyhow::{Result, bail, ensure};

use super::answer_file::{AnswerFile, Paired, answers_to};
use crate::Grid;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::output::complain;
use crate::cli::run::{Outcome, Status, Task};
use crate::io::{
    Answer, Answers, Column, Columns, Field, Fields, Malformed, OutputFormat, ReadOptions, Reader,
    Value, WriteOptions, role_of_column,
};
use crate::jobs::{self, Hint, Ladder, ToJson};

/// Name a player's wrong cells, or else the easiest next step
///
/// Give the puzzle and then the player's board, each typed or as a file, or one file that has both in two
/// columns. The board may leave out the givens. If the easiest step only rules out candidates, the further
/// steps to the next digit follow it.
///
/// The exit status is 1 if a board has a wrong cell, or a puzzle does not have exactly one solution.
#[derive(clap::Args)]
#[command(
    override_usage = "ninefold hint [OPTIONS] PUZZLE BOARD\n       ninefold hint [OPTIONS] [FILE]"
)]
pub(in crate::cli) struct Args {
    /// The field that holds the board, by name or by position from 1. With two files, it is a field of
    /// the second
    #[arg(long, value_name = "NAME|N", alias = "answers")]
    board: Option<Column>,
    /// The techniques to use
    #[arg(long, value_name = "NAME", default_value = "se", value_parser = choices::of::<Ladder>())]
    ladder: Ladder,
    /// Write one JSON object for each board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { board, ladder, json, inputs } = &self;
        context.spare(&inputs.files)?;
        let (paired, beside) = match &inputs.files[..] {
            [] | [_] => (
                None,
                board
                    .clone()
                    .or_else(|| self.column_beside_solution())
                    .map_or(Answers::Detect, Answers::In),
            ),
            [_, boards] => {
                (Some(Paired::new(context, inputs, &inputs.files[..1], boards)?), Answers::Ignore)
            }
            _ => bail!("hint takes a puzzle and a board, or one file that has both"),
        };
        let of_boards =
            ReadOptions::new().with_column(board.clone()).with_cells(inputs.layout.cells);
        let file = paired.as_ref().map(|it| it.open(of_boards, |_, _| ())).transpose()?;
        let results = WriteOptions::new(OutputFormat::Plain, Fields::new([Field::text("hint")]));
        let task = Task {
            origins: paired.as_ref().map(|it| &it.puzzles[..]),
            reading: inputs.layout.read_options().with_answers(beside),
            json: Some(*json),
            admit: &|input| if file.is_some() { Ok(()) } else { self.ensure_boards(input) },
            ..Task::new(context, inputs, results)
        };
        let ending = task.pass(&|batch, out| {
            let answers = answers_to(batch, file.as_ref())?;
            let grid = |it: &Result<Answer, Malformed>| it.as_ref().ok()?.grid().nine().copied();
            // Nothing is worked out for a board that is malformed.
            let pairs = batch
                .grids()
                .iter()
                .zip(&answers)
                .filter_map(|(&puzzle, it)| Some((puzzle, grid(it)?)));
            let (puzzles, boards): (Vec<Grid>, Vec<Grid>) = pairs.unzip();
            let hints = jobs::hint(out.run, &context.solver, &puzzles, &boards, *ladder)?;
            let (mut hints, mut answers) = (hints.iter(), answers.iter());
            for record in batch.records() {
                let hint = match record.grid().map(|_| answers.next()) {
                    Ok(None) => break,
                    Ok(Some(Ok(_))) => Ok(hints.next().expect("each board has a hint")),
                    Ok(Some(Err(cause))) => Err(out.notes.malformed_field(&record, cause, "board")),
                    Err(cause) => Err(cause.to_string()),
                };
                hint.iter().for_each(|hint| out.notes.tally.count(outcome(hint)));
                let text = match hint {
                    _ if *json => Hint::to_json(hint, Some((&record, out.file))),
                    Ok(hint) => format!(
                        "Puzzle {}: {}",
                        record.number(),
                        hint.to_string().replace('\n', "\n  ")
                    ),
                    Err(cause) => format!("Puzzle {}: malformed: {cause}", record.number()),
                };
                out.rows.push(&record, &[Value::Text(&text)])?;
            }
            Ok(())
        })?;
        file.as_ref()
            .filter(|_| ending.is_written)
            .map_or(Ok(()), AnswerFile::ensure_equal_length)?;
        Ok(ending.summarize(context, ""))
    }

    /// The other column of grids, in a file whose answers would be read from its known solutions.
    fn column_beside_solution(&self) -> Option<Column> {
        let first =
            Origin::list(&self.inputs.files).into_iter().next().filter(Origin::can_reopen)?;
        let reader =
            first.reopen(&self.inputs.layout.read_options().with_answers(Answers::Detect)).ok()?;
        let Columns { puzzle, answer, of_grids, .. } = reader.columns()?;
        let mut others = of_grids.iter().filter(|&it| it != puzzle && !is_solution(it));
        others
            .next()
            .filter(|_| answer.as_ref().is_some_and(is_solution) && others.next().is_none())
            .cloned()
    }

    /// Says which column holds the boards, if another could have been meant.
    fn ensure_boards(&self, input: &Reader<'_>) -> Result<()> {
        let (file, columns) = (input.name(), input.columns());
        let found = columns.and_then(|it| it.answer.as_ref());
        ensure!(
            found.is_some() || (input.can_hold_answers() && columns.is_none()),
            "{file}: there is no board; give it after the puzzle, or name its column with --board"
        );
        if let (Some(Columns { puzzle, of_grids, .. }), Some(found), None) =
            (columns, found, &self.board)
            && (is_solution(found)
                || of_grids.iter().any(|it| it != puzzle && it != found && !is_solution(it)))
        {
            complain(format_args!(
                "{file}: taking the boards from column {found}; choose with --board"
            ));
        }
        Ok(())
    }
}

fn is_solution(column: &Column) -> bool {
    matches!(column, Column::Name(name) if role_of_column(name) == Some("solution"))
}

fn outcome(hint: &Hint) -> Outcome {
    match hint {
        Hint::Invalid(_) | Hint::Wrong(_) => Outcome::Invalid,
        Hint::Steps(_) => Outcome::Valid,
        Hint::Solved { .. } => Outcome::Solved,
    }
}
