//! What the common options come to.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::{Run, Solver};
use anyhow::Result;

use super::options::Common;
use super::output::say;

pub(super) struct Context {
    pub options: Common,
    pub solver: Solver,
    pub run: Run,
    shows_summary: bool,
}

impl Context {
    pub fn new(options: Common) -> Result<Self> {
        let options = Common { output: options.outputs.first().cloned(), ..options };
        let solver = Solver::new().with_backend(options.backend)?;
        let run = options.jobs.map_or_else(Run::new, |jobs| Run::on_threads(jobs.into()));
        let shows_summary = options.summary || io::stderr().is_terminal();
        Ok(Self { options, solver, run, shows_summary })
    }

    /// For a run that only prepares another, and writes nothing but errors.
    pub fn silenced(&self) -> Self {
        let options = Common { output: None, quiet: true, ..self.options.clone() };
        Self { options, solver: self.solver, run: self.run.clone(), shows_summary: false }
    }

    /// Where results go, if anywhere. `-` is standard output.
    pub fn results_path(&self) -> Option<&Path> {
        let path = self.options.output.as_deref().unwrap_or(Path::new("-"));
        Some(path).filter(|&path| !self.options.quiet || path != Path::new("-"))
    }

    /// Prints a summary if a person is watching, or if one was asked for.
    pub fn summarize(&self, summary: impl FnOnce() -> String) {
        if self.shows_summary {
            say(&summary());
        }
    }
}
