//! `ninefold bench`

mod measure;
mod report;

use std::path::PathBuf;

use super::kinds::puzzle_of;
use crate::Candidates;
use crate::io::{Column, Layout, ReadOptions};
use anyhow::{Result, anyhow, ensure};

use self::measure::Method;
use self::report::Report;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::parse_limit;
use crate::cli::output::{Destination, complain_of};
use crate::cli::run::Status;

const WORKLOAD: [(&str, &str); 3] = [
    ("easy", include_str!("../../../../datasets/easy.txt")),
    ("typical", include_str!("../../../../datasets/typical.txt")),
    ("hard", include_str!("../../../../datasets/hard.txt")),
];

/// Time the engine on each corpus, in memory
///
/// Each puzzle is replaced by a random isomorph, the engine is warmed up, and the answers are
/// verified outside the timed part. The status is 1 if a checksum differs from the baseline's.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Corpora, each held in memory [default: a built-in workload]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count each puzzle's solutions up to N; 2 proves uniqueness
    #[arg(long, value_name = "N", default_value = "2", value_parser = parse_limit)]
    limit: u64,
    /// Chooses the isomorphs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Timed runs for each corpus
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Write the results as JSON, which --baseline reads
    #[arg(long)]
    json: bool,
    /// Compare with the results in FILE, from an earlier --json
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The input's layout [default: told from the content]
    #[arg(long, value_name = "LAYOUT", value_parser = choices::layout())]
    from: Option<Layout>,
    /// The puzzle's field, by name or from 1 [default: the one so named, or the first grid]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let baseline =
            self.baseline.as_deref().map(|path| Report::load(path, self.limit)).transpose()?;
        let mut destination = Destination::for_text(context.results_path())?;
        let method = Method { context, limit: self.limit, seed: self.seed, runs: self.runs };
        let mut report = Report::new(&method);
        let mut is_complete = true;
        for (name, origin) in self.corpora() {
            match self.load(&origin) {
                Ok((marks, true)) => report.corpora.push(method.measure(name, &marks)?),
                Ok((marks, false)) => {
                    let grids: Vec<_> = marks.iter().map(Candidates::givens).collect();
                    report.corpora.push(method.measure(name, &grids)?);
                }
                Err(error) => {
                    complain_of(&error);
                    is_complete = false;
                }
            }
        }
        let status = baseline.map_or(Status::Passed, |baseline| report.compare(&baseline));
        destination.writer.write_bytes(&if self.json {
            report.to_json()?
        } else {
            report.to_text()
        })?;
        if !is_complete {
            return Ok(Status::Failed);
        }
        destination.commit()?;
        Ok(status)
    }

    fn corpora(&self) -> Vec<(String, Origin)> {
        if self.files.is_empty() {
            return WORKLOAD
                .map(|(name, text)| (name.into(), Origin::Arguments(text.into())))
                .into();
        }
        Origin::list(&self.files).into_iter().map(|origin| (origin.name(), origin)).collect()
    }

    /// The puzzles as pencil marks, and whether any was written so.
    fn load(&self, origin: &Origin) -> Result<(Vec<Candidates>, bool)> {
        let options = ReadOptions::new().with_layout(self.from).with_column(self.column.clone());
        let (mut reader, name) = (origin.open(&options.with_marks(true))?, origin.name());
        let (mut puzzles, mut has_marks) = (Vec::new(), false);
        while let Some(batch) = reader.next_batch()? {
            // Figures for part of a corpus would pass for figures of all of it.
            let sound = batch.records().try_for_each(|record| record.grid().map(drop));
            sound.map_err(|cause| {
                anyhow!("{name}: {cause}; `ninefold filter` drops such records")
            })?;
            has_marks |= batch.marks().iter().any(Option::is_some);
            puzzles.extend(batch.records().filter_map(|record| puzzle_of::<Candidates>(&record)));
        }
        ensure!(!puzzles.is_empty(), "{name}: there is no puzzle to time");
        Ok((puzzles, has_marks))
    }
}
