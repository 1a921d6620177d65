//! `ninefold leaks`

use std::path::PathBuf;

use crate::io::{
    Batch, Column, Field, Fields, Judgement, OutputFormat, ReadOptions, Reader, Row, TableStyle,
    Value, WriteOptions,
};
use crate::jobs::{Leaks, Matches};
use crate::{ClassBy, Solver};
use anyhow::{Result, ensure};

use super::compared::{Against, classes_of};
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::run::{Outcome, Output, Status, Tally, Task, run_over};

/// List the test records that have an isomorph in a training set
///
/// Each row gives the first matching record and how many there are. The test set's classes are
/// held in memory, at about 120 bytes each, and the training set streams.
///
/// The exit status is 0 if nothing leaks, and 1 if something does.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The training set, in the --column of that name if it has one; may be repeated
    #[arg(long, value_name = "FILE", required = true)]
    against: Vec<PathBuf>,
    /// The puzzle's field in the --against files, by name or from 1
    #[arg(long, value_name = "NAME|N")]
    against_column: Option<Column>,
    /// What a match shares
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = choices::of::<ClassBy>())]
    by: ClassBy,
    /// The table's form
    #[arg(long, value_name = "FORM", default_value = "text", value_parser = choices::table_style())]
    table: TableStyle,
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
        let (solver, against) = (context.solver, &Against::new(against_column, &inputs));

        let mut leaks = Leaks::default();
        for origin in &tests {
            let work = |batch: &Batch<'_>| anyhow::Ok(solver.classes(batch.grids(), by));
            origin.open(&inputs.read_options())?.read_with(&context.run, work, |found| {
                Ok(found.iter().flatten().try_for_each(|class| leaks.add_test(class))?)
            })?;
        }
        let classes = &Classes { solver, by, leaks };
        let search = Search { classes, against };
        let searched = run_over(&training, &context.silenced(), &Inputs::default(), &search)?;
        if !searched.is_written {
            return Ok(Status::Failed);
        }
        let files = training.iter().map(Origin::name).collect();
        let listed = run_over(&tests, context, &inputs, &List { classes, against, files, table })?;
        // A training puzzle that breaks the rules has been named, and is no leak.
        Ok(if searched.status == Status::Failed { Status::Failed } else { listed.status })
    }
}

/// Those of the test set.
struct Classes {
    solver: Solver,
    by: ClassBy,
    /// A training puzzle is known by its index in the set, its file, its number and its line.
    leaks: Leaks<(u64, usize, u64, u64)>,
}

/// Reads the training set.
struct Search<'a> {
    classes: &'a Classes,
    against: &'a Against,
}

impl Task for Search<'_> {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Plain, Fields::default())
    }

    fn reading(&self, options: ReadOptions) -> ReadOptions {
        self.against.reading(options)
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        self.against.note(input);
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let (Classes { solver, by, leaks }, file) = (self.classes, self.against.count() - 1);
        for (record, class) in batch.zip(classes_of(solver, *by, batch, out)) {
            if let Ok(class) = class {
                leaks.add_training(&class, (record.index(), file, record.number(), record.line()));
            }
        }
        Ok(())
    }
}

/// Reads the test set again.
struct List<'a> {
    classes: &'a Classes,
    against: &'a Against,
    files: Vec<String>,
    table: TableStyle,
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

impl Task for List<'_> {
    fn results(&self) -> WriteOptions {
        let longest = self.files.iter().map(String::len).fold("match_file".len(), usize::max);
        let [number, line, count] = ["match", "match_line", "matches"].map(Field::number);
        let file = Field::text("match_file").with_width(longest + 2);
        WriteOptions::new(
            OutputFormat::Table(self.table),
            Fields::new([number.with_width(10), file, line, count]),
        )
    }

    fn admit(&self, input: &Reader<'_>) -> Result<()> {
        self.against.announce(input);
        Ok(())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let Classes { solver, by, leaks } = self.classes;
        for (record, class) in batch.zip(classes_of(solver, *by, batch, out)) {
            let found = class.ok().and_then(|class| leaks.matches(&class));
            if let Some(Matches { count, first: (_, file, number, line) }) = found {
                let [number, line, count] = [number, line, count].map(Value::Number);
                out.notes.tally.count(Outcome::Leaked);
                out.rows
                    .push(&record, &Leak([number, Value::Text(&self.files[file]), line, count]))?;
            }
        }
        Ok(())
    }

    fn status(&self, tally: &Tally) -> Status {
        tally.status().max(if tally[Outcome::Leaked] > 0 {
            Status::Rejected
        } else {
            Status::Passed
        })
    }

    fn details(&self, tally: &Tally) -> String {
        (if tally[Outcome::Leaked] == 0 { "; nothing leaks" } else { "" }).into()
    }
}
