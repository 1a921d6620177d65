//! `ninefold rate`

mod field;
mod selection;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Mutex;

use anyhow::{Result, ensure};

pub(super) use self::selection::SeOptions;
use super::judged::Judged;
use super::kinds::by_kind;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::{Inputs, TableOptions};
use crate::cli::run::{Output, Status, Tally, Task, run};
use crate::io::{Batch, Fields, Judgement, Row, Value, WriteOptions};
use crate::jobs::{self, Choice, Measure, Measured};
use crate::run::lock;
use crate::{SeScore, Solver, Verdict};

/// Say how hard each puzzle is
///
/// Every field but `clues`, `solutions` and `depth` needs a puzzle with one solution. Isomorphs can
/// differ in `depth`, and now and then on Sudoku Explainer's scale, where the hardest puzzles take
/// seconds each. The summary draws histograms.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The fields to work out, separated by commas [default: those up to backdoor]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = choices::of::<Measure>())]
    fields: Vec<Measure>,
    /// Stop rating a puzzle once it is above X on Sudoku Explainer's scale, and write X+
    #[arg(long, value_name = "X")]
    se_cap: Option<SeScore>,
    #[command(flatten)]
    table: TableOptions,
    /// Write each one-line record unchanged, with its rating as further fields
    #[arg(long, conflicts_with = "table")]
    append: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let chosen = if self.fields.is_empty() { &Measure::USUAL[..] } else { &self.fields };
        let first_mentions =
            chosen.iter().enumerate().filter(|&(index, field)| !chosen[..index].contains(field));
        let fields = first_mentions.map(|(_, &field)| field).collect();
        let rate = Rate {
            solver: context.solver,
            fields,
            cap: self.se_cap,
            table: self.table,
            append: self.append,
            histograms: Mutex::default(),
        };
        ensure!(
            rate.cap.is_none() || rate.fields.iter().any(|field| field.is_se()),
            "--se-cap needs se, pearl, diamond or grade among the --fields"
        );
        run(context, &self.inputs, &rate)
    }
}

struct Rate {
    solver: Solver,
    fields: Vec<Measure>,
    cap: Option<SeScore>,
    table: TableOptions,
    append: bool,
    /// For each field and bin: how often it came up, and its name.
    histograms: Mutex<BTreeMap<(Measure, u32), (u64, String)>>,
}

/// One puzzle's row.
struct Rated<'a> {
    fields: &'a [Measure],
    measured: &'a Measured,
    judged: Judged<'a>,
}

impl Row for Rated<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        field::value(self.fields[field], self.measured).map_or(Value::Missing, |(value, _)| value)
    }

    fn judgement(&self) -> Judgement<'_> {
        self.judged.judgement()
    }
}

impl Rate {
    fn add_to_histograms(&self, all: &[Measured]) {
        let mut histograms = lock(&self.histograms);
        for &field in &self.fields {
            for (value, bin) in all.iter().filter_map(|measured| field::value(field, measured)) {
                let label = || match field {
                    Measure::Guesses => format!("under {bin}"),
                    _ => value.to_string(),
                };
                histograms.entry((field, bin)).or_insert_with(|| (0, label())).0 += 1;
            }
        }
    }
}

impl Task for Rate {
    fn results(&self) -> WriteOptions {
        self.table.write(Fields::new(self.fields.iter().copied().map(field::column)), self.append)
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let Self { solver, fields, cap, table, .. } = self;
        let all =
            by_kind!(batch, |puzzles| jobs::rate(out.run, &solver.of(), puzzles, fields, *cap)?);
        self.add_to_histograms(&all);
        let rows = batch.grids().iter().zip(&all).map(|(puzzle, measured)| {
            let verdict = Verdict::on(puzzle, measured.rating.reason);
            out.notes.tally.count(verdict);
            Rated { fields, measured, judged: Judged::new(puzzle, verdict, *table) }
        });
        Ok(out.rows.extend(rows)?)
    }

    fn details(&self, _: &Tally) -> String {
        const BAR: u64 = 40;
        let histograms = lock(&self.histograms);
        let mut text = String::new();
        for &field in &self.fields {
            let bins = histograms.range((field, 0)..=(field, u32::MAX)).map(|(_, bin)| bin);
            let Some(tallest) = bins.clone().map(|&(count, _)| count).max() else { continue };
            text += "\n\n";
            text += field.word();
            for (count, label) in bins {
                let bar = "#".repeat((count * BAR).div_ceil(tallest) as usize);
                write!(text, "\n{label:>19} {count:>10}  {bar}")
                    .expect("writing to a string cannot fail");
            }
        }
        text
    }
}
