//! `ninefold canon`

use anyhow::Result;

use crate::Grid;
use crate::cli::grid_results::Transform;
use crate::cli::options::{Inputs, To};
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::Status;

/// Write each puzzle's smallest isomorph (minlex, blanks lowest)
///
/// Two grids are the same puzzle in disguise exactly if these forms are equal. A grid that repeats
/// a digit is written as given, with its reason.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    to: To,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        run(
            session,
            &self.inputs,
            Transform::new(self.to, |grids| grids.iter().map(Grid::canonical).collect()),
        )
    }
}
