//! What the common options come to.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::options::Common;
use super::output::{Destination, Progress, ignores, say};
use crate::io::{WriteOptions, Writer};
use crate::{Run, Solver};

#[derive(Clone)]
pub(super) struct Context {
    pub options: Common,
    /// Its name, for messages.
    pub command: String,
    pub solver: Solver,
    pub run: Run,
    /// Gives the whole program, with every command described.
    pub program: fn() -> clap::Command,
}

/// Threads that share a core only take turns, and each costs its stack and its buffers.
fn useful(threads: usize) -> usize {
    const MOST_PER_CORE: usize = 16;
    if threads <= MOST_PER_CORE {
        threads
    } else {
        threads.min(MOST_PER_CORE * Run::new().threads())
    }
}

impl Context {
    pub fn new(options: Common, command: String, program: fn() -> clap::Command) -> Result<Self> {
        let solver = Solver::new().with_backend(options.backend)?;
        let run = options.jobs.map_or_else(Run::new, |jobs| Run::on_threads(useful(jobs.into())));
        Ok(Self { options, command, solver, run, program })
    }

    /// Where results go, if anywhere. `-` is standard output.
    pub fn results_path(&self) -> Option<&Path> {
        self.unless_quiet(self.options.outputs.first().map_or(Path::new("-"), |path| path))
    }

    /// For a command whose results cannot stand in for the puzzles that they are about.
    pub fn spare<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        spare("-o", self.options.outputs.first(), inputs)
    }

    pub fn unless_quiet<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        Some(path).filter(|&path| !self.options.quiet || path != Path::new("-"))
    }

    /// Applies `--to-cells` to the results.
    pub fn with_cells(&self, results: WriteOptions) -> WriteOptions {
        let has_grids = results.has_grids();
        if self.options.to_cells.is_some() && !has_grids {
            ignores("--to-cells", "the results have no grids");
        }
        results.with_cells(self.options.to_cells.filter(|_| has_grids))
    }

    /// Prints a summary if a person is watching, or if one was asked for.
    pub fn summarize(&self, summary: impl FnOnce() -> String) {
        if self.options.summary || io::stderr().is_terminal() {
            say(&summary());
        }
    }

    /// For results that answer no record. `make` writes them in so many steps, and sums them up.
    pub fn produce(
        &self,
        results: WriteOptions,
        steps: u64,
        make: impl FnOnce(&mut Writer<'_>, &Progress) -> Result<String>,
    ) -> Result<()> {
        let (results, progress) = (self.with_cells(results), Progress::new());
        let mut destination = Destination::create(self.results_path(), results, Some(&progress))?;
        progress.restart(Some(steps));
        let summary = make(&mut destination.writer, &progress)?;
        destination.commit()?;
        progress.end();
        self.summarize(|| format!("{summary} in {:.2} s", progress.seconds()));
        Ok(())
    }
}

/// Fails if the `output` of an `option` is one of the `inputs`.
pub(super) fn spare<'a>(
    option: &str,
    output: Option<&PathBuf>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Some(output) = output.filter(|path| path.is_file()) else { return Ok(()) };
    let is_output = |input: &PathBuf| {
        input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
    };
    ensure!(!inputs.into_iter().any(is_output), "{option} would replace an input");
    Ok(())
}
