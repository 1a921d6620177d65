//! `ninefold leaks`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::against::Against;
use crate::ClassBy;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::{Inputs, TableForm};
use crate::cli::run::{Outcome, Status, Task, class_keys};
use crate::io::{Batch, Column, Field, Fields, Judgement, OutputFormat, Row, Value, WriteOptions};
use crate::jobs::{Leaks, Matches};

/// List the test puzzles that are also in a training set, even in disguise
///
/// Each row gives the first training record that is an isomorph of the test puzzle, and how many
/// there are. The test set is held in memory, at about 120 bytes a puzzle. The training set can be
/// of any size.
///
/// The exit status is 0 if nothing leaks, and 1 if something does.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A file of the training set; repeat the option for more. If --column gives a name that FILE
    /// has, it is read from that column
    #[arg(long, value_name = "FILE", required = true)]
    against: Vec<PathBuf>,
    /// The field that holds the puzzle in the --against files, by name or by position from 1
    #[arg(long, value_name = "NAME|N")]
    against_column: Option<Column>,
    /// What two puzzles must share to match
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = choices::of::<ClassBy>())]
    by: ClassBy,
    #[command(flatten)]
    table: TableForm,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { against, against_column, by, table, inputs } = self;
        ensure!(inputs.shard.is_none(), "leaks reads its inputs twice, so it cannot take --shard");
        let (tests, training) = (Origin::list(&inputs.files), Origin::list(&against));
        Origin::ensure_distinct_pipes(tests.iter().chain(&training))?;
        let tests = tests.into_iter().map(Origin::spooled).collect::<Result<Vec<_>>>()?;
        let files: Vec<_> = training.iter().map(Origin::name).collect();
        let results = WriteOptions::new(OutputFormat::Table(table.style()), fields(&files));
        let task = Task { origins: Some(&tests), ..Task::new(context, &inputs, results) };
        let task = task.with_classes();

        let (solver, mut leaks) = (&context.solver, Leaks::default());
        for origin in &tests {
            let work = |batch: &Batch<'_>| anyhow::Ok(class_keys(solver, batch, by));
            task.open(origin, &task.reading)?.read_with(&context.run, work, |found| {
                Ok(found
                    .iter()
                    .filter(|it| it.1.is_none())
                    .try_for_each(|(class, _)| leaks.add_test(class))?)
            })?;
        }
        let (against, searched) =
            Against::read(&task, &training, against_column, &|_| (), &|batch, out| {
                for (record, class) in out.classify(solver, batch, by) {
                    let place = (record.index(), out.nth_file, record.number(), record.line());
                    class.iter().for_each(|class| leaks.add_training(class, place));
                }
                Ok(())
            })?;
        if !searched.is_written {
            return Ok(Status::Failed);
        }
        let listed =
            Task { admit: &|input| against.announce(input), ..task }.pass(&|batch, out| {
                for (record, class) in out.classify(solver, batch, by) {
                    let found = class.and_then(|class| leaks.matches(&class));
                    let Some(Matches { count, first: (_, file, number, line) }) = found else {
                        continue;
                    };
                    let [number, line, count] = [number, line, count].map(Value::Number);
                    out.notes.tally.count(Outcome::Leaked);
                    out.rows
                        .push(&record, &Leak([number, Value::Text(&files[file]), line, count]))?;
                }
                Ok(())
            })?;
        let has_leaks = listed.tally[Outcome::Leaked] > 0;
        let status = listed.summarize(context, if has_leaks { "" } else { "; nothing leaks" });
        // A training puzzle that breaks the rules has been named, and is no leak.
        Ok(if searched.status == Status::Failed {
            Status::Failed
        } else {
            status.rejected_if(has_leaks)
        })
    }
}

fn fields(files: &[String]) -> Fields {
    let longest = files.iter().map(String::len).fold("match_file".len(), usize::max);
    let [number, line, count] = ["match", "match_line", "matches"].map(Field::number);
    Fields::new([
        number.with_width(10),
        Field::text("match_file").with_width(longest + 2),
        line,
        count,
    ])
}

struct Leak<'a>([Value<'a>; 4]);

impl Row for Leak<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        self.0.value(field)
    }

    fn judgement(&self) -> Judgement<'_> {
        Judgement::passed("leaked")
    }
}
