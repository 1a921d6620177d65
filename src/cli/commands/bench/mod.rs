//! `ninefold bench`

mod measure;
mod puzzle;
mod report;

use std::path::PathBuf;

use crate::io::{Column, Layout, ReadOptions};
use crate::{Candidates, Grid};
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
        let method = Method::new(context, self.limit, self.seed, self.runs);
        let mut report = Report::new(&method);
        let mut is_complete = true;
        for (name, origin) in self.corpora() {
            match self.load(&origin) {
                Ok((_, marks)) if !marks.is_empty() => {
                    report.corpora.push(method.measure(name, &marks)?)
                }
                Ok((puzzles, _)) => report.corpora.push(method.measure(name, &puzzles)?),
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

    /// If any puzzle is pencil marks, all are given as such too.
    fn load(&self, origin: &Origin) -> Result<(Vec<Grid>, Vec<Candidates>)> {
        let options = ReadOptions::new().with_layout(self.from).with_column(self.column.clone());
        let (mut reader, name) = (origin.open(&options.with_marks(true))?, origin.name());
        let (mut puzzles, mut marks) = (Vec::new(), Vec::new());
        while let Some(batch) = reader.next_batch()? {
            // Figures for part of a corpus would pass for figures of all of it.
            let sound = batch.records().try_for_each(|record| record.grid().map(drop));
            sound.map_err(|cause| {
                anyhow!("{name}: {cause}; `ninefold filter` drops such records")
            })?;
            marks.extend(
                (puzzles.len()..).zip(batch.marks()).filter_map(|(at, it)| Some((at, (*it)?))),
            );
            puzzles.extend_from_slice(batch.grids());
        }
        ensure!(!puzzles.is_empty(), "{name}: there is no puzzle to time");
        let mut all: Vec<Candidates> =
            puzzles.iter().filter(|_| !marks.is_empty()).map(|&it| it.into()).collect();
        marks.into_iter().for_each(|(at, marks)| all[at] = marks);
        Ok((puzzles, all))
    }
}
