//! `ninefold minimize`

use anyhow::Result;

use crate::cli::grid_results::Transform;
use crate::cli::options::{Inputs, To};
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::Status;

/// Remove clues until none can go without allowing a second solution
///
/// A puzzle that does not have exactly one solution is written as given, with its reason.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    to: To,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let solver = session.solver;
        run(
            session,
            &self.inputs,
            Transform::new(self.to, move |grids| solver.minimize_batch(grids)),
        )
    }
}
