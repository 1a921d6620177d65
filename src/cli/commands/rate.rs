//! `ninefold rate`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use ninefold::io::{self, Batch, Fields, Judgement, Row, Value, WriteOptions};
use ninefold::{Rating, RatingFields, Solver};

use super::judged::{Judged, verdict_on};
use crate::cli::context::Context;
use crate::cli::options::{Inputs, TableOptions};
use crate::cli::run::{Output, Status, Tally, Task, run};

/// Say how hard each puzzle is
///
/// Every field but `depth` is the same for a puzzle and its isomorphs. `minimal`, `technique` and
/// `backdoor` are given for puzzles with one solution. The summary draws histograms.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The fields to work out, separated by commas [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    fields: Vec<Field>,
    #[command(flatten)]
    table: TableOptions,
    /// Write each one-line record unchanged, with its rating as further fields
    #[arg(long, conflicts_with = "table")]
    append: bool,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
enum Field {
    /// How many cells are given
    Clues,
    /// 0, 1 or 2+
    Solutions,
    /// Whether every clue is needed
    Minimal,
    /// The lowest --smax that solves it
    Depth,
    /// The hardest technique that it needs
    Technique,
    /// The fewest cells to reveal so that singles finish it
    Backdoor,
}

impl Field {
    fn column(self) -> io::Field {
        match self {
            Self::Clues => io::Field::number("clues"),
            Self::Solutions => io::Field::number("solutions"),
            Self::Minimal => io::Field::flag("minimal"),
            Self::Depth => io::Field::number("depth"),
            Self::Technique => io::Field::text("technique").with_width(19),
            Self::Backdoor => io::Field::number("backdoor"),
        }
    }

    /// Its value in a rating, and a number that sorts the values.
    fn of(self, rating: &Rating) -> Option<(Value<'_>, u32)> {
        let number = |number: u32| (Value::Number(number.into()), number);
        match self {
            Self::Clues => Some(number(rating.clues.into())),
            Self::Solutions if rating.solutions > 1 => Some((Value::AtLeast(2), 2)),
            Self::Solutions => Some(number(rating.solutions.into())),
            Self::Minimal => rating.minimal.map(|minimal| (Value::Flag(minimal), minimal.into())),
            Self::Depth => rating.depth.map(number),
            Self::Technique => {
                rating.technique.as_ref().map(|found| (Value::Shown(found), *found as u32))
            }
            Self::Backdoor => rating.backdoor.map(|cells| number(cells.into())),
        }
    }
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let all = <Field as clap::ValueEnum>::value_variants();
        let chosen = if self.fields.is_empty() { all } else { &self.fields };
        let first_mentions =
            chosen.iter().enumerate().filter(|&(index, field)| !chosen[..index].contains(field));
        let fields = first_mentions.map(|(_, &field)| field).collect();
        let (table, append) = (self.table, self.append);
        run(
            context,
            &self.inputs,
            &Rate { solver: context.solver, fields, table, append, histograms: Mutex::default() },
        )
    }
}

struct Rate {
    solver: Solver,
    fields: Vec<Field>,
    table: TableOptions,
    append: bool,
    /// For each field and value: how often it came up, and a rating that shows it.
    histograms: Mutex<BTreeMap<(Field, u32), (u64, Rating)>>,
}

/// One puzzle's row.
struct Rated<'a> {
    fields: &'a [Field],
    rating: &'a Rating,
    judged: Judged<'a>,
}

impl Row for Rated<'_> {
    fn value(&self, field: usize) -> Value<'_> {
        self.fields[field].of(self.rating).map_or(Value::Missing, |(value, _)| value)
    }

    fn judgement(&self) -> Judgement<'_> {
        self.judged.judgement()
    }
}

impl Rate {
    fn count(&self, ratings: &[Rating]) {
        let mut histograms = self.histograms.lock().unwrap_or_else(PoisonError::into_inner);
        for (rating, &field) in
            ratings.iter().flat_map(|rating| self.fields.iter().map(move |field| (rating, field)))
        {
            if let Some((_, key)) = field.of(rating) {
                histograms.entry((field, key)).or_insert((0, *rating)).0 += 1;
            }
        }
    }
}

impl Task for Rate {
    fn results(&self) -> WriteOptions {
        self.table.write(Fields::new(self.fields.iter().map(|field| field.column())), self.append)
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let (fields, mut wanted) = (&self.fields[..], RatingFields::NONE);
        wanted.minimal = fields.contains(&Field::Minimal);
        wanted.depth = fields.contains(&Field::Depth);
        wanted.technique = fields.contains(&Field::Technique);
        wanted.backdoor = fields.contains(&Field::Backdoor);
        let ratings = self.solver.rate_batch(batch.grids(), wanted);
        self.count(&ratings);
        let rated = || batch.grids().iter().zip(&ratings);
        rated()
            .for_each(|(puzzle, rating)| out.notes.tally.count(verdict_on(puzzle, rating.reason)));
        Ok(out.rows.extend(rated().map(|(puzzle, rating)| {
            let judged = Judged::new(puzzle, verdict_on(puzzle, rating.reason), self.table);
            Rated { fields, rating, judged }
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
            for (count, rating) in bins {
                let label =
                    field.of(rating).map(|(value, _)| value.to_string()).unwrap_or_default();
                let bar = "#".repeat((count * BAR).div_ceil(tallest) as usize);
                write!(text, "\n{label:>19} {count:>10}  {bar}")
                    .expect("writing to a string cannot fail");
            }
        }
        text
    }
}
