//! `ninefold expand`

use anyhow::Result;

use super::transform::Placing;
use crate::Solver;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::Status;

/// Fill the cells that are plainly forced
///
/// A cell is filled if it has one possible digit, or is the only place for a digit in its row,
/// column or box. So a puzzle keeps all its solutions. One that has none is written as given, with
/// its reason.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Fill every cell on which all solutions agree
    #[arg(long)]
    backbone: bool,
    #[command(flatten)]
    placing: Placing,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let fill = if self.backbone { Solver::backbone_batch } else { Solver::expand_batch };
        self.placing.transform(context, &self.inputs, "expanded", &|it| fill(&context.solver, it))
    }
}
