//! Running a task over the inputs, one after another.

mod notes;
mod tally;
mod task;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::io::{ReadOptions, WriteOptions};
use crate::run::lock;
use anyhow::{Result, bail, ensure};

pub(super) use self::notes::{Notes, Topic};
pub(super) use self::tally::{Outcome, Status, Tally};
pub(super) use self::task::{Output, Task};
use super::context::Context;
use super::input::{Origin, WHOLE};
use super::options::Inputs;
use super::output::{Destination, Progress, complain, complain_of, is_closed_pipe, is_write_error};
use super::process::MappedFile;

/// How a run ended.
pub(super) struct Ending {
    pub status: Status,
    /// Whether every input was read to its end, so that output files were replaced.
    pub is_written: bool,
}

/// Runs `task` over the inputs, as the options say.
pub(super) fn run(context: &Context, inputs: &Inputs, task: &dyn Task) -> Result<Status> {
    Ok(run_over(&Origin::list(&inputs.files), context, inputs, task)?.status)
}

/// The same, with `origins` for the files.
pub(super) fn run_over(
    origins: &[Origin],
    context: &Context,
    inputs: &Inputs,
    task: &dyn Task,
) -> Result<Ending> {
    let ranges = inputs
        .shard
        .map_or_else(|| Ok(vec![WHOLE; origins.len()]), |shard| shard.ranges(origins))?;
    let progress = Progress::new();
    let mut runner = Runner::new(origins, context, inputs, task, &progress)?;
    let mut is_complete = true;
    for (origin, range) in origins.iter().zip(ranges) {
        match runner.read(origin, range) {
            Ok(()) => {}
            Err(error) if is_closed_pipe(&error) => return runner.abandon(is_complete),
            Err(error) if is_write_error(&error) => return Err(error),
            Err(error) => {
                progress.aside(|| complain_of(&error));
                is_complete = false;
            }
        }
    }
    let (status, tally) = (runner.status(is_complete), runner.notes.tally);
    if is_complete {
        let verdict = task.finish();
        task.last_rows(&mut runner.outputs[0].writer)?;
        runner.outputs.into_iter().try_for_each(Destination::commit)?;
        verdict?;
    }
    progress.end();
    context.summarize(|| {
        let details = if is_complete { task.details(&tally) } else { String::new() };
        format!("{tally} in {:.2} s{details}", progress.seconds())
    });
    Ok(Ending { status, is_written: is_complete })
}

struct Runner<'a> {
    context: &'a Context,
    task: &'a dyn Task,
    progress: &'a Progress,
    reading: ReadOptions,
    /// Of the inputs so far.
    records: u64,
    has_several_inputs: bool,
    /// The results, the report, and any further results.
    outputs: Vec<Destination<'a>>,
    notes: Notes,
}

impl<'a> Runner<'a> {
    fn new(
        origins: &[Origin],
        context: &'a Context,
        inputs: &Inputs,
        task: &'a dyn Task,
        progress: &'a Progress,
    ) -> Result<Self> {
        let longest_name = origins.iter().map(|origin| origin.name().len()).max();
        let has_several_inputs = origins.len() > 1;
        let create = |path, mut options: WriteOptions| {
            if let Some(longest) = longest_name.filter(|_| has_several_inputs) {
                options = options.with_input_names(longest);
            }
            if let Some(shard) = inputs.shard {
                options = options.as_part(shard.is_first());
            }
            Destination::create(path, options, Some(progress))
        };
        let results = create(context.results_path(), task.results())?;
        let report = match task.report() {
            Some((path, options)) => {
                let report = create(Some(path), options)?;
                let are_both_stdout =
                    path == Path::new("-") && context.results_path() == Some(path);
                ensure!(
                    !are_both_stdout && !report.writer.collides_with(&results.writer),
                    "the results and --report would go to the same file; send one elsewhere with -o, or drop the results with -q"
                );
                let is_report =
                    |file: &PathBuf| same_file::is_same_file(file, path).unwrap_or(false);
                ensure!(
                    report.writer.target().is_none() || !inputs.files.iter().any(is_report),
                    "--report would replace an input"
                );
                report
            }
            None => Destination::for_text(None)?,
        };
        let mut outputs = vec![results, report];
        for path in task.further_results() {
            let is_silent = context.options.quiet && path == Path::new("-");
            let further = create(Some(&**path).filter(|_| !is_silent), task.results())?;
            let is_taken = outputs.iter().any(|other| other.writer.collides_with(&further.writer));
            ensure!(!is_taken, "{} would get two of the outputs", path.display());
            outputs.push(further);
        }
        let mut reading = task.reading(inputs.read_options().with_marks(task.takes_marks()));
        if !context.options.no_mmap {
            // SAFETY: the manual tells users not to change a file that is being read. The worst
            // that follows is a SIGBUS, which `MappedFile` turns into a message and status 2.
            reading = unsafe { reading.with_mapping() };
        }
        let (records, notes) = Default::default();
        Ok(Self { context, task, progress, reading, records, has_several_inputs, outputs, notes })
    }

    /// Runs the task over the records that start in `range` of one input.
    fn read(&mut self, origin: &Origin, range: Range<u64>) -> Result<()> {
        let Self { task, progress, has_several_inputs: has_other_files, .. } = *self;
        let file = &origin.name();
        let _mapped = MappedFile::announce(file);
        let mut reader =
            origin.open(&self.reading.clone().with_range(range.clone()).after(self.records))?;
        progress.aside(|| task.admit(&reader))?;
        progress.restart(reader.length().map(|length| length.min(range.end)));

        let (notes, run) = (Mutex::new(&mut self.notes), &progress.follow(&self.context.run));
        let writers = self.outputs.iter_mut().map(|output| &mut output.writer);
        let ending = reader.write_among(run, writers, |batch, all| {
            let [rows, report, further @ ..] = all else { unreachable!("there are two outputs") };
            let mut out = Output {
                rows,
                report,
                further,
                notes: Notes::default(),
                run: &run.clone().with_cancel(batch.halt().clone()),
                progress,
                file,
                has_other_files,
            };
            out.notes.tally.puzzles = batch.len() as u64;
            let processed = task.process(batch, &mut out);
            let mut notes = lock(&notes);
            notes.add(out.notes);
            progress.advance(batch.bytes() as u64, || format!("{} puzzles", notes.tally.puzzles));
            processed
        });
        self.records += reader.records_read();
        if let Some((first, count)) = reader.malformed() {
            self.notes.add_malformed(first, count);
        }
        for message in self.notes.take_messages() {
            progress.aside(|| complain(format_args!("{file}: {message}")));
        }
        ending
    }

    /// Ends a run whose reader has gone, with the status of what was seen so far.
    fn abandon(self, is_complete: bool) -> Result<Ending> {
        if let Some(path) = self.outputs.iter().rev().find_map(|output| output.writer.target()) {
            bail!("{} was not written, because the other output was closed early", path.display());
        }
        Ok(Ending { status: self.status(is_complete), is_written: false })
    }

    fn status(&self, is_complete: bool) -> Status {
        if is_complete { self.task.status(&self.notes.tally) } else { Status::Failed }
    }
}
