//! `ninefold bench`

mod measure;
mod report;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use self::measure::Method;
use self::report::Report;
use crate::Grid;
use crate::cli::complain;
use crate::cli::feed::Feed;
use crate::cli::input::Origin;
use crate::cli::options::parse_limit;
use crate::cli::outputs::Destination;
use crate::cli::session::Session;
use crate::cli::tally::Status;
use crate::io::parse::{Column, Layout, Options};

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
    #[arg(long, value_name = "LAYOUT")]
    from: Option<Layout>,
    /// The puzzle's field, by name or from 1 [default: the first that holds a grid]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let baseline =
            self.baseline.as_deref().map(|path| Report::load(path, self.limit)).transpose()?;
        let mut destination = Destination::for_results(&session.options)?;
        let method = Method { session, limit: self.limit, seed: self.seed, runs: self.runs };
        let mut report = Report::new(&method);
        let mut is_complete = true;
        for (name, origin) in self.corpora() {
            match self.load(&origin, session) {
                Ok(puzzles) => report.corpora.push(method.measure(name, &puzzles)?),
                Err(error) => {
                    complain(format_args!("{error:#}"));
                    is_complete = false;
                }
            }
        }
        let status = baseline.map_or(Status::Passed, |baseline| report.compare(&baseline));
        destination.write(&if self.json { report.to_json()? } else { report.to_text() })?;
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

    fn load(&self, origin: &Origin, session: &Session) -> Result<Vec<Grid>> {
        let options =
            Options { layout: self.from, column: self.column.clone(), ..Options::default() };
        let mut feed = Feed::open(origin, &options, !session.options.no_mmap)?;
        let mut puzzles = Vec::new();
        while let Some(record) = feed.next()? {
            match record {
                Ok(puzzle) => puzzles.push(puzzle),
                // Figures for part of a corpus would pass for figures of all of it.
                Err((line, damage)) => bail!(
                    "{}: line {line}: {damage}; `ninefold filter` drops such records",
                    feed.name
                ),
            }
        }
        ensure!(!puzzles.is_empty(), "{}: there is no puzzle to time", feed.name);
        Ok(puzzles)
    }
}
