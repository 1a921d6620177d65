//! `ninefold canon`

use crate::Grid;
use anyhow::Result;

use super::transform::{Placing, Transform};
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::run::{Status, run};

/// Write each puzzle's smallest isomorph (minlex, blanks lowest)
///
/// Two grids are the same puzzle in disguise exactly if these forms are equal. A grid that repeats
/// a digit is written as given, with its reason.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    placing: Placing,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let change = |grids: &[Grid]| grids.iter().map(Grid::canonical).collect();
        run(context, &self.inputs, &Transform { results: self.placing.write("canonical"), change })
    }
}
