//! `ninefold verify`

mod grade;
mod groups;

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail, ensure};

use self::grade::Options;
use self::groups::Groups;
use super::answer_file::{AnswerFile, Paired};
use crate::CellCoding;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::output::{advise_on_cells, complain, ignores};
use crate::cli::run::{Outcome, Status, Task};
use crate::io::{
    Answers, Column, Field, Fields, OutputFormat, ReadOptions, Reader, WriteOptions, Writer,
    role_of_column,
};
use crate::jobs::{Choice, Credit, drafts_note};
use crate::run::lock;

/// Say whether each answer solves its puzzle
///
/// With one file, the answers are in the first column of grids after the puzzles. With two files,
/// the first holds the puzzles and the second the answers, in the same order. Any solution counts
/// as correct.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The field that holds the answer, by name or by position from 1. With two files, it is a
    /// field of the second
    #[arg(long, value_name = "NAME|N")]
    answers: Option<Column>,
    /// How an array of answers holds cells, if the puzzles' array differs [default: as --cells]
    #[arg(long, value_name = "CODING", conflicts_with_all = ["extract", "answer_tag"], value_parser = choices::of::<CellCoding>())]
    answer_cells: Option<CellCoding>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { answers: column, answer_cells, options, inputs } = &self;
        let (reading, extraction) = (inputs.layout.read_options(), options.extraction()?);
        let paired = match &inputs.files[..] {
            [] | [_] => {
                let answers = column.clone().map_or(Answers::Detect, Answers::In);
                let reading = reading.with_answers(answers).extracting(extraction);
                let reading = reading.with_answer_cells(*answer_cells);
                return self.grade(context, inputs, &Origin::list(&inputs.files), reading, None);
            }
            [_, answers] => Paired::new(context, inputs, &inputs.files[..1], answers)?,
            _ => bail!("verify takes one file, or two: the puzzles and the answers"),
        };
        let cells = answer_cells.or(inputs.layout.cells.filter(|_| options.is_of_grids()));
        let of_answers = ReadOptions::new().extracting(extraction).with_column(column.clone());
        let file = paired.open(of_answers.with_cells(cells), move |nth, reader| {
            let is_shared = answer_cells.is_none() && cells.is_some();
            advise_on_cells(reader, if is_shared { "--cells" } else { "--answer-cells" }, cells);
            if let Some(columns) = reader.columns().filter(|_| nth == 0) {
                name_rivals(reader.name(), &columns.puzzle, &columns.rivals);
            }
        })?;
        // --cells may be meant for the answers alone, so puzzles in text need no word about it.
        let mut quiet = inputs.clone();
        quiet.layout.cells = None;
        self.grade(context, &quiet, &paired.puzzles, reading, Some(&file))
    }

    /// The answers are in `file`, or else beside the puzzles.
    fn grade(
        &self,
        context: &Context,
        inputs: &Inputs,
        puzzles: &[Origin],
        reading: ReadOptions,
        file: Option<&AnswerFile<'_>>,
    ) -> Result<Status> {
        let Options { gold, group_by, by_difficulty, append, table, .. } = &self.options;
        let (credit, groups) = (self.options.credit(), Mutex::new(Groups::default()));
        let drafts = AtomicU64::new(0);
        let results = if group_by.is_some() {
            if table.all_reasons {
                ignores("--all-reasons", "--group-by gives no reasons");
            }
            if credit.contains(&Credit::Grid) {
                ignores("--fields graded", "--group-by gives no grids");
            }
            let form = OutputFormat::Columns(table.form.style());
            WriteOptions::new(form, Groups::fields(Credit::is_among(&credit)))
        } else {
            let field = |&it: &Credit| if it == Credit::Grid { Field::grid } else { Field::number }(it.word());
            table.write(Fields::new(credit.iter().map(field)), *append)
        };
        let admit = &|input: &Reader<'_>| {
            ensure!(
                input.can_hold_answers() || file.is_some(),
                "{}: this layout has no field for an answer; give the answers as a second file, or --from text if each follows its puzzle",
                input.name()
            );
            if let Some(columns) = input.columns()
                && let Some(answer) = &columns.answer
            {
                name_rivals(input.name(), answer, &columns.rivals);
                if let Column::Name(name) = answer
                    && role_of_column(name) == Some("solution")
                    && !self.options.is_of_grids()
                    && self.answers.is_none()
                {
                    let file = input.name();
                    complain(format_args!(
                        "{file}: grading column {answer}, which may be no reply but a known solution; choose with --answers"
                    ));
                }
            }
            Ok(())
        };
        // Scripts may rely on the order of the alphabet.
        let is_watched = context.options.outputs.is_empty() && io::stdout().is_terminal();
        let last_rows = &|writer: &mut Writer<'_>, _: &_| match group_by {
            Some(_) => lock(&groups).write(writer, *by_difficulty || is_watched),
            None => Ok(()),
        };
        let reading = reading.with_fields(gold.iter().chain(group_by).cloned());
        let task = Task::new(context, inputs, results);
        let task = Task { origins: Some(puzzles), reading, admit, last_rows, ..task }
            .with_marks()
            .with_sizes();
        let ending = task.pass(&|batch, out| {
            let (graded, own_drafts) =
                self.options.grade(&context.solver, &credit, file, batch, out)?;
            lock(&groups).add(graded);
            drafts.fetch_add(own_drafts, Relaxed);
            Ok(())
        })?;
        file.filter(|_| ending.is_written).map_or(Ok(()), AnswerFile::ensure_equal_length)?;
        let right = ending.tally[Outcome::Solved];
        drafts_note(drafts.into_inner(), right, "--extract=answer").inspect(|note| complain(note));
        // Rounded down, so that 100% means all.
        let hundredths = (right * 10_000).checked_div(ending.tally.puzzles);
        let share = hundredths
            .filter(|_| ending.is_split_soundly)
            .map(|it| format!("; {}.{:02}% correct", it / 100, it % 100));
        Ok(ending.summarize(context, &share.unwrap_or_default()))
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
