//! `ninefold minimize`

use anyhow::Result;
use ninefold::Grid;

use super::transform::Transform;
use crate::cli::context::Context;
use crate::cli::options::{Inputs, To};
use crate::cli::run::{Status, run};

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
    pub fn run(self, context: &Context) -> Result<Status> {
        let change = |grids: &[Grid]| context.solver.minimize_batch(grids);
        run(context, &self.inputs, &Transform { to: self.to, change })
    }
}
