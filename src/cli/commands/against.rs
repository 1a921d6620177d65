//! The files of `--against`, which `audit`, `dedup` and `leaks` compare their inputs with.

use std::cell::RefCell;
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::cli::output::complain;
use crate::cli::run::{Ending, Process, Task};
use crate::io::{Column, ReadOptions, Reader};

#[derive(clap::Args)]
pub(super) struct AgainstOptions {
    /// Also look for each puzzle in FILE, such as a training set; repeat the option for more. If --column
    /// gives a name that FILE has, it is read from that column
    #[arg(long, value_name = "FILE")]
    pub against: Vec<PathBuf>,
    /// The field that holds the puzzle in the --against files, by name or by position from 1
    #[arg(long, value_name = "NAME|N", requires = "against")]
    pub against_column: Option<Column>,
}

impl AgainstOptions {
    /// Fails if one of the files is a pipe that is also among the `inputs`.
    pub fn list(&self, inputs: &Inputs) -> Result<Vec<Origin>> {
        if self.against.is_empty() {
            return Ok(Vec::new());
        }
        let others = Origin::list(&self.against);
        Origin::ensure_distinct_pipes(others.iter().chain(&Origin::list(&inputs.files)))?;
        Ok(others)
    }
}

/// Each file's description, and whether it had a choice of columns.
pub(super) struct Against(Vec<(String, bool)>);

fn describe(input: &Reader<'_>) -> (String, bool) {
    match input.columns().filter(|columns| columns.width > 1) {
        Some(columns) => (format!("column {} of {}", columns.puzzle, input.name()), true),
        None => (format!("the grids of {}", input.name()), false),
    }
}

impl Against {
    /// Reads the `files` in their own `column`, or else in the one that the `main` task names. `begin` sees
    /// each before its records.
    pub fn read(
        main: &Task<'_>,
        files: &[Origin],
        column: Option<Column>,
        begin: &dyn Fn(&Reader<'_>),
        process: Process<'_>,
    ) -> Result<(Self, Ending)> {
        let reading = match (column, main.inputs.layout.column.clone()) {
            (None, name @ Some(Column::Name(_))) => ReadOptions::new().with_column_if_present(name),
            (own, _) => ReadOptions::new().with_column(own),
        };
        let reading =
            reading.with_cells(main.inputs.layout.cells).with_sizing(main.reading.sizing());
        let (read, inputs) = (RefCell::new(Vec::new()), Inputs::default());
        let admit = &|input: &Reader<'_>| {
            begin(input);
            read.borrow_mut().push(describe(input));
            Ok(())
        };
        let task = Task {
            origins: Some(files),
            reading,
            size_limit: main.size_limit.clone(),
            admit,
            ..Task::silent(main.context, &inputs)
        };
        let ending = task.pass(process)?;
        Ok((Self(read.take()), ending))
    }

    /// Says what a main input is compared with, if there was a choice of columns.
    pub fn announce(&self, input: &Reader<'_>) -> Result<()> {
        let (own, has_choice) = describe(input);
        for (other, _) in self.0.iter().filter(|other| has_choice || other.1) {
            complain(format_args!(
                "comparing {own} with {other}; choose with --column and --against-column"
            ));
        }
        Ok(())
    }
}
