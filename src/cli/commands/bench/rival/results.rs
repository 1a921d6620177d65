//! How each solver did, as text, as JSON and as a page.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::cli::commands::bench::measure::Method;
use crate::picture::{Bar, Card, Chart, Figure, Page, counted, excerpt, grouped};
use crate::sized::SizedGrid;

#[derive(Serialize)]
pub(in crate::cli::commands::bench) struct Results {
    format_version: u32,
    ninefold: &'static str,
    backend: String,
    threads: usize,
    seed: u64,
    runs: u16,
    timeout: f64,
    pub is_right: bool,
    /// ninefold comes first.
    solvers: Vec<Sheet>,
}

/// All that one solver was asked.
#[derive(Serialize)]
pub(super) struct Sheet {
    pub name: String,
    pub traps: Paper,
    pub corpora: Vec<Paper>,
}

/// One solver on one corpus. A crash or a hang ends it, so some puzzles may be neither right nor failed.
#[derive(Default, Serialize)]
pub(super) struct Paper {
    name: String,
    pub puzzles: usize,
    pub right: usize,
    pub failed: usize,
    /// The first of them.
    pub failures: Vec<Failure>,
    /// It is timed only if none failed.
    pub timed_puzzles: usize,
    pub ns_per_puzzle: Option<f64>,
    pub start_seconds: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct Failure {
    pub name: String,
    pub reason: String,
    #[serde(serialize_with = "as_text")]
    pub puzzle: SizedGrid,
    #[serde(skip)]
    pub answer: Option<SizedGrid>,
}

fn as_text<S: Serializer>(grid: &SizedGrid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(grid)
}

impl Paper {
    /// The wrong answers that are kept of a corpus.
    pub const SHOWN: usize = 3;

    pub fn new(name: &str, puzzles: usize) -> Self {
        Self { name: name.into(), puzzles, ..Self::default() }
    }

    pub fn fail(&mut self, failure: Failure, shown: usize) {
        self.failed += 1;
        self.failures.extend((self.failures.len() < shown).then_some(failure));
    }

    fn score(&self) -> String {
        format!("{} of {} right", grouped(self.right as u64), grouped(self.puzzles as u64))
    }

    /// Its speed in words.
    fn speed(&self) -> String {
        match self.ns_per_puzzle {
            Some(ns) if ns > 1e8 => format!("{:.2}/s", 1e9 / ns),
            Some(ns) => format!("{}/s", grouped((1e9 / ns) as u64)),
            None if self.failed > 0 => "failed".into(),
            None => "not timed".into(),
        }
    }
}

impl Sheet {
    fn papers(&self) -> impl Iterator<Item = &Paper> {
        [&self.traps].into_iter().chain(&self.corpora)
    }

    fn failed(&self) -> u64 {
        self.papers().map(|paper| paper.failed as u64).sum()
    }

    fn verdict(&self) -> String {
        match self.failed() {
            0 => "Every answer is right.".into(),
            failed => format!("It failed {}.", counted(failed, "time")),
        }
    }
}

impl Results {
    pub(super) fn new(
        method: &Method<'_>,
        threads: usize,
        timeout: Duration,
        solvers: Vec<Sheet>,
    ) -> Self {
        Self {
            format_version: 1,
            ninefold: env!("CARGO_PKG_VERSION"),
            backend: method.context.options.backend.to_string(),
            threads,
            seed: method.seed,
            runs: method.runs,
            timeout: timeout.as_secs_f64(),
            is_right: solvers.iter().all(|sheet| sheet.failed() == 0),
            solvers,
        }
    }

    fn method(&self) -> String {
        let Self { ninefold, backend, threads, seed, runs, .. } = self;
        format!(
            "ninefold {ninefold}, --backend {backend} -j {threads} --seed {seed}, median of {runs} runs, less the time to start"
        )
    }

    pub fn to_html(&self) -> String {
        let mut page = Page::new("Solvers, tested and timed");
        let wrong = self.solvers.iter().filter(|sheet| sheet.failed() > 0).count();
        page.verdict(
            self.is_right,
            &match wrong {
                0 => "Every answer of every solver is right.".into(),
                _ => format!("{wrong} of {} solvers failed.", self.solvers.len()),
            },
        );
        page.paragraph(&format!(
            "Speeds are puzzles a second, from a file to lines of solutions: {}.",
            self.method()
        ));
        let chart = |title: String, bar: &dyn Fn(&Sheet) -> (f64, String, &Paper)| {
            let bars = self.solvers.iter().map(|sheet| {
                let (length, value, paper) = bar(sheet);
                Bar { label: sheet.name.clone(), length, value, is_bad: paper.failed > 0 }
            });
            Chart { title, bars: bars.collect() }
        };
        let traps = chart("Traps".into(), &|Sheet { traps, .. }| {
            (traps.right as f64, traps.score(), traps)
        });
        let speeds = self.solvers[0].corpora.iter().enumerate().map(|(nth, own)| {
            chart(format!("Speed on {}", own.name), &|sheet| {
                let paper = &sheet.corpora[nth];
                (paper.ns_per_puzzle.map_or(0.0, f64::recip), paper.speed(), paper)
            })
        });
        page.charts([traps].into_iter().chain(speeds));
        for sheet in self.solvers.iter().filter(|sheet| sheet.failed() > 0) {
            page.heading(&sheet.name);
            let scores =
                Vec::from_iter(sheet.papers().map(|it| format!("{}: {}", it.name, it.score())));
            page.paragraph(&format!("{} {}.", sheet.verdict(), scores.join("; ")));
            page.gallery(
                sheet
                    .papers()
                    .flat_map(|paper| paper.failures.iter().map(|it| it.card(&paper.name))),
            );
        }
        page.into_html()
    }
}

impl Failure {
    fn card(&self, corpus: &str) -> Card {
        let figure = Figure::new(self.puzzle).filled(self.answer.as_ref().unwrap_or(&self.puzzle));
        Card {
            figure: Some(figure.corrected(&self.puzzle)),
            title: format!("{corpus}, {}:", self.name),
            text: self.reason.clone(),
            ..Card::default()
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.method())?;
        let own = &self.solvers[0];
        let width = own.papers().map(|paper| paper.name.len()).max().unwrap_or(0);
        for sheet in &self.solvers {
            writeln!(f, "\n{}: {}", excerpt(&sheet.name, 200), sheet.verdict())?;
            for (paper, own) in sheet.papers().zip(own.papers()) {
                write!(f, "  {:width$}  {:>26}", paper.name, paper.score())?;
                if let Some(ns) = paper.ns_per_puzzle {
                    write!(f, "  {:>14}", paper.speed())?;
                    let lead =
                        own.ns_per_puzzle.filter(|_| !std::ptr::eq(paper, own)).map(|own| ns / own);
                    lead.iter()
                        .try_for_each(|lead| write!(f, "  {lead:.1} times ninefold's time"))?;
                } else if paper.failed == 0 && !std::ptr::eq(paper, &sheet.traps) {
                    write!(f, "  not timed, since a run was too slow or too uneven")?;
                }
                writeln!(f)?;
                for Failure { name, reason, puzzle, .. } in &paper.failures {
                    writeln!(f, "    {name}: {reason}\n      {puzzle}")?;
                }
            }
        }
        Ok(())
    }
}
