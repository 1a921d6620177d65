//! Running a task over the inputs, one after another.

mod notes;
mod tally;
mod task;

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};

pub(super) use self::notes::{Notes, Topic};
pub(super) use self::tally::{Outcome, Status};
pub(super) use self::task::{Ending, Output, Process, Task, class_keys};
use super::input::{Origin, WHOLE};
use super::output::{
    Destination, POINTER, Progress, advise_on_cells, complain, complain_of, ignores,
    is_closed_pipe, is_write_error,
};
use super::process::MappedFile;
use crate::choice::Choice;
use crate::io::{ReadOptions, WriteOptions};
use crate::run::lock;

impl Task<'_> {
    /// Makes the pass, and prints the usual summary.
    pub fn run(&self, process: Process<'_>) -> Result<Status> {
        Ok(self.pass(process)?.summarize(self.context, ""))
    }

    /// Reads every input, and then commits the outputs unless one could not be read.
    pub fn pass(&self, process: Process<'_>) -> Result<Ending> {
        self.inputs.layout.size.shape()?;
        let named = Origin::list(&self.inputs.files);
        let origins = self.origins.unwrap_or(&named);
        let whole = || Ok(vec![WHOLE; origins.len()]);
        let ranges = self.inputs.shard.map_or_else(whole, |shard| shard.ranges(origins))?;
        let mut all_results =
            self.results.iter().chain(self.report.iter().map(|(_, _, options)| options));
        let mut reading =
            self.reading.clone().copying_nothing(!all_results.any(WriteOptions::keeps_records));
        if !self.context.options.no_mmap {
            // SAFETY: the manual tells users not to change a file that is being read. The worst
            // that follows is a SIGBUS, which `MappedFile` turns into a message and status 2.
            reading = unsafe { reading.with_mapping() };
        }
        let progress = &if origins.iter().any(Origin::is_terminal) {
            Progress::hidden()
        } else {
            Progress::new()
        };
        let (outputs, notes) = (self.create_outputs(origins, progress)?, Notes::default());
        let mut pass = Pass {
            task: self,
            process,
            origins,
            progress,
            outputs,
            notes,
            records: 0,
            is_split_soundly: true,
        };
        let (mut is_whole, mut is_wanted) = (true, true);
        for (nth, range) in ranges.into_iter().enumerate() {
            match pass.read(nth, reading.clone().with_range(range.clone()), range.end) {
                Ok(()) => {}
                Err(error) if is_closed_pipe(&error) => {
                    is_wanted = false;
                    break;
                }
                Err(error) if is_write_error(&error) => return Err(error),
                Err(error) => {
                    progress.aside(|| complain_of(&error));
                    is_whole = false;
                }
            }
        }
        let Pass { mut outputs, notes: Notes { tally, .. }, is_split_soundly, .. } = pass;
        let file = outputs.iter().rev().find_map(|output| output.writer.target());
        if let Some(path) = file.filter(|_| !is_wanted) {
            bail!("{} was not written, because the other output was closed early", path.display());
        }
        let is_written = is_whole && is_wanted;
        if is_written {
            (self.last_rows)(&mut outputs[0].writer, progress)?;
            Destination::commit_all(outputs)?;
        }
        let status = if is_whole { tally.status() } else { Status::Failed };
        Ok(Ending {
            tally,
            status,
            is_written,
            is_split_soundly,
            seconds: is_wanted.then(|| progress.seconds()),
        })
    }

    /// The results, the report, and any further results.
    fn create_outputs<'p>(
        &self,
        origins: &[Origin],
        progress: &'p Progress,
    ) -> Result<Vec<Destination<'p>>> {
        let Self { context, inputs, .. } = *self;
        let Some(options) = &self.results else {
            return Ok(vec![Destination::for_text(None)?, Destination::for_text(None)?]);
        };
        let options = &context.with_cells(options.clone());
        let longest_name = origins.iter().map(|origin| origin.name().len()).max();
        let create = |path, mut options: WriteOptions| {
            if let Some(longest) = longest_name.filter(|_| origins.len() > 1) {
                options = options.with_input_names(longest);
            }
            if let Some(shard) = inputs.shard {
                options = options.as_part(shard.is_first());
                options.is_last_part = shard.is_last();
            }
            Destination::create(path, options, Some(progress))
        };
        let results = create(context.results_path(), options.clone())?.with_json_flag(self.json);
        let report = match self.report.clone() {
            Some((option, path, options)) => {
                let report = create(Some(path), options)?;
                let are_both_stdout =
                    path == Path::new("-") && context.results_path() == Some(path);
                ensure!(
                    !are_both_stdout && !report.writer.collides_with(&results.writer),
                    "the results and {option} would go to the same file; send one elsewhere with -o, or drop the results with -q"
                );
                let is_report = |file: &Path| same_file::is_same_file(file, path).unwrap_or(false);
                ensure!(
                    report.writer.target().is_none()
                        || !origins.iter().filter_map(Origin::path).any(is_report),
                    "{option} would replace an input"
                );
                report
            }
            None => Destination::for_text(None)?,
        };
        let mut outputs = vec![results, report];
        for path in self.further_results {
            let further = create(context.unless_quiet(path), options.clone())?;
            let is_taken = outputs.iter().any(|other| other.writer.collides_with(&further.writer));
            ensure!(!is_taken, "{} would get two of the outputs", path.display());
            outputs.push(further);
        }
        Ok(outputs)
    }
}

struct Pass<'a> {
    task: &'a Task<'a>,
    process: Process<'a>,
    origins: &'a [Origin],
    progress: &'a Progress,
    outputs: Vec<Destination<'a>>,
    notes: Notes,
    /// Of the inputs so far.
    records: u64,
    is_split_soundly: bool,
}

impl Pass<'_> {
    /// Processes the records of one input that start before the byte `end`.
    fn read(&mut self, nth_file: usize, reading: ReadOptions, end: u64) -> Result<()> {
        let Self { task, process, origins, progress, .. } = *self;
        let (file, files) = (&origins[nth_file].name(), origins.len());
        let _mapped = MappedFile::announce(file);
        let mut reader = task.open(&origins[nth_file], &reading.after(self.records))?;
        progress.aside(|| (task.admit)(&reader))?;
        let tell =
            |note: &String| progress.aside(|| complain(format_args!("{file}: {note}{POINTER}")));
        for option in task.inputs.layout.unheeded(reader.layout()).filter(|_| nth_file == 0) {
            let layout = reader.layout().word();
            progress.aside(|| ignores(option, format_args!("{file} is read as {layout}")));
        }
        progress.aside(|| advise_on_cells(&reader, "--cells", task.inputs.layout.cells));
        reader
            .variant_note()
            .inspect(|note| progress.aside(|| complain(format_args!("{file}: {note}"))));
        let first_note = reader.scanning_note().inspect(tell);
        progress.restart(reader.length().map(|length| length.min(end)));

        let (all_notes, run) = (Mutex::new(&mut self.notes), &progress.follow(&task.context.run));
        let writers = self.outputs.iter_mut().map(|output| &mut output.writer);
        let ending = reader.write_among(run, writers, |batch, all| {
            let [rows, report, further @ ..] = all else { unreachable!("there are two outputs") };
            let (notes, run) = (Notes::default(), &run.clone().with_cancel(batch.halt().clone()));
            let mut out =
                Output { rows, report, further, notes, run, progress, file, nth_file, files };
            out.notes.tally.puzzles = batch.len() as u64;
            let processed = process(batch, &mut out);
            let mut notes = lock(&all_notes);
            notes.add(out.notes);
            progress.advance(batch.bytes() as u64, || format!("{} puzzles", notes.tally.puzzles));
            processed
        });
        self.records += reader.records_read();
        self.is_split_soundly &= reader.is_split_soundly();
        reader.scanning_note().iter().filter(|_| first_note.is_none()).for_each(tell);
        if let Some((first, count)) = reader.malformed() {
            // Where most records are malformed, they were probably not read as they were meant.
            let pointer = if count > 2 && 2 * count > reader.records_read() { POINTER } else { "" };
            self.notes.add_malformed(first, count, pointer);
        }
        for message in self.notes.take_messages() {
            progress.aside(|| complain(format_args!("{file}: {message}")));
        }
        ending
    }
}
