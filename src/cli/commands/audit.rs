//! `ninefold audit`

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Error, Result, ensure};

use super::against::{Against, AgainstOptions};
use super::page::PageOption;
use crate::cli::choices;
use crate::cli::context::{Context, spare};
use crate::cli::options::{Inputs, copies};
use crate::cli::output::{Progress, complain};
use crate::cli::run::{Status, Task};
use crate::io::{Column, Field, Fields, Layout, OutputFormat, Reader, Value, WriteOptions, Writer};
use crate::jobs::{Audit, AuditReport, Fault, Sample, Source};

/// Say whether a collection is sound, and what is wrong with it
///
/// In one pass it finds malformed records, puzzles with no solution or several, wrong stored answers,
/// and duplicates: exact, isomorphic, or with the same solution. It also counts clues and symmetries,
/// and rates a sample. With -o report.html it writes a page with charts and the first offending grids.
///
/// The exit status is 0 if nothing is found, 1 if something is, and 2 if an input cannot be read.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The field that names each record in the findings, by name or by position from 1
    #[arg(long, value_name = "NAME|N")]
    id: Option<Column>,
    /// The field that says how hard each puzzle is, to set against its grade
    #[arg(long, value_name = "NAME|N")]
    label: Option<Column>,
    /// The field that holds the stored answer [default: the one that `verify` would grade, unless it
    /// is named like a model's replies]
    #[arg(long, value_name = "NAME|N")]
    answers: Option<Column>,
    /// Kinds of finding that are no fault in this collection, separated by commas
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = choices::words::<Fault>())]
    ignore: Vec<Fault>,
    /// How many puzzles to rate, chosen at random, or `all` [default: 1000]
    #[arg(long, value_name = "N")]
    sample: Option<Sample>,
    #[command(flatten)]
    against: AgainstOptions,
    /// Also copy the records with no finding to FILE, byte for byte
    #[arg(long, value_name = "FILE")]
    clean: Option<PathBuf>,
    /// Write every finding and every figure as one JSON object, instead of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let Self { id, label, answers, ignore, sample, against, clean, json, page, inputs } = self;
        ensure!(inputs.shard.is_none(), "audit must see every record, so it cannot take --shard");
        ensure!(
            clean.is_none() || clean.as_deref() != context.results_path(),
            "the results and --clean would go to the same file; send one elsewhere with -o, or drop the results with -q"
        );
        context.spare(inputs.files.iter().chain(&against.against))?;
        spare("--clean", clean.as_ref(), &against.against)?;
        let (page, context) = page.divert(context)?;
        let audit =
            Audit::new(context.solver, sample.unwrap_or_default(), id, label).ignoring(ignore);
        let results = WriteOptions::new(OutputFormat::Plain, Fields::new([Field::text("audit")]));
        let task = Task::new(&context, &inputs, results).with_sizes();

        let begin = &|input: &Reader<'_>| audit.begin(Source::file(input).as_reference());
        let (references, ending) = Against::read(
            &task,
            &against.list(&inputs)?,
            against.against_column,
            begin,
            &|batch, out| audit.add_batch(out.run, batch).map(drop),
        )?;
        if !ending.is_written {
            return Ok(Status::Failed);
        }

        let (has_findings, report) = (AtomicBool::new(false), RefCell::new(None));
        let last_rows = &|writer: &mut Writer<'_>, progress: &Progress| {
            let finished = finish(&audit, &context, progress)?;
            let text = match (json, has_findings.load(Relaxed)) {
                (true, true) => finished.json_end() + "\n",
                (true, false) => finished.to_json(&[]) + "\n",
                (false, _) => finished.to_string(),
            };
            report.replace(Some(finished));
            Ok(writer.write_bytes(text.as_bytes())?)
        };
        let task = Task {
            reading: audit.reading(task.reading.clone(), answers),
            json: Some(json),
            report: clean.as_deref().map(|path| ("--clean", path, copies())),
            admit: &|input| {
                if clean.is_some() && input.layout() == Layout::Text {
                    complain(format_args!(
                        "{}: --clean copies only the stretches of free text that hold grids",
                        input.name()
                    ));
                }
                audit.begin(Source::file(input));
                references.announce(input)
            },
            last_rows,
            ..task
        };
        let audited = task.pass(&|batch, out| {
            let findings = audit.add_batch::<Error>(out.run, batch)?;
            findings.sound_among(batch.records()).try_for_each(|it| out.report.push(&it, &()))?;
            if json && !findings.all.is_empty() {
                has_findings.store(true, Relaxed);
                let records = Vec::from_iter(batch.records());
                for (finding, number) in findings.all.iter().zip(findings.earlier..) {
                    let before = if number == 0 { AuditReport::JSON_START } else { "," };
                    let line = before.to_owned() + &finding.to_json();
                    out.rows.push(&records[finding.nth], &[Value::Text(&line)])?;
                }
            }
            Ok(())
        })?;
        let Some(report) = report.take() else { return Ok(audited.status) };
        page.map_or(Ok(()), |page| page.finish_with(report.to_html().as_bytes()))?;
        audited.summarize(&context, "");
        // A malformed record of --against may hide a leak.
        Ok(if ending.status == Status::Failed {
            Status::Failed
        } else {
            Status::Passed.rejected_if(!report.is_sound())
        })
    }
}

fn finish(audit: &Audit, context: &Context, progress: &Progress) -> Result<AuditReport> {
    progress.restart(None);
    let show = &|done, all| progress.advance(0, || format!("{done} of {all} rated"));
    let report = audit.finish(&context.run, show)?;
    progress.end();
    Ok(report)
}
