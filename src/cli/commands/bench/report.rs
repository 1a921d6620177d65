//! Benchmark results as text, and as JSON that every later release must still read.

use std::fs;
use std::path::Path;

use crate::io::{Field, Fields, OutputFormat, TableStyle, Value, WriteOptions, Writer};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::measure::{Corpus, Method};
use crate::cli::output::complain;
use crate::cli::run::Status;

/// Fields may be added within a version, with `#[serde(default)]`. Any other change needs a new one.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    format_version: u32,
    ninefold: String,
    backend: String,
    threads: usize,
    /// `None` for no limit.
    limit: Option<u64>,
    seed: u64,
    runs: u16,
    pub corpora: Vec<Corpus>,
}

fn finite(limit: u64) -> Option<u64> {
    (limit != u64::MAX).then_some(limit)
}

impl Report {
    pub fn new(method: &Method<'_>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            ninefold: env!("CARGO_PKG_VERSION").into(),
            backend: method.context.options.backend.to_string(),
            threads: method.context.run.threads(),
            limit: finite(method.limit),
            seed: method.seed,
            runs: method.runs,
            corpora: Vec::new(),
        }
    }

    /// Reads a baseline for a run to `limit`.
    pub fn load(path: &Path, limit: u64) -> Result<Self> {
        let read = || {
            let json: serde_json::Value =
                serde_json::from_slice(&fs::read(path)?).context(NOT_A_REPORT)?;
            let is_newer = json["format_version"]
                .as_u64()
                .is_some_and(|version| version > FORMAT_VERSION.into());
            ensure!(!is_newer, "a newer ninefold wrote this; upgrade to read it");
            let report = Self::deserialize(json).context(NOT_A_REPORT)?;
            ensure!(
                report.limit == finite(limit),
                "it was measured with --limit {}; use the same",
                report.limit_text()
            );
            Ok(report)
        };
        read().with_context(|| path.display().to_string())
    }

    /// Sets each corpus beside the baseline's of the same name, or else of the same answers.
    pub fn compare(&mut self, baseline: &Self) -> Status {
        if (baseline.threads, &baseline.backend) != (self.threads, &self.backend) {
            complain(format_args!(
                "the baseline ran with --backend {} -j {}",
                baseline.backend, baseline.threads
            ));
        }
        let mut status = Status::Passed;
        for corpus in &mut self.corpora {
            let find = |is_it: &dyn Fn(&&Corpus) -> bool| baseline.corpora.iter().find(is_it);
            match find(&|old| old.name == corpus.name)
                .or_else(|| find(&|old| old.checksum == corpus.checksum))
            {
                Some(old) if old.checksum == corpus.checksum => {
                    corpus.speedup = Some(old.ns_per_puzzle / corpus.ns_per_puzzle)
                }
                Some(_) => {
                    complain(format_args!(
                        "{}: the checksum differs from the baseline's, so the answers do",
                        corpus.name
                    ));
                    status = Status::Rejected;
                }
                None => complain(format_args!("{}: not in the baseline", corpus.name)),
            }
        }
        status
    }

    pub fn to_json(&self) -> Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(self)? + "\n").into())
    }

    pub fn to_text(&self) -> Result<Vec<u8>> {
        let Self { ninefold, backend, threads, seed, runs, .. } = self;
        let mut text = format!(
            "ninefold {ninefold}, --backend {backend} -j {threads} --limit {} --seed {seed}, median of {runs} runs\n",
            self.limit_text()
        ).into_bytes();
        let name_width =
            self.corpora.iter().map(|corpus| corpus.name.len()).fold("corpus".len(), usize::max);
        let is_compared = self.corpora.iter().any(|corpus| corpus.speedup.is_some());
        let columns = [
            ("Corpus", name_width + 2),
            ("Puzzles", 9),
            ("Puzzles/s", 11),
            ("Ns/puzzle", 11),
            ("Spread", 8),
            ("Guesses", 9),
            ("No guess", 10),
            ("Worst", 7),
            ("Checksum", 18),
            ("Vs baseline", 2),
        ];
        let fields = columns.map(|(name, width)| Field::text(name).with_width(width));
        let fields =
            Fields::new(fields.into_iter().take(columns.len() - usize::from(!is_compared)));
        let options = WriteOptions::new(OutputFormat::Columns(TableStyle::Text), fields);
        let rows: Vec<_> = self.corpora.iter().map(Corpus::cells).collect();
        Writer::to_stream(&mut text, "", options)
            .write_rows(rows.iter().map(|cells| cells.each_ref().map(|cell| Value::Text(cell))))?;
        Ok(text)
    }

    fn limit_text(&self) -> String {
        self.limit.map_or("none".into(), |limit| limit.to_string())
    }
}

const NOT_A_REPORT: &str = "not the output of `ninefold bench --json`";

impl Corpus {
    fn cells(&self) -> [String; 10] {
        let spread = (self.ns_per_puzzle_max - self.ns_per_puzzle_min) / self.ns_per_puzzle;
        [
            self.name.clone(),
            self.puzzles.to_string(),
            format!("{:.0}", self.puzzles_per_second),
            format!("{:.1}", self.ns_per_puzzle),
            format!("{:.1}%", 100.0 * spread),
            format!("{:.2}", self.guesses_per_puzzle),
            format!("{:.1}%", 100.0 * self.no_guess_share),
            self.worst_guesses.to_string(),
            self.checksum.clone(),
            self.speedup.map(|speedup| format!("{speedup:.2}x")).unwrap_or_default(),
        ]
    }
}
