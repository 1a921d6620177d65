//! What the common options come to.

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::thread;

use anyhow::Result;

use super::options::Common;
use crate::pipeline::Workers;
use crate::{Backend, Solver};

pub(super) struct Session {
    pub options: Common,
    pub backend: Backend,
    pub solver: Solver,
    /// Lives as long as the process, which does not wait for its threads when it ends early.
    pub workers: &'static Workers,
    shows_summary: bool,
}

impl Session {
    pub fn new(options: Common) -> Result<Self> {
        let solver = Solver::new().with_backend(options.backend)?;
        let all_cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let workers =
            Box::leak(Box::new(Workers::new(options.jobs.map_or_else(all_cores, usize::from))));
        let shows_summary = options.summary || io::stderr().is_terminal();
        Ok(Self { backend: options.backend, options, solver, workers, shows_summary })
    }

    /// For a run that only prepares another, and writes nothing but errors.
    pub fn silenced(&self) -> Self {
        let options = Common { output: None, quiet: true, ..self.options.clone() };
        Self { options, shows_summary: false, ..*self }
    }

    /// Prints a summary if a person is watching, or if one was asked for.
    pub fn summarize(&self, summary: impl FnOnce() -> String) {
        if self.shows_summary {
            // The results are complete, whether or not this can be written.
            let _ = writeln!(io::stderr(), "{}", summary());
        }
    }
}
