//! `audit`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ninefold::Solver;
use ninefold::io::{Column, Fields, InputFile, OutputFormat, ReadOptions, WriteOptions, Writer};
use ninefold::jobs::{Audit, Entry, Finding, Part, Source};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::files::{NameOrNumber, warn_of_guesses};
use crate::convert::{Handling, Puzzles, Word, choose, list_of, sizing, texts_beside};
use crate::errors::{attempt, shown};
use crate::work::{Failure, Threads};

/// The rows of a column that are audited at once.
const ROWS_AT_ONCE: usize = 1 << 15;

/// A `Report` of what is wrong with a collection: a dict with the keys of the command's JSON, such as
/// "is_sound", "counts" and "findings". It prints as a summary, and a notebook shows its page.
///
/// `source` is a path or a list of paths. `column`, `answers`, `id` and `label` then name fields, and
/// `clean` is a file for the records with no finding. Or `source` is a batch of puzzles, and `answers`,
/// `id` and `label` have a value for each. `against` is either kind too, and adds leaks. `sample` is how
/// many puzzles are rated, or "all". `ignore` lists kinds that are no findings. What is no grid is a finding, and never raises.
#[pyfunction]
#[pyo3(
    signature = (source, *, answers=None, id=None, label=None, against=None, ignore=None, sample=None, clean=None, column=None, size=None, r#box=None, alphabet=None, cells=None, threads=None),
    text_signature = "(source, *, answers=None, id=None, label=None, against=None, ignore=None, sample=1000, clean=None, column=None, size=None, box=None, alphabet=None, cells=None, threads=None)"
)]
pub fn audit<'py>(
    source: &Bound<'py, PyAny>,
    answers: Option<&Bound<'py, PyAny>>,
    id: Option<&Bound<'py, PyAny>>,
    label: Option<&Bound<'py, PyAny>>,
    against: Option<&Bound<'py, PyAny>>,
    ignore: Option<&Bound<'py, PyAny>>,
    sample: Option<&Bound<'py, PyAny>>,
    clean: Option<PathBuf>,
    column: Option<NameOrNumber>,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = source.py();
    let sample = sample.map(shown).transpose()?.map(|it| it.parse()).transpose();
    let sample = sample.map_err(|cause| PyValueError::new_err(format!("sample: {cause}")))?;
    let handling = Handling::new("mark", cells)?.sized(sizing(size, r#box, alphabet)?, true);
    let (files, column) = (paths(source)?, column.map(|it| it.0));
    if files.is_none() && (clean.is_some() || column.is_some()) {
        return Err(PyValueError::new_err("clean and column are for files, and source is no path"));
    }
    let references = against.map(paths).transpose()?.flatten();
    let mut inputs = files.iter().chain(&references).flatten();
    if let Some(clean) = clean.as_ref().and_then(|path| path.canonicalize().ok())
        && inputs.any(|path| path.canonicalize().is_ok_and(|it| it == clean))
    {
        return Err(PyValueError::new_err("clean would replace an input"));
    }
    let field = |value: Option<&Bound<'_, PyAny>>| -> PyResult<Option<Column>> {
        value.filter(|_| files.is_some()).map(|it| Ok(it.extract::<NameOrNumber>()?.0)).transpose()
    };
    let kind = |word: &Bound<'_, PyAny>| choose("ignore", &shown(word)?);
    let ignored =
        ignore.map(list_of).transpose()?.iter().flatten().map(kind).collect::<PyResult<_>>()?;
    let audit = &Audit::new(Solver::new(), sample.unwrap_or_default(), field(id)?, field(label)?)
        .ignoring(ignored);
    let options = ReadOptions::new().with_cells(handling.cells).with_sizing(handling.sizing);
    let pass = Pass { py, audit, threads: Threads::new(py, threads)?, handling };

    if let Some(against) = against {
        let named = column.clone().filter(|it| matches!(it, Column::Name(_)));
        match references {
            Some(files) => {
                pass.files(&files, &options.clone().with_column_if_present(named), true, None)
            }
            None => pass.list(Source::list("against").as_reference(), against, [None; 3]),
        }?;
    }
    let findings = match &files {
        Some(files) => pass.files(
            files,
            &audit.reading(options.with_column(column), field(answers)?),
            false,
            clean,
        ),
        None => pass.list(Source::list("puzzles"), source, [answers, id, label]),
    }?;
    let texts = pass.threads.watch(|run| {
        let report = audit.finish(run, &|_, _| ())?;
        Ok((report.to_json(&findings), report.to_html(), report.to_string()))
    })?;
    py.import("ninefold._shown")?.call_method1("Report", texts)
}

/// `None` unless it is a path, or a list that starts with one that exists.
fn paths(value: &Bound<'_, PyAny>) -> PyResult<Option<Vec<PathBuf>>> {
    if value.is_instance_of::<PyString>() || value.hasattr("__fspath__")? {
        return Ok(Some(vec![value.extract()?]));
    }
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    if !is_list || value.is_empty()? {
        return Ok(None);
    }
    let first = value.get_item(0)?;
    let exists = attempt(value.py(), first.extract::<PathBuf>())?.is_some_and(|path| path.exists());
    (exists || first.hasattr("__fspath__")?).then(|| value.extract()).transpose()
}

/// Each method gives the findings as JSON.
struct Pass<'a, 'py> {
    py: Python<'py>,
    audit: &'a Audit,
    threads: Threads<'py>,
    handling: Handling,
}

impl<'py> Pass<'_, 'py> {
    fn files(
        &self,
        paths: &[PathBuf],
        options: &ReadOptions,
        are_references: bool,
        clean: Option<PathBuf>,
    ) -> PyResult<Vec<String>> {
        let raise = |error| Failure::from(error).0;
        let (audit, mut findings) = (self.audit, Vec::new());
        let copies = WriteOptions::new(OutputFormat::Copied, Fields::default());
        let mut clean =
            clean.map(|path| Writer::create(path, copies)).transpose().map_err(raise)?;
        for path in paths {
            for file in InputFile::list(path).map_err(raise)? {
                let mut reader = self.py.detach(|| file.open(options)).map_err(raise)?;
                let source = Source::file(&reader);
                audit.begin(if are_references { source.as_reference() } else { source });
                let found = Mutex::new(&mut findings);
                self.threads.watch(|run| {
                    reader.write_among(run, &mut clean, |batch, rows| {
                        let own = audit.add_batch::<Failure>(run, batch)?;
                        for rows in rows {
                            own.sound_among(batch.records())
                                .try_for_each(|it| rows.push(&it, &()))?;
                        }
                        let lines = Vec::from_iter(own.all.iter().map(Finding::to_json));
                        let keep =
                            || found.lock().unwrap_or_else(PoisonError::into_inner).extend(lines);
                        Ok(batch.in_turn(keep)?)
                    })
                })?;
                warn_of_guesses(self.py, &reader, self.handling.cells)?;
            }
        }
        clean.map_or(Ok(()), Writer::commit).map_err(raise)?;
        Ok(findings)
    }

    fn list(
        &self,
        source: Source,
        puzzles: &Bound<'py, PyAny>,
        [answers, ids, labels]: [Option<&Bound<'py, PyAny>>; 3],
    ) -> PyResult<Vec<String>> {
        let puzzles = Puzzles::new(puzzles, self.handling.clone())?;
        let answers =
            answers.map(|it| puzzles.beside("answers", it, self.handling.clone())).transpose()?;
        let (count, audit) = (puzzles.count, self.audit);
        let texts = |name, column: Option<_>| {
            column.map_or(Ok(Vec::new()), |it| texts_beside(name, it, count))
        };
        let (ids, labels) = (texts("id", ids)?, texts("label", labels)?);
        let (puzzles, answers) = (puzzles.grids(), answers.as_ref().map(Puzzles::grids));
        audit.begin(source);
        self.threads.watch(|run| {
            let mut findings = Vec::new();
            for start in (0..count).step_by(ROWS_AT_ONCE) {
                let rows = start..count.min(start + ROWS_AT_ONCE);
                let answers = answers.as_ref().map(|it| it.load(rows.clone())).transpose()?;
                let mut answers = answers.into_iter().flatten();
                let entries = Vec::from_iter(
                    puzzles.load(rows.clone())?.into_iter().zip(rows).map(|(puzzle, row)| {
                        let present =
                            |it: Option<_>| it.unwrap_or_else(|| Err("there is no grid".into()));
                        Entry {
                            line: row as u64,
                            number: 0,
                            puzzle: present(puzzle),
                            answer: answers.next().map(present),
                        }
                    }),
                );
                let text = |all: &[String], nth| {
                    all.get::<usize>(start + nth).filter(|it| !it.is_empty()).cloned()
                };
                let part = Part {
                    entries: &entries,
                    id: &|nth| text(&ids, nth),
                    label: &|nth| text(&labels, nth),
                    in_turn: &|step| run.cancel_flag().check().map(|()| step()),
                };
                findings.extend(audit.add::<Failure>(run, &part)?.all.iter().map(Finding::to_json));
            }
            Ok(findings)
        })
    }
}
