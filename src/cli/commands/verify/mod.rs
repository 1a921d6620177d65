//! `ninefold verify`

mod answer_file;
mod credit;
mod groups;
mod task;

use crate::io::{AnswerList, Answers, Column, ReadOptions};
use anyhow::{Result, bail, ensure};

use self::answer_file::AnswerFile;
use self::task::{Options, Source, Verify, name_rivals};
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::run::{Status, run, run_over};

/// Grade answers by the rules and the givens
///
/// With one file, the answers are the first column of grids after the puzzles. With two, PUZZLES
/// and ANSWERS, they are paired in order. Any solution counts as correct.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The answer's field, by name or from 1; with two files, in the second
    #[arg(long, value_name = "NAME|N")]
    answers: Option<Column>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { answers: column, options, inputs } = self;
        let reading =
            ReadOptions::new().with_extraction(options.extract).with_marks(true).of_answers();
        let verify = |source| Verify::new(context.solver, options, source);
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
            let mut reader = puzzles[0].reopen(&inputs.read_options().with_marks(true))?;
            while reader.next_batch()?.is_some() {}
            Ok(reader.records_read())
        };
        let answers = answers.open(&reading.with_column(column))?;
        if let Some(columns) = answers.columns() {
            name_rivals(answers.name(), &columns.puzzle, &columns.rivals);
        }
        let must_end = inputs.shard.is_none_or(|shard| shard.is_last());
        let (name, list) = (answers.name().into(), AnswerList::new(answers, count_puzzles));
        let source = Source::File(AnswerFile::new(name, list, must_end).into());
        Ok(run_over(&puzzles, context, &inputs, &verify(source))?.status)
    }
}
