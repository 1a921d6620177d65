//! `read` and `inspect`.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::vec;

use ninefold::io::{
    Answers, Batch, Column, Error, ErrorKind, InputFile, Malformed, ReadOptions, Reader, Record,
    Remedy,
};
use ninefold::sized::{Shape, SizedGrid, Sizing};
use ninefold::{CellCoding, Grid};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{
    Cells, Handling, Word, character, choose, looks_like, recode, sizing, to_array, warn, whole,
};
use crate::work::{Failure, Threads};

/// What the system refuses is an `OSError`, and what a file holds is a `ValueError`.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = match error.remedy() {
            Some(Remedy::ChooseSize) => format!("{error}; give size="),
            Some(Remedy::ChooseAlphabet) => format!("{error}; give alphabet="),
            _ => error.to_string(),
        };
        Self(match (error.kind(), error.cause().raw_os_error()) {
            (ErrorKind::Cancelled, _) => pyo3::exceptions::PyKeyboardInterrupt::new_err(()),
            (ErrorKind::Write, _) | (_, Some(_)) => {
                io::Error::new(error.cause().kind(), message).into()
            }
            _ => PyValueError::new_err(message),
        })
    }
}

pub struct NameOrNumber(pub Column);

impl FromPyObject<'_, '_> for NameOrNumber {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match value.is_instance_of::<PyString>() {
            true => Column::Name(value.extract()?),
            false => Column::Number(whole("column", value.extract()?, 1..=usize::MAX)?),
        }))
    }
}

/// The arguments that override a guess about a file.
fn read_options(
    column: Option<NameOrNumber>,
    layout: Option<&str>,
    separator: Option<&str>,
    skip_lines: i128,
    header_lines: Option<i128>,
    cells: Option<CellCoding>,
) -> PyResult<ReadOptions> {
    let lines = |option, lines| whole(option, lines, 0..=u32::MAX);
    let options = ReadOptions::new()
        .with_column(column.map(|column| column.0))
        .with_layout(layout.map(|word| choose("layout", word)).transpose()?)
        .with_cells(cells)
        .with_skipped_lines(lines("skip_lines", skip_lines)?)
        .with_header_lines(header_lines.map(|it| lines("header_lines", it)).transpose()?);
    let Some(separator) = character("separator", separator)? else { return Ok(options) };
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

/// Warns as the command does: if the scanner was used unasked, or cells may be misread.
pub fn warn_of_guesses(
    py: Python<'_>,
    reader: &Reader<'_>,
    cells: Option<CellCoding>,
) -> PyResult<()> {
    let is_unheeded =
        cells.is_some_and(|it| it != CellCoding::Digits) && !reader.layout().is_columnar();
    let unheeded = is_unheeded
        .then(|| "text is read as digits, since cells= is for Parquet, Arrow and NumPy".into());
    let notes = [
        reader.scanning_note(),
        reader.variant_note(),
        reader.likely_cells().map(|it| looks_like("cells", it)),
        unheeded,
    ];
    notes.iter().flatten().try_for_each(|note| warn(py, format!("{}: {note}", reader.name())))
}

/// What becomes of a damaged record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Damaged {
    Raise,
    Skip,
    Mark,
}

/// What is made of each record.
#[derive(Clone, Copy)]
struct Harvest {
    shape: Shape,
    marks: bool,
    damaged: Damaged,
    to_cells: Option<CellCoding>,
}

impl Harvest {
    fn width(self) -> usize {
        if self.marks { 729 } else { self.shape.cells() }
    }

    fn bytes(self, batch: &Batch<'_>, source: &Source) -> Result<Vec<u8>, Failure> {
        let malformed = batch.records().find_map(|record| record.grid().err());
        let shape = batch.sized().first().map_or(Shape::NINE, SizedGrid::shape);
        match (malformed, self.damaged) {
            _ if shape != self.shape && !batch.grids().is_empty() => {
                let cause = format!(
                    "{}: its grids are {shape}, and those before are {}",
                    source.name, self.shape
                );
                return Err(PyValueError::new_err(cause).into());
            }
            (Some(first), Damaged::Raise) => return Err(source.refuse(first)),
            (None, _) | (_, Damaged::Skip) if !self.marks && shape == Shape::NINE => {
                return Ok(Grid::slice_as_bytes(batch.grids()).to_vec());
            }
            _ => {}
        }
        let bytes = |record: Record<'_>| match (record.grid(), self.marks) {
            (Ok(grid), false) => record.sized().map_or(&grid.cells()[..], SizedGrid::cells).into(),
            (Ok(grid), true) => {
                record.marks().unwrap_or(&grid.candidates()).bytes().as_ref().into()
            }
            _ if self.damaged == Damaged::Skip => Vec::new(),
            // Flags have no value to spare, so none is set.
            (_, true) => vec![0; self.width()],
            (_, false) => vec![CellCoding::Digits.damaged_byte(); self.width()],
        };
        Ok(batch.records().flat_map(bytes).collect())
    }

    fn array(self, py: Python<'_>, bytes: Vec<u8>) -> PyResult<Bound<'_, PyAny>> {
        let array = recode(to_array(py, bytes, self.width())?, self.to_cells)?;
        if !self.marks {
            return Ok(array);
        }
        array.call_method1("astype", ("bool",))?.call_method1("reshape", (-1, 81, 9))
    }
}

/// What an error says of the file that is being read.
struct Source {
    name: String,
    likely_cells: Option<CellCoding>,
}

impl Source {
    fn of(reader: &Reader<'_>) -> Self {
        Self { name: reader.name().into(), likely_cells: reader.likely_cells() }
    }

    fn refuse(&self, record: Malformed) -> Failure {
        let advice = self.likely_cells.map(|cells| format!("; {}", looks_like("cells", cells)));
        PyValueError::new_err(format!("{}: {record}{}", self.name, advice.unwrap_or_default()))
            .into()
    }
}

/// The grids of any file or folder that the command reads, as an `(N, 81)` array of `uint8`.
/// Grids of another size have so many cells in a row.
///
/// `column` is a name, or a position from 1. With `batch_size`, an iterator over arrays of so many
/// grids, in bounded memory. A damaged record raises `ValueError`, unless `skip_malformed`
/// drops it or `errors="mark"` keeps its place with a row of 255s.
/// With `marks`, the array is `(N, 81, 9)` flags, and the file may hold pencil marks. `layout`,
/// `separator`, `skip_lines` and `header_lines` override a guess, as the command's options do.
#[pyfunction]
#[pyo3(signature = (path, *, column=None, layout=None, separator=None, skip_lines=0, header_lines=None, batch_size=None, marks=false, skip_malformed=false, errors="raise", size=None, r#box=None, alphabet=None, cells=None, to_cells=None, threads=None))]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<NameOrNumber>,
    layout: Option<&str>,
    separator: Option<&str>,
    skip_lines: i128,
    header_lines: Option<i128>,
    batch_size: Option<i128>,
    marks: bool,
    skip_malformed: bool,
    errors: &str,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
    to_cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let Handling { marks_errors, cells, to_cells, .. } =
        Handling::new(errors, cells)?.writing(to_cells)?;
    // An array has one size.
    let sizing = Sizing { may_mix: false, ..sizing(size, r#box, alphabet)? };
    let sizing = Handling { cells, to_cells, ..Handling::default() }.sized(sizing, !marks).sizing;
    let options = read_options(column, layout, separator, skip_lines, header_lines, cells)?;
    let options = options.with_marks(marks).with_sizing(sizing);
    let damaged = match (skip_malformed, marks_errors) {
        _ if marks && to_cells.is_some() => {
            return Err(PyValueError::new_err("marks cannot go with to_cells"));
        }
        (true, true) => {
            return Err(PyValueError::new_err(r#"skip_malformed cannot go with errors="mark""#));
        }
        (true, _) => Damaged::Skip,
        (_, true) => Damaged::Mark,
        _ => Damaged::Raise,
    };
    let threads = Threads::new(py, threads)?;
    let mut parts = py.detach(|| Parts::open(path, options)).map_err(|failure| failure.0)?;
    let harvest = Harvest { shape: parts.reader.shape(), marks, damaged, to_cells };
    if let Some(size) = batch_size {
        let size = whole("batch_size", size, 1..=usize::MAX)?;
        warn_of_guesses(py, &parts.reader, cells)?;
        let (state, cells) =
            (Mutex::new((parts, Vec::new())), size.saturating_mul(harvest.width()));
        return Batches { state, cells, harvest }.into_bound_py_any(py);
    }
    let mut all = Vec::new();
    let mut keep = |cells: Vec<u8>| {
        all.try_reserve(cells.len()).map_err(|_| PyMemoryError::new_err(()))?;
        all.extend_from_slice(&cells);
        Ok(())
    };
    loop {
        let (file, reader) = (Source::of(&parts.reader), &mut parts.reader);
        threads.watch(|run| reader.read_with(run, |it| harvest.bytes(it, &file), &mut keep))?;
        warn_of_guesses(py, reader, cells)?;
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
#[pyo3(signature = (path, *, column=None, layout=None, separator=None, skip_lines=0, header_lines=None, size=None, r#box=None, alphabet=None, cells=None))]
pub fn inspect<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<NameOrNumber>,
    layout: Option<&str>,
    separator: Option<&str>,
    skip_lines: i128,
    header_lines: Option<i128>,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let cells = cells.map(|word| choose("cells", word)).transpose()?;
    let options = read_options(column, layout, separator, skip_lines, header_lines, cells)?;
    let options = options
        .with_answers(Answers::Detect)
        .with_marks(true)
        .with_sizing(sizing(size, r#box, alphabet)?);
    let reader = py.detach(|| Parts::open(path, options)).map_err(|failure| failure.0)?.reader;
    if let Some(likely) = reader.likely_cells() {
        warn(py, format!("{}: {}", reader.name(), looks_like("cells", likely)))?;
    }
    let json = py.detach(|| reader.inspect()).map_err(|error| Failure::from(error).0)?.to_json();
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
            let file = Source::of(reader);
            // Its batch is gone, so reading on would lose records.
            if let Some((first, _)) =
                reader.malformed().filter(|_| self.harvest.damaged == Damaged::Raise)
            {
                return Err(file.refuse(first));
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
