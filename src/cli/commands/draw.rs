//! `ninefold draw`

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Error, Result, anyhow, ensure};

use super::answer_file::{AnswerFile, Paired, answers_to};
use super::page::{PageOption, is_named};
use crate::cli::context::Context;
use crate::cli::input::as_grid;
use crate::cli::options::Inputs;
use crate::cli::output::{Destination, complain};
use crate::cli::run::{Output, Status, Task};
use crate::io::{Answers, Batch, Column, ReadOptions};
use crate::jobs::{Drawing, Drawn};
use crate::run::lock;

/// Draw one grid as SVG, or many as a booklet to print
///
/// Givens are bold, filled digits are slanted, pencil marks are small, and digits that conflict are in
/// rings. Several grids make an HTML page, which prints on A4 and on Letter. A name for -o that ends in
/// .svg or .html chooses the format. A page has at most 10,000 grids.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Fill in the answer from this field, or this typed grid, and strike out its mistakes
    #[arg(long, value_name = "NAME|N|GRID")]
    answers: Option<Column>,
    /// Take the answers from FILE, in the order of the puzzles. --answers is then a field of that
    #[arg(long, value_name = "FILE")]
    answer_file: Option<PathBuf>,
    /// Add sheets of solutions, or in SVG fill in the solution. The exit status is then 1 if a puzzle does
    /// not have exactly one
    #[arg(long)]
    solutions: bool,
    /// The field to write under each grid, by name or by position from 1
    #[arg(long, value_name = "NAME|N")]
    caption: Option<Column>,
    /// How many puzzles a printed sheet has [default: 6, or 2 above 9x9]
    #[arg(long, value_name = "N", value_parser = Drawing::parse_per_page)]
    per_page: Option<usize>,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Status> {
        let (is_svg, is_page) =
            (is_named(context, &["svg"]), self.page.is_wanted(context) || self.per_page.is_some());
        ensure!(
            !(is_svg && is_page),
            "--html and --per-page make a page, so give -o a name that ends in .html"
        );
        if let (Some(Column::Name(word)), None) = (&self.answers, &self.answer_file)
            && as_grid(Path::new(word)).is_some()
        {
            (self.answer_file, self.answers) = (Some(word.into()), None);
        }
        let Self { answers, answer_file, caption, inputs, .. } = &self;
        context.spare(inputs.files.iter().chain(answer_file))?;
        let destination = Destination::for_markup(context.results_path())?;
        let paired = answer_file
            .as_ref()
            .map(|file| Paired::new(context, inputs, &inputs.files, file))
            .transpose()?;
        let of_answers =
            ReadOptions::new().with_column(answers.clone()).with_cells(inputs.layout.cells);
        let file = paired.as_ref().map(|it| it.open(of_answers, |_, _| ())).transpose()?;
        let beside =
            answers.clone().filter(|_| file.is_none()).map_or(Answers::Ignore, Answers::In);
        let reading =
            inputs.layout.read_options().with_fields(caption.clone()).with_answers(beside);
        let origins = paired.as_ref().map(|it| &it.puzzles[..]);
        let task =
            Task { origins, reading, ..Task::silent(context, inputs) }.with_marks().with_sizes();

        let all = Mutex::new(Vec::new());
        let ending = task.pass(&|batch, out| {
            let some = self.gather(batch, file.as_ref(), out)?;
            batch.in_turn(|| {
                lock(&all).extend(some);
                Drawing::admit(lock(&all).len()).map_err(Error::msg)
            })?
        })?;
        if !ending.is_written {
            return Ok(Status::Failed);
        }
        file.as_ref().map_or(Ok(()), AnswerFile::ensure_equal_length)?;
        let drawing = Drawing::new(
            &context.run,
            &context.solver,
            std::mem::take(&mut lock(&all)),
            self.solutions,
        )?;
        let svg = drawing.to_svg().filter(|_| is_svg || !(is_page || self.solutions));
        let text = match svg {
            Some(svg) => svg,
            None if is_svg => {
                return Err(anyhow!(
                    "an SVG holds exactly one grid; for a page, give -o a name that ends in .html"
                ));
            }
            None => drawing.to_html(self.per_page),
        };
        destination.finish_with(text.as_bytes())?;
        let failures = Vec::from_iter(drawing.failures());
        if let [(nth, reason), rest @ ..] = &failures[..] {
            let more = (!rest.is_empty())
                .then(|| format!(" (and {} more without one solution)", rest.len()));
            complain(format_args!("puzzle {}: {reason}{}", nth + 1, more.unwrap_or_default()));
        }
        Ok(ending.summarize(context, "").rejected_if(!failures.is_empty()))
    }

    fn gather(
        &self,
        batch: &Batch<'_>,
        file: Option<&AnswerFile<'_>>,
        out: &mut Output<'_, '_>,
    ) -> Result<Vec<Drawn>> {
        let has_answers = self.answers.is_some() || file.is_some();
        let mut answers =
            if has_answers { answers_to(batch, file)? } else { Vec::new() }.into_iter();
        let drawn = batch.records().map(|record| {
            let mut caption = self.caption.as_ref().map(|_| record.field(0)).unwrap_or_default();
            let answer = record.grid().ok().and_then(|_| answers.next()).and_then(|answer| {
                answer
                    .inspect_err(|it| caption = out.notes.malformed_field(&record, it, "answer"))
                    .ok()
            });
            let (marks, answer) = (record.marks().copied(), answer.map(|it| it.grid().into()));
            Drawn {
                puzzle: record.sized_or_nine().map_err(|it| it.to_string()),
                marks,
                answer,
                caption,
            }
        });
        Ok(drawn.collect())
    }
}
