//! Running a task over the inputs, and writing what it gives.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::batch::{Input, Position};
use super::chunks::{Chunks, locate};
use super::complain;
use super::heading::{Heading, Headings};
use super::input::Origin;
use super::job::{Plan, jobs};
use super::notice::Notice;
use super::options::Inputs;
use super::outputs::{Destination, WriteError, is_closed_pipe};
use super::progress::Progress;
use super::session::Session;
use super::shard::{Shard, WHOLE};
use super::tally::{Status, Tally};
use super::task::{Piece, Task};
use crate::io::parse::Options;
use crate::pipeline::Pace;

struct Run<'a> {
    session: &'a Session,
    inputs: &'a Inputs,
    task: Arc<dyn Task>,
    results: Destination,
    report: Destination,
    progress: Progress,
    tally: Tally,
    name_width: Option<usize>,
    headings: Headings,
    /// How much of the inputs has been read and written.
    position: Position,
}

/// How a run ended.
pub(super) struct Ending {
    pub status: Status,
    /// Whether every input was read to its end, so that output files were replaced.
    pub is_written: bool,
}

/// Runs `task` over the inputs, as the options say.
pub(super) fn run(session: &Session, inputs: &Inputs, task: impl Task) -> Result<Status> {
    Ok(run_to_end(session, inputs, Arc::new(task))?.status)
}

pub(super) fn run_to_end(
    session: &Session,
    inputs: &Inputs,
    task: Arc<dyn Task>,
) -> Result<Ending> {
    let origins =
        inputs.origin.clone().map_or_else(|| Origin::list(&inputs.files), |origin| vec![origin]);
    let ranges = inputs
        .shard
        .map_or_else(|| Ok(vec![WHOLE; origins.len()]), |shard| shard.ranges(&origins))?;
    let mut run = Run::new(session, inputs, &origins, task)?;

    let mut is_complete = true;
    for (origin, range) in origins.iter().zip(ranges) {
        let result = run.read(origin, range);
        run.progress.clear();
        match result {
            Ok(()) => {}
            Err(error) if is_closed_pipe(&error) => return run.abandon(is_complete),
            Err(error) if error.is::<WriteError>() => return Err(error),
            Err(error) => {
                complain(format_args!(
                    "{}: {:#}",
                    origin.name(),
                    locate(error, run.position.lines)
                ));
                is_complete = false;
            }
        }
    }
    let status = run.status(is_complete);
    if is_complete {
        let verdict = run.task.finish();
        run.results.commit()?;
        run.report.commit()?;
        verdict?;
    }
    session.summarize(|| {
        let (tally, seconds) = (run.tally, run.progress.elapsed().as_secs_f64());
        format!(
            "{tally} in {seconds:.2} s{}",
            if is_complete { run.task.details(&tally) } else { String::new() }
        )
    });
    Ok(Ending { status, is_written: is_complete })
}

impl<'a> Run<'a> {
    fn new(
        session: &'a Session,
        inputs: &'a Inputs,
        origins: &[Origin],
        task: Arc<dyn Task>,
    ) -> Result<Self> {
        let name_width =
            origins.iter().map(|origin| origin.name().len()).max().filter(|_| origins.len() > 1);
        let results = Destination::for_results(&session.options)?;
        let mut report = Destination::default();
        if let Some((path, header)) = task.report(name_width) {
            report = Destination::create(path)?;
            report.ensure_distinct_from(&results)?;
            let is_report = |file: &PathBuf| same_file::is_same_file(file, path).unwrap_or(false);
            ensure!(
                report.target().is_none() || !inputs.files.iter().any(is_report),
                "--report would replace an input"
            );
            if inputs.shard.is_none_or(Shard::is_first) {
                report.write(&header)?;
            }
        }
        let progress = Progress::new(&session.options);
        let (tally, headings, position) = Default::default();
        Ok(Self {
            session,
            inputs,
            task,
            results,
            report,
            progress,
            tally,
            name_width,
            headings,
            position,
        })
    }

    /// Runs the task over one input, or over the records that start in `range` of it.
    fn read(&mut self, origin: &Origin, range: Range<u64>) -> Result<()> {
        self.position = Position {
            earlier: self.position.earlier + self.position.records,
            ..Position::default()
        };
        let is_output = |file: &_| self.results.feeds(file) || self.report.feeds(file);
        let (source, watch) = origin.open(!self.session.options.no_mmap, &is_output)?;
        self.progress.restart(source.length.map(|length| length.min(range.end)));

        let options = Options {
            layout: self.inputs.from,
            column: self.inputs.column.clone(),
            is_column_optional: self.inputs.is_column_optional,
            answers: self.task.answers(),
            holds_answers: false,
        };
        let (chunks, format) = Chunks::start(source, &options)?;
        ensure!(
            format.has_answers || !self.task.needs_answers(),
            "this layout has no field for an answer; give the answers as a second file"
        );
        self.task.open(&origin.name(), &format);
        self.position.lines = format.preamble_lines.into();
        let input = Input {
            name: origin.name(),
            name_width: self.name_width,
            layout: format.layout,
            first_layout: self.headings.first_layout().unwrap_or(format.layout),
            header: format.header,
            envelope: format.envelope.clone(),
        };
        let heading = self.task.heading(&input);
        let envelope = format.envelope.as_ref().filter(|_| matches!(heading, Heading::Copied));
        self.results.write(&self.headings.next(&heading, &format, self.inputs.shard)?)?;

        let workers = self.session.workers;
        let (task, is_quiet) = (self.task.clone(), self.results.is_nowhere());
        let plan = Plan { task, input, range, is_quiet, pace: Pace::new(workers.threads) };
        // Each copied record of a document brings a separator, which the first of a list must lose.
        let (separator, mut is_first) =
            (envelope.map_or(0, |envelope| envelope.separator.len()), true);
        let (mut malformed, mut invalid) = (Notice::default(), Notice::default());
        let result =
            workers.run_in_order(jobs(plan, chunks, self.position), &mut |piece: Piece| {
                let skip = if is_first && piece.starts_with_separator { separator } else { 0 };
                is_first = if piece.text.is_empty() { is_first } else { piece.ends_with_divider };
                self.write_piece(&piece, skip)?;
                malformed.extend(piece.malformed);
                invalid.extend(piece.invalid);
                Ok(())
            });
        watch.check()?;
        self.progress.clear();
        for message in
            [malformed.message("malformed"), invalid.message("invalid")].into_iter().flatten()
        {
            complain(format_args!("{}: {message}", origin.name()));
        }
        result?;
        Ok(self.results.write(envelope.map_or(&[], |envelope| &envelope.footer))?)
    }

    fn write_piece(&mut self, piece: &Piece, skip: usize) -> Result<()> {
        self.tally += piece.tally;
        self.position.lines += u64::from(piece.lines);
        self.position.records += piece.records;
        self.results.write(&piece.text[skip..])?;
        self.report.write(&piece.report)?;
        self.progress.advance(piece.bytes as u64, self.tally.puzzles);
        Ok(())
    }

    /// Ends a run whose reader has gone, with the status of what was seen so far.
    fn abandon(self, is_complete: bool) -> Result<Ending> {
        if let Some(path) = self.report.target().or(self.results.target()) {
            bail!("{} was not written, because the other output was closed early", path.display());
        }
        Ok(Ending { status: self.status(is_complete), is_written: false })
    }

    fn status(&self, is_complete: bool) -> Status {
        if is_complete { self.task.status(&self.tally) } else { Status::Failed }
    }
}
