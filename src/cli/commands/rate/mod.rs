//! `ninefold rate`

mod field;
mod selection;
mod sharing;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::iter;
use std::sync::{Mutex, PoisonError};

use crate::io::{Batch, Fields, Judgement, Row, Value, WriteOptions};
use crate::{Grade, Grid, Rating, RatingFields, SeScore, Solver};
use anyhow::{Result, ensure};

use self::field::{Extras, Field};
pub(super) use self::selection::{Band, ScaleOptions};
pub(super) use self::sharing::{Audience, Sharing};
use super::judged::{Judged, verdict_on};
use super::kinds::{as_marks, try_by_kind};
use crate::cli::context::Context;
use crate::cli::options::{Inputs, TableOptions};
use crate::cli::run::{Output, Status, Tally, Task, run};

/// Say how hard each puzzle is
///
/// Every field but `clues`, `solutions` and `depth` needs a puzzle with one solution. Isomorphs can
/// differ in `depth`, and now and then on Sudoku Explainer's scale, where the hardest puzzles take
/// seconds each. The summary draws histograms.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The fields to work out, separated by commas [default: those up to backdoor]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    fields: Vec<Field>,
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
        let chosen = if self.fields.is_empty() { &Field::DEFAULT[..] } else { &self.fields };
        let first_mentions =
            chosen.iter().enumerate().filter(|&(index, field)| !chosen[..index].contains(field));
        let fields = first_mentions.map(|(_, &field)| field).collect();
        let rate = Rate {
            solver: context.solver,
            sharing: Sharing::new(context),
            fields,
            cap: self.se_cap,
            table: self.table,
            append: self.append,
            histograms: Mutex::default(),
        };
        ensure!(
            rate.cap.is_none() || rate.uses_the_scale(),
            "--se-cap needs se, pearl, diamond or grade among the --fields"
        );
        run(context, &self.inputs, &rate)
    }
}

struct Rate {
    solver: Solver,
    sharing: Sharing,
    fields: Vec<Field>,
    cap: Option<SeScore>,
    table: TableOptions,
    append: bool,
    /// For each field and bin: how often it came up, and its name.
    histograms: Mutex<BTreeMap<(Field, u32), (u64, String)>>,
}

/// One puzzle's row.
struct Rated<'a> {
    fields: &'a [Field],
    rating: &'a Rating,
    extras: &'a Extras,
    judged: Judged<'a>,
}

impl Row for Rated<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        self.fields[field].of(self.rating, self.extras).map_or(Value::Missing, |(value, _)| value)
    }

    fn judgement(&self) -> Judgement<'_> {
        self.judged.judgement()
    }
}

impl Rate {
    fn has_figures(&self) -> bool {
        Field::FIGURES.iter().any(|field| self.fields.contains(field))
    }

    fn uses_the_scale(&self) -> bool {
        self.has_figures() || self.fields.contains(&Field::Grade)
    }

    /// Empty unless a field needs them.
    fn extras(&self, batch: &Batch<'_>, audience: Audience<'_>) -> Result<Vec<Extras>> {
        if self.fields.iter().all(|field| Field::DEFAULT.contains(field)) {
            return Ok(Vec::new());
        }
        // A grade alone is settled once a puzzle is above the last but one.
        let settled = Some(*Grade::Extreme.scores().end()).filter(|_| !self.has_figures());
        let cap = self.cap.into_iter().chain(settled).min();
        let (grids, marks) = (batch.grids(), batch.marks());
        let is_plain = |nth: usize| marks.get(nth).is_none_or(Option::is_none);
        let puzzles: Vec<_> = as_marks(batch).into_iter().enumerate().collect();
        self.sharing.map(&puzzles, audience, |rater, share| {
            let puzzles: &Vec<_> = &share.iter().map(|&(_, marks)| marks).collect();
            let mut all = vec![Extras::default(); puzzles.len()];
            if self.uses_the_scale() {
                for (extras, scale) in all.iter_mut().zip(rater.with_cap(cap).se(puzzles)?) {
                    (extras.scale, extras.grade) =
                        (scale, scale.and_then(|scale| scale.se.grade()));
                }
            }
            if self.fields.contains(&Field::Te) {
                all.iter_mut().zip(rater.te(puzzles)?).for_each(|(extras, te)| extras.te = te);
            }
            if self.fields.contains(&Field::Guesses) {
                // Pencil marks get none, as an empty grid does.
                let grid = |&(nth, _): &(usize, _)| {
                    if is_plain(nth) { grids[nth] } else { Grid::EMPTY }
                };
                let means = rater.guesses(&share.iter().map(grid).collect::<Vec<_>>())?;
                all.iter_mut().zip(means).for_each(|(extras, mean)| extras.guesses = mean);
            }
            Ok(all)
        })
    }

    fn count<'a>(&self, rated: impl Iterator<Item = (&'a Rating, &'a Extras)>) {
        let mut histograms = self.histograms.lock().unwrap_or_else(PoisonError::into_inner);
        for (rating, extras) in rated {
            for &field in &self.fields {
                if let Some((value, bin)) = field.of(rating, extras) {
                    histograms
                        .entry((field, bin))
                        .or_insert_with(|| (0, field.label(value, bin)))
                        .0 += 1;
                }
            }
        }
    }
}

impl Task for Rate {
    fn results(&self) -> WriteOptions {
        self.table.write(Fields::new(self.fields.iter().map(|field| field.column())), self.append)
    }

    fn takes_marks(&self) -> bool {
        true
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let (fields, mut wanted) = (&self.fields[..], RatingFields::NONE);
        wanted.minimal = fields.contains(&Field::Minimal);
        wanted.depth = fields.contains(&Field::Depth);
        wanted.technique = fields.contains(&Field::Technique);
        wanted.backdoor = fields.contains(&Field::Backdoor);
        let audience = Audience { progress: out.progress, halt: batch.halt() };
        let ratings = try_by_kind(
            batch,
            |givens| Ok(self.solver.rate_batch(givens, wanted)),
            |marks| {
                self.sharing
                    .map(marks, audience, |_, some| Ok(self.solver.rate_marks(some, wanted)))
            },
        )?;
        let (extras, none) = (self.extras(batch, audience)?, Extras::default());
        let measures = || ratings.iter().zip(extras.iter().chain(iter::repeat(&none)));
        self.count(measures());
        let rated = || batch.grids().iter().zip(measures());
        rated().for_each(|(puzzle, (rating, _))| {
            out.notes.tally.count(verdict_on(puzzle, rating.reason))
        });
        Ok(out.rows.extend(rated().map(|(puzzle, (rating, extras))| {
            let judged = Judged::new(puzzle, verdict_on(puzzle, rating.reason), self.table);
            Rated { fields, rating, extras, judged }
        }))?)
    }

    fn details(&self, _: &Tally) -> String {
        const BAR: u64 = 40;
        let histograms = self.histograms.lock().unwrap_or_else(PoisonError::into_inner);
        let mut text = String::new();
        for &field in &self.fields {
            let bins = histograms.range((field, 0)..=(field, u32::MAX)).map(|(_, bin)| bin);
            let Some(tallest) = bins.clone().map(|&(count, _)| count).max() else { continue };
            text += "\n\n";
            text += field.column().name();
            for (count, label) in bins {
                let bar = "#".repeat((count * BAR).div_ceil(tallest) as usize);
                write!(text, "\n{label:>19} {count:>10}  {bar}")
                    .expect("writing to a string cannot fail");
            }
        }
        text
    }
}
