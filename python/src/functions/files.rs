//! `read`, `inspect` and `write`.

use std::ffi::CString;
use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::vec;

use ninefold::Grid;
use ninefold::io::{
    Answers, Batch, Column, Error, ErrorKind, Field, Fields, InputFile, ONLY_READ, OutputFormat,
    ReadOptions, Reader, Record, Value, WriteOptions, Writer, format_in_name,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyMemoryError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{Cells, Gaps, Puzzles, choose, to_array};
use crate::work::{Failure, Threads};

/// What the system refuses is an `OSError`, and what a file holds is a `ValueError`.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match (error.kind(), error.cause().raw_os_error()) {
            (ErrorKind::Cancelled, _) => pyo3::exceptions::PyKeyboardInterrupt::new_err(()),
            (ErrorKind::Write, _) | (_, Some(_)) => {
                io::Error::new(error.cause().kind(), message).into()
            }
            _ => PyValueError::new_err(message),
        })
    }
}

pub struct NameOrNumber(Column);

impl FromPyObject<'_, '_> for NameOrNumber {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match value.is_instance_of::<PyString>() {
            true => Column::Name(value.extract()?),
            false => Column::Number(value.extract::<NonZero<usize>>()?.get()),
        }))
    }
}

/// The arguments that override a guess about a file.
fn read_options(
    column: Option<NameOrNumber>,
    layout: Option<&str>,
    separator: Option<char>,
    skip_lines: u32,
    header_lines: Option<u32>,
) -> PyResult<ReadOptions> {
    let options = ReadOptions::new()
        .with_column(column.map(|column| column.0))
        .with_layout(layout.map(|word| choose("layout", word)).transpose()?)
        .with_skipped_lines(skip_lines)
        .with_header_lines(header_lines);
    let Some(separator) = separator else { return Ok(options) };
    let unknown = || PyValueError::new_err("separator must be one of , ; | : a tab or a space");
    options.with_separator(separator).ok_or_else(unknown)
}

/// A file, or the files of a folder one after another.
struct Parts {
    reader: Reader<'static>,
    later: vec::IntoIter<InputFile>,
    options: ReadOptions,
}

impl Parts {
    fn open(path: PathBuf, options: ReadOptions) -> Result<Self, Failure> {
        let mut later = InputFile::list(path)?.into_iter();
        let reader = later.next().expect("a list has a file").open(&options)?;
        Ok(Self { reader, later, options })
    }

    /// Goes on to the next file. `false` if there is none.
    fn advance(&mut self) -> Result<bool, Failure> {
        let Some(next) = self.later.as_slice().first() else { return Ok(false) };
        self.reader = next.open(&self.options)?;
        Ok(self.later.next().is_some())
    }
}

/// Warns, as the command does, if the scanner was used unasked.
fn warn_of_scanning(py: Python<'_>, reader: &Reader<'_>) -> PyResult<()> {
    let Some(note) = reader.scanning_note() else { return Ok(()) };
    let message = CString::new(format!("{}: {note}", reader.name()))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)
}

/// What is made of each record.
#[derive(Clone, Copy)]
struct Harvest {
    marks: bool,
    skip_malformed: bool,
}

impl Harvest {
    fn width(self) -> usize {
        if self.marks { 729 } else { 81 }
    }

    fn bytes(self, batch: &Batch<'_>, file: &str) -> Result<Vec<u8>, Failure> {
        let mut malformed = batch.records().filter_map(|record| record.grid().err());
        if !self.skip_malformed
            && let Some(malformed) = malformed.next()
        {
            return Err(PyValueError::new_err(format!("{file}: {malformed}")).into());
        }
        if !self.marks {
            return Ok(Grid::slice_as_bytes(batch.grids()).to_vec());
        }
        let marks = |record: Record<'_>| {
            record.marks().copied().or(record.grid().ok().map(Grid::candidates))
        };
        Ok(batch.records().filter_map(marks).flat_map(|it| it.bytes().as_ref().to_vec()).collect())
    }

    fn array(self, py: Python<'_>, bytes: Vec<u8>) -> PyResult<Bound<'_, PyAny>> {
        let array = to_array(py, bytes)?.into_any();
        if !self.marks {
            return Ok(array);
        }
        array.call_method1("astype", ("bool",))?.call_method1("reshape", (-1, 81, 9))
    }
}

/// The grids of any file or folder that the command reads, as an `(N, 81)` array of `uint8`.
///
/// `column` is a name, or a position from 1. With `batch_size`, an iterator over arrays of so many
/// grids, in bounded memory. A damaged record raises `ValueError` unless `skip_malformed` is set.
/// With `marks`, the array is `(N, 81, 9)` flags, and the file may hold pencil marks. `layout`,
/// `separator`, `skip_lines` and `header_lines` override a guess, as the command's options do.
#[pyfunction]
#[pyo3(signature = (path, *, column=None, layout=None, separator=None, skip_lines=0, header_lines=None, batch_size=None, marks=false, skip_malformed=false, threads=None))]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<NameOrNumber>,
    layout: Option<&str>,
    separator: Option<char>,
    skip_lines: u32,
    header_lines: Option<u32>,
    batch_size: Option<NonZero<usize>>,
    marks: bool,
    skip_malformed: bool,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let options =
        read_options(column, layout, separator, skip_lines, header_lines)?.with_marks(marks);
    let (threads, harvest) = (Threads::new(py, threads)?, Harvest { marks, skip_malformed });
    let mut parts = py.detach(|| Parts::open(path, options)).map_err(|failure| failure.0)?;
    if let Some(size) = batch_size {
        warn_of_scanning(py, &parts.reader)?;
        let (state, cells) =
            (Mutex::new((parts, Vec::new())), size.get().saturating_mul(harvest.width()));
        return Batches { state, cells, harvest }.into_bound_py_any(py);
    }
    let mut all = Vec::new();
    let mut keep = |cells: Vec<u8>| {
        all.try_reserve(cells.len()).map_err(|_| PyMemoryError::new_err(()))?;
        all.extend_from_slice(&cells);
        Ok(())
    };
    loop {
        let (file, reader) = (parts.reader.name().to_owned(), &mut parts.reader);
        threads.watch(|run| reader.read_with(run, |it| harvest.bytes(it, &file), &mut keep))?;
        warn_of_scanning(py, reader)?;
        py.check_signals()?;
        if !py.detach(|| parts.advance()).map_err(|failure| failure.0)? {
            break;
        }
    }
    all.shrink_to_fit();
    harvest.array(py, all)
}

/// How a file is read and why, as the dict that `ninefold inspect --json` writes.
///
/// Of a folder, it describes the first file.
#[pyfunction]
#[pyo3(signature = (path, *, column=None, layout=None, separator=None, skip_lines=0, header_lines=None))]
pub fn inspect<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<NameOrNumber>,
    layout: Option<&str>,
    separator: Option<char>,
    skip_lines: u32,
    header_lines: Option<u32>,
) -> PyResult<Bound<'py, PyAny>> {
    let options = read_options(column, layout, separator, skip_lines, header_lines)?;
    let options = options.with_answers(Answers::Detect).with_marks(true);
    let inspection = py.detach(|| Ok::<_, Failure>(Parts::open(path, options)?.reader.inspect()?));
    let json = inspection.map_err(|failure| failure.0)?.to_json();
    py.import("json")?.call_method1("loads", (json,))
}

/// The arrays of `read(path, batch_size=...)`.
#[pyclass(frozen, module = "ninefold._ninefold")]
pub struct Batches {
    /// With the cells that have been read and not given.
    state: Mutex<(Parts, Vec<u8>)>,
    cells: usize,
    harvest: Harvest,
}

#[pymethods]
impl Batches {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let step = || {
            let (parts, held) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
            let reader = &mut parts.reader;
            let file = reader.name().to_owned();
            // Its batch is gone, so reading on would lose records.
            if let Some((first, _)) = reader.malformed().filter(|_| !self.harvest.skip_malformed) {
                return Err(PyValueError::new_err(format!("{file}: {first}")).into());
            }
            if held.len() < self.cells
                && let Some(batch) = reader.next_batch()?
            {
                held.extend(self.harvest.bytes(&batch, &file)?);
                return Ok(None);
            }
            if held.len() < self.cells && parts.advance()? {
                return Ok(None);
            }
            Ok::<_, Failure>(Some(held.drain(..self.cells.min(held.len())).collect::<Vec<_>>()))
        };
        loop {
            match py.detach(step).map_err(|failure| failure.0)? {
                Some(cells) => {
                    return (!cells.is_empty()).then(|| self.harvest.array(py, cells)).transpose();
                }
                None => py.check_signals()?,
            }
        }
    }
}

/// Writes puzzles, and any `solutions` beside them. An old file is replaced only once all is written.
///
/// A name that ends in .parquet, .npy, .csv or .jsonl gets that format, and any other a puzzle a
/// line, unless `to` names a layout of text. One that ends in .gz or .zst is compressed.
#[pyfunction]
#[pyo3(signature = (path, puzzles, solutions=None, *, to=None, blank=None))]
pub fn write(
    path: PathBuf,
    puzzles: &Bound<'_, PyAny>,
    solutions: Option<&Bound<'_, PyAny>>,
    to: Option<&str>,
    blank: Option<char>,
) -> PyResult<()> {
    let named = format_in_name(&path);
    if named.is_some_and(|end| ONLY_READ.contains(&end)) {
        return Err(PyValueError::new_err("only .parquet and .npy are written as typed columns"));
    }
    let style = to.or(named.filter(|end| ["csv", "jsonl"].contains(end))).unwrap_or("line");
    let names = ["puzzle"].into_iter().chain(solutions.map(|_| "solution"));
    let form = OutputFormat::Grids(choose("to", style)?);
    let options = WriteOptions::new(form, Fields::new(names.map(Field::grid)));
    let options = blank.map_or(Some(options.clone()), |blank| options.with_blank(blank));
    let options =
        options.ok_or_else(|| PyValueError::new_err("blank must be one of . 0 - _ x X *"))?;
    let (py, puzzles) = (puzzles.py(), Puzzles::or_marks(puzzles)?);
    let marks = puzzles.marks();
    let solutions =
        solutions.map(|it| puzzles.beside("solutions", it, Gaps::Refuse)).transpose()?;
    let (count, puzzles, solutions) =
        (puzzles.count, puzzles.grids(), solutions.as_ref().map(Puzzles::grids));
    Threads::new(py, Some(1))?.watch(|run| {
        const AT_ONCE: usize = 8192;
        let mut writer = Writer::create(path, options)?;
        for start in (0..count.max(1)).step_by(AT_ONCE) {
            run.cancel_flag().check()?;
            let rows = start..count.min(start + AT_ONCE);
            let solutions = solutions.as_ref().map(|it| it.get(rows.clone())).transpose()?;
            let solution =
                |nth: usize| solutions.as_ref().map_or(Value::Missing, |it| Value::Grid(&it[nth]));
            let puzzles = puzzles.get(rows)?;
            writer.write_rows(puzzles.iter().enumerate().map(|(nth, it)| {
                [
                    marks.map_or(Value::Grid(it), |all| Value::Marks(&all[start + nth])),
                    solution(nth),
                ]
            }))?;
        }
        Ok(writer.commit()?)
    })
}
