//! `ninefold split`

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::io::{Batch, Fields, OutputFormat, WriteOptions};
use crate::{ClassBy, Solver};
use anyhow::{Context as _, Result, ensure};

use super::compared::classes_of;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::Inputs;
use crate::cli::process::MOST_OUTPUTS;
use crate::cli::run::{Output, Status, Tally, Task, run};

/// Deal records out to several files, with each isomorphism class in one
///
/// Give -o once for each fraction. A class goes by a hash, so the fractions hold only on average,
/// and a puzzle lands in the same part whatever else the input has. Records are copied whole and in
/// order. A malformed one goes to the first file.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The share of each file, separated by commas and adding up to 1
    #[arg(long, value_name = "F,F", value_delimiter = ',', required = true)]
    fractions: Vec<f64>,
    /// What the puzzles of a class share
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = choices::of::<ClassBy>())]
    by: ClassBy,
    /// The same seed gives the same parts
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { fractions, by, seed, inputs } = self;
        let split = crate::Split::new(&fractions, seed)
            .context("--fractions must be above 0 and add up to 1, such as 0.9,0.1")?;
        let (paths, parts) = (&context.options.outputs[..], fractions.len());
        ensure!(parts <= MOST_OUTPUTS, "split makes at most {MOST_OUTPUTS} parts");
        ensure!(
            paths.len() == parts,
            "give -o once for each of the {parts} fractions, all after the word `split`"
        );
        let sizes = paths.iter().map(|_| AtomicU64::new(0)).collect();
        run(context, &inputs, &Split { solver: context.solver, split, by, paths, sizes })
    }
}

struct Split<'a> {
    solver: Solver,
    split: crate::Split,
    by: ClassBy,
    paths: &'a [PathBuf],
    sizes: Vec<AtomicU64>,
}

impl Task for Split<'_> {
    fn results(&self) -> WriteOptions {
        WriteOptions::new(OutputFormat::Copied, Fields::default())
    }

    fn further_results(&self) -> &[PathBuf] {
        &self.paths[1..]
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let mut sizes = vec![0; self.sizes.len()];
        for (record, class) in batch.zip(classes_of(&self.solver, self.by, batch, out)) {
            let part = class.map_or(0, |class| self.split.part_of(&class));
            let rows = if part == 0 { &mut *out.rows } else { &mut out.further[part - 1] };
            rows.push(&record, &())?;
            sizes[part] += 1;
        }
        self.sizes.iter().zip(sizes).for_each(|(total, size)| _ = total.fetch_add(size, Relaxed));
        Ok(())
    }

    fn details(&self, _: &Tally) -> String {
        let parts = self.sizes.iter().zip(self.paths);
        parts
            .map(|(size, path)| format!("; {} to {}", size.load(Relaxed), path.display()))
            .collect()
    }
}
