//! `ninefold rate`

mod selection;

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};

pub(super) use self::selection::SeOptions;
use super::judged::Judged;
use super::kinds::by_marks;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::{Inputs, TableOptions, first_mentions};
use crate::cli::run::{Status, Task};
use crate::io::{Field, Fields, Judgement, Row, Value};
use crate::jobs::{self, Choice, Measure, Measured};
use crate::run::lock;
use crate::{SeScore, Verdict};

/// Say how hard each puzzle is
///
/// Every field but `clues`, `solutions` and `depth` needs a puzzle with one solution. Two isomorphs
/// can differ in `depth`, and now and then on the scale of Sudoku Explainer (SE). On that scale the
/// hardest puzzles take seconds each. The summary has a histogram for each field.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The fields to work out, separated by commas [default: the first six]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = choices::of::<Measure>())]
    fields: Vec<Measure>,
    /// Stop rating a puzzle once it is above X on Sudoku Explainer's scale, and write X+
    #[arg(long, value_name = "X")]
    se_cap: Option<SeScore>,
    #[command(flatten)]
    table: TableOptions,
    /// Write each one-line record unchanged, with its rating as further fields
    #[arg(long, conflicts_with_all = ["table", "json"])]
    append: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { fields, se_cap, table, append, inputs } = self;
        let fields =
            &if fields.is_empty() { Measure::USUAL.into() } else { first_mentions(fields) };
        ensure!(
            se_cap.is_none() || fields.iter().any(|field| field.is_se()),
            "--se-cap needs se, pearl, diamond, grade or se_technique among the --fields"
        );
        let results = table.write(Fields::new(fields.iter().copied().map(column)), append);
        let (solver, histograms) = (context.solver, Mutex::new(Histograms::default()));
        let ending = Task::new(context, &inputs, results).with_marks().pass(&|batch, out| {
            let all = by_marks!(batch.grids(), batch.marks(), |it| jobs::rate(
                out.run,
                &solver.of(),
                it,
                fields,
                se_cap
            )?);
            fields.iter().for_each(|&field| lock(&histograms).add(field, &all));
            let rows = batch.grids().iter().zip(&all).map(|(puzzle, measured)| {
                let verdict = Verdict::on(puzzle.is_full(), measured.rating.reason);
                out.notes.tally.count(verdict);
                Rated { fields, measured, judged: Judged::new(puzzle, verdict, table) }
            });
            Ok(out.rows.extend(rows)?)
        })?;
        let drawn: String = fields.iter().filter_map(|&it| lock(&histograms).draw(it)).collect();
        Ok(ending.summarize(context, &drawn))
    }
}

fn column(measure: Measure) -> Field {
    let name = measure.word();
    match measure {
        Measure::Minimal => Field::flag(name),
        Measure::Technique => Field::text(name).with_width(19),
        Measure::SeTechnique => Field::text(name).with_width(22),
        Measure::Grade => Field::text(name).with_width(12),
        Measure::Se => Field::decimal(name).with_width(7),
        Measure::Pearl | Measure::Diamond | Measure::Guesses => Field::decimal(name),
        _ => Field::number(name),
    }
}

/// One puzzle's row.
struct Rated<'a> {
    fields: &'a [Measure],
    measured: &'a Measured,
    judged: Judged<'a>,
}

impl Row for Rated<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        self.measured.value(self.fields[field]).map_or(Value::Missing, |(value, _)| value)
    }

    fn judgement(&self) -> Judgement<'_> {
        self.judged.judgement()
    }
}

/// For each field and bin: how often it came up, and its name.
#[derive(Default)]
struct Histograms(BTreeMap<(Measure, u32), (u64, String)>);

impl Histograms {
    fn add(&mut self, field: Measure, all: &[Measured]) {
        for (value, bin) in all.iter().filter_map(|measured| measured.value(field)) {
            let label = || match field {
                Measure::Guesses => format!("under {bin}"),
                _ => value.to_string(),
            };
            self.0.entry((field, bin)).or_insert_with(|| (0, label())).0 += 1;
        }
    }

    /// `None` if no puzzle has the field.
    fn draw(&self, field: Measure) -> Option<String> {
        const BAR: u64 = 40;
        let bins = self.0.range((field, 0)..=(field, u32::MAX)).map(|(_, bin)| bin);
        let tallest = bins.clone().map(|&(count, _)| count).max()?;
        let bar = |count: u64| "#".repeat((count * BAR).div_ceil(tallest) as usize);
        let rows = bins.map(|(count, label)| format!("\n{label:>20} {count:>10}  {}", bar(*count)));
        Some(format!("\n\n{}{}", field.word(), rows.collect::<String>()))
    }
}
