//! `ninefold expand`

use crate::{Grid, Solver};
use anyhow::Result;

use super::transform::{Placing, Transform};
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Status, run};

/// Fill the cells that naked and hidden singles fill
///
/// A puzzle keeps all its solutions. One that has none is written as given, with its reason.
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
        let change = |grids: &[Grid]| fill(&context.solver, grids);
        run(context, &self.inputs, &Transform { results: self.placing.write("expanded"), change })
    }
}
