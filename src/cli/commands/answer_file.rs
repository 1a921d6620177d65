//! The answers of a second file, dealt out to the batches of the first.

use std::path::PathBuf;
use std::slice;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::Inputs;
use crate::io::{Answer, AnswerList, Batch, Malformed, ReadOptions, Reader, printable};
use crate::run::lock;
use crate::sized::Shape;
use anyhow::{Result, bail, ensure};

/// The inputs of puzzles, and those of their answers.
pub(super) struct Paired {
    pub puzzles: Vec<Origin>,
    answers: Vec<Origin>,
    name: String,
    of_puzzles: ReadOptions,
    must_end: bool,
}

impl Paired {
    /// The `puzzles` take the place of the files that `inputs` names.
    pub fn new(
        context: &Context,
        inputs: &Inputs,
        puzzles: &[PathBuf],
        file: &PathBuf,
    ) -> Result<Self> {
        let (puzzles, answers) = (Origin::list(puzzles), Origin::list(slice::from_ref(file)));
        Origin::ensure_distinct_pipes(puzzles.iter().chain(&answers))?;
        let is_piped = context.results_path() == Some("-".as_ref());
        if let Some(output) = answers.iter().find(|part| is_piped && part.is_standard_output()) {
            let name = output.name();
            bail!("{name}: the input is also the output; use -o to write the table elsewhere");
        }
        let puzzles = puzzles.into_iter().map(Origin::spooled).collect::<Result<Vec<_>>>()?;
        // The answers have the puzzles' size, so those are looked at first. One program may be writing
        // both, and wait for each to be opened.
        let are_piped = puzzles.iter().any(|it| matches!(it, Origin::Spooled { .. }));
        let spool = |it: Origin| if are_piped { it.spooled() } else { Ok(it) };
        let answers = answers.into_iter().map(spool).collect::<Result<Vec<_>>>()?;
        let name = match &answers[..] {
            [only] => only.name(),
            _ => printable(&file.to_string_lossy()).into(),
        };
        let of_puzzles = inputs.layout.read_options().with_marks(true).with_sizes(|_| true);
        let must_end = inputs.shard.is_none_or(|shard| shard.is_last());
        Ok(Self { puzzles, answers, name, of_puzzles, must_end })
    }

    /// `see` is shown each file of answers, with its position.
    pub fn open<'a>(
        &'a self,
        options: ReadOptions,
        see: impl Fn(usize, &Reader<'_>) + Send + 'a,
    ) -> Result<AnswerFile<'a>> {
        // A gap among the answers can only be judged by counting the puzzles. Nothing tells how
        // many belong to one part of several, so its records are then taken in order.
        let counted = if self.answers.len() == 1 { &self.puzzles[..] } else { &[] };
        let count_puzzles = move || {
            let count = |part: &Origin| {
                let mut reader = part.reopen(&self.of_puzzles)?;
                while reader.next_batch()?.is_some() {}
                Ok(reader.records_read())
            };
            counted.iter().map(count).sum()
        };
        let mut options = options.with_marks(true).of_answers();
        if let Some(Ok(first)) = self.puzzles.first().map(|it| it.glance(&self.of_puzzles)) {
            options = first.for_answers(options);
        }
        let mut parts = self.answers.iter().enumerate().map(move |(nth, part)| {
            let reader = part.open(&options)?;
            see(nth, &reader);
            Ok(AnswerList::new(reader, count_puzzles))
        });
        let list = Parts { open: parts.next().transpose()?, later: Box::new(parts), given: 0 };
        let (name, must_end) = (self.name.clone(), self.must_end);
        Ok(AnswerFile { name, list: list.into(), unanswered: 0.into(), must_end })
    }
}

/// The answers to a batch's sound records: from `file` as far as it has any, or else from beside them.
pub(super) fn answers_to(
    batch: &Batch<'_>,
    file: Option<&AnswerFile<'_>>,
) -> Result<Vec<Result<Answer, Malformed>>> {
    match file {
        Some(file) => batch.in_turn(|| file.take(batch))?,
        None => Ok(batch.extracted().map(|(_, answer)| answer).collect()),
    }
}

pub(super) struct AnswerFile<'a> {
    pub name: String,
    list: Mutex<Parts<'a>>,
    /// The puzzles past the end of the answers.
    unanswered: AtomicU64,
    /// Whether this run reaches the last puzzle.
    must_end: bool,
}

/// The answers of one file, or of each in a folder.
struct Parts<'a> {
    open: Option<AnswerList<'a>>,
    later: Box<dyn Iterator<Item = Result<AnswerList<'a>>> + Send + 'a>,
    given: u64,
}

impl Parts<'_> {
    fn next_answer(&mut self, puzzle: Shape) -> Result<Option<Result<Answer, Malformed>>> {
        while let Some(open) = &mut self.open {
            if let Some(answer) = open.next_extracted(puzzle)? {
                self.given += 1;
                return Ok(Some(answer));
            }
            self.open = self.later.next().transpose()?;
        }
        Ok(None)
    }
}

impl AnswerFile<'_> {
    fn take(&self, batch: &Batch<'_>) -> Result<Vec<Result<Answer, Malformed>>> {
        let mut list = lock(&self.list);
        let mut answers = Vec::with_capacity(batch.grids().len());
        for record in batch.records() {
            // A shard starts further on.
            while list.given < record.index() && list.next_answer(Shape::NINE)?.is_some() {}
            match list.next_answer(record.sized().map_or(Shape::NINE, |it| it.shape()))? {
                Some(answer) => answers.extend(record.grid().is_ok().then_some(answer)),
                None => _ = self.unanswered.fetch_add(1, Relaxed),
            }
        }
        Ok(answers)
    }

    pub fn ensure_equal_length(&self) -> Result<()> {
        const RULE: &str = "the files must be of equal length";
        let mut list = lock(&self.list);
        let (name, given, unanswered) = (&self.name, list.given, self.unanswered.load(Relaxed));
        ensure!(
            unanswered == 0,
            "there are {unanswered} more puzzles than the {given} answers in {name}; {RULE}"
        );
        ensure!(
            !self.must_end || list.next_answer(Shape::NINE)?.is_none(),
            "{name}: there are more answers than the {given} puzzles; {RULE}"
        );
        Ok(())
    }
}
