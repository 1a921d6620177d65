//! `ninefold rate`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::cli::batch::{Batch, Entry, Input};
use crate::cli::heading::Heading;
use crate::cli::options::Inputs;
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::{Status, Tally};
use crate::cli::task::{Output, Task};
use crate::cli::verdicts::{Judgement, TableOptions, file_column};
use crate::io::render::{Table, TableStyle, Value};
use crate::{Rating, RatingFields, Solver, Verdict};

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
    /// Its name, and its width as text.
    fn column(self) -> (&'static str, usize) {
        match self {
            Self::Clues => ("clues", 7),
            Self::Solutions => ("solutions", 11),
            Self::Minimal => ("minimal", 9),
            Self::Depth => ("depth", 7),
            Self::Technique => ("technique", 19),
            Self::Backdoor => ("backdoor", 10),
        }
    }

    /// Its value in a rating, and a number that sorts the values.
    fn of(self, rating: &Rating) -> Option<(Value<'_>, u32)> {
        let number = |number: u32| (Value::Number(number.into()), number);
        match self {
            Self::Clues => Some(number(rating.clues.into())),
            Self::Solutions if rating.solutions > 1 => Some((Value::Text("2+"), 2)),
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
    pub fn run(self, session: &Session) -> Result<Status> {
        let all = <Field as clap::ValueEnum>::value_variants();
        let chosen = if self.fields.is_empty() { all } else { &self.fields };
        let first_mentions =
            chosen.iter().enumerate().filter(|&(index, field)| !chosen[..index].contains(field));
        let fields = first_mentions.map(|(_, &field)| field).collect();
        let (table, append) = (self.table, self.append);
        run(
            session,
            &self.inputs,
            Rate { solver: session.solver, fields, table, append, histograms: Mutex::default() },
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

impl Rate {
    fn table(&self, input: &Input) -> Table {
        let style = self.table.style();
        let mut columns: Vec<_> = input
            .name_width
            .map(file_column)
            .filter(|_| style == TableStyle::Text)
            .into_iter()
            .collect();
        columns.push(("puzzle", 10));
        columns.extend(self.fields.iter().map(|field| field.column()));
        columns.extend([("status", 11), ("reason", 0)]);
        if style != TableStyle::Text {
            columns.extend([("file", 0), ("line", 0), ("code", 0)]);
        }
        Table { style, columns }
    }

    fn push(
        &self,
        table: &Table,
        out: &mut Vec<u8>,
        entry: &Entry<'_>,
        rating: Option<&Rating>,
        judgement: Judgement<'_>,
    ) {
        let value = |field: &Field| {
            rating.and_then(|rating| field.of(rating)).map_or(Value::None, |(value, _)| value)
        };
        let rated =
            self.fields.iter().map(value).chain([Value::Text(judgement.status), judgement.reason]);
        if self.append {
            return entry.append(out, &rated.collect::<Vec<_>>());
        }
        let (input, is_text) = (entry.input(), table.style == TableStyle::Text);
        let file = Value::Text(&input.name);
        let mut values = Vec::with_capacity(table.columns.len());
        values.extend(input.name_width.filter(|_| is_text).map(|_| file));
        values.push(Value::Number(entry.number()));
        values.extend(rated);
        if !is_text {
            values.extend([file, Value::Number(entry.line()), Value::Text(judgement.code)]);
        }
        table.push_row(out, &values);
    }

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
    fn heading(&self, input: &Input) -> Heading {
        if self.append {
            return Heading::Extended(
                self.fields
                    .iter()
                    .map(|field| field.column().0)
                    .chain(["status", "reason"])
                    .collect(),
            );
        }
        Heading::Fixed(self.table(input).header())
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let wants = |field| self.fields.contains(&field);
        let wanted = RatingFields {
            minimal: wants(Field::Minimal),
            depth: wants(Field::Depth),
            technique: wants(Field::Technique),
            backdoor: wants(Field::Backdoor),
        };
        let ratings = self.solver.rate_batch(batch.grids(), wanted);
        self.count(&ratings);
        let table = self.table(batch.input);
        for (entry, record) in batch.zip(&ratings) {
            let judged = record.map(|(grid, rating)| {
                (grid, Verdict::of(grid, &rating.reason.map_or(Ok(()), Err)))
            });
            if let Ok((_, verdict)) = judged {
                out.tally.count(verdict);
            }
            let rating = record.ok().map(|(_, rating)| rating);
            self.table.judge(judged, |judgement| {
                self.push(&table, &mut out.text, &entry, rating, judgement)
            });
            out.flush_if_full()?;
        }
        Ok(())
    }

    fn details(&self, _: &Tally) -> String {
        const BAR: u64 = 40;
        let histograms = self.histograms.lock().unwrap_or_else(PoisonError::into_inner);
        let mut text = String::new();
        for &field in &self.fields {
            let bins = histograms.range((field, 0)..=(field, u32::MAX)).map(|(_, bin)| bin);
            let Some(tallest) = bins.clone().map(|&(count, _)| count).max() else { continue };
            text += "\n\n";
            text += field.column().0;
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
