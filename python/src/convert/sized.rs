//! Grids of other sizes than 9x9: telling that an argument holds them, and reading its rows.

use ninefold::io::Extracted;
use ninefold::sized::{self, Alphabet, Doubt, Size, SizedGrid, Symbols};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arrow::{Chunk, rows_of};
use super::handling::{Handling, Role};
use super::item::{is_row, is_text, items, text_of};
use super::prose::prose;
use crate::errors::attempt;

/// The rows that are enough to tell a size by, and the most bytes that one of them takes.
const SAMPLE: usize = 100;
const LONGEST: usize = 2000;

fn is_other_side(length: usize) -> bool {
    sized::Shape::other_sides().any(|side| side == length)
}

/// A doubt, with the keyword that would settle it.
pub fn explained(doubt: Doubt) -> String {
    match doubt {
        Doubt::Size(shape) => format!("{doubt}; if it is one, give size={}", shape.side()),
        Doubt::Alphabet(_) => format!("{doubt}; give alphabet="),
        _ => doubt.to_string(),
    }
}

fn refuse(name: &str, doubt: Doubt) -> PyErr {
    PyValueError::new_err(format!("{name}: {}", explained(doubt)))
}

/// A string as it is, or lists as JSON has them. What is no cell becomes a `#`.
fn spell(value: &Bound<'_, PyAny>, depth: u8, out: &mut Vec<u8>) -> PyResult<()> {
    if let Some(text) = text_of(value) {
        let quote = if depth > 0 { "\"" } else { "" };
        let end = if depth > 0 && text.len() > 2 { "\n" } else { "" };
        out.extend(
            [quote, if text.is_empty() && depth > 0 { "." } else { &text }, quote, end]
                .concat()
                .bytes(),
        );
    } else if let (Some(parts), ..2) = (items(value)?, depth) {
        out.push(b'[');
        parts.iter().try_for_each(|part| spell(part, depth + 1, out).map(|()| out.push(b',')))?;
        out.push(b']');
    } else if value.is_none() {
        out.extend((depth > 0).then_some(b'0'));
    } else {
        let number =
            attempt(value.py(), value.extract::<u8>())?.filter(|&it| depth > 0 && it <= 25);
        out.extend(number.map_or("#".into(), |it| it.to_string()).bytes());
    }
    Ok(())
}

fn spelled(value: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let mut text = Vec::new();
    spell(value, 0, &mut text).map(|()| text)
}

fn length(value: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
    attempt(value.py(), value.len())
}

/// Whether the items of a list are the rows of one grid of another size. `None` leaves it open.
pub fn are_rows_of_one(
    name: &str,
    rows: &[Bound<'_, PyAny>],
    handling: &Handling,
) -> PyResult<Option<bool>> {
    let (count, named) =
        (rows.len(), handling.size_at(0).map(|it| it.shape).or(handling.sizing.shape));
    if handling.is_batch
        || named == Some(sized::Shape::NINE)
        || !(count == 9 || is_other_side(count))
    {
        return Ok(None);
    } else if count == 9 {
        // They would pass for damaged rows.
        let are_small =
            length(&rows[0])? == Some(16) && handling.sizing.may_be_grid(&spelled(&rows[0])?);
        return Ok(are_small.then_some(false));
    }
    for row in rows {
        if length(row)? != Some(count) || !is_row(row)? {
            return Ok(None);
        }
    }
    if count < 16 || named.is_some() {
        return Ok(Some(named.is_none_or(|shape| shape.side() == count)));
    }
    // A 4x4 grid repeats its digits, where a row of a 16x16 grid does not.
    let rows = rows.iter().map(spelled).collect::<PyResult<Vec<_>>>()?;
    let small = Size {
        shape: sized::Shape::of_side(4).expect("a size"),
        alphabet: Alphabet::Digits,
        may_mix: false,
    };
    let grids = Vec::from_iter(rows.iter().filter_map(|row| small.read(row).ok()));
    let are_small = Symbols::of(&rows.join(&b'\n'), Some(16)).are_small_grids();
    match () {
        () if grids.iter().filter(|grid| grid.clues() > 4).count() > 8 => Ok(Some(false)),
        () if grids.len() < 16 && !are_small => Ok(Some(true)),
        () => Err(PyValueError::new_err(format!(
            "{name}: this could be one 16x16 grid or sixteen 4x4 grids; give size="
        ))),
    }
}

/// `None` unless an array of numbers has the shape of another size.
pub fn of_array(
    name: &str,
    array: &Bound<'_, PyUntypedArray>,
    handling: &Handling,
) -> PyResult<Option<Size>> {
    let flat = |cells: usize| sized::Shape::other_sides().find(|side| side * side == cells);
    let side = match *array.shape() {
        _ if handling.sizing.shape.is_some() || handling.size_at(0).is_some() => None,
        [16, 16] => {
            let rows = items(array)?.unwrap_or_default();
            Some(if are_rows_of_one(name, &rows, handling)? == Some(true) { 16 } else { 4 })
        }
        [.., 25, 25] | [.., 625] => return Err(refuse(name, Doubt::TooLarge)),
        [rows, columns] | [_, rows, columns] if rows == columns && is_other_side(rows) => {
            Some(rows)
        }
        [cells] | [_, cells] => flat(cells),
        _ => None,
    };
    let told = side.and_then(sized::Shape::of_side).map(|shape| Size {
        shape,
        alphabet: Alphabet::Digits,
        may_mix: false,
    });
    let size = handling.size_at(0).or(handling.sizing.named()).or(told);
    size.map(|size| handling.sizing.admit(size).map_err(|doubt| refuse(name, doubt))).transpose()
}

/// Whether a value is lists that state another size than 9x9.
fn has_own_size(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    Ok(is_list
        && is_other_side(value.len()?)
        && Size::own(&spelled(value)?).is_some_and(|it| it.is_ok()))
}

/// The size of some objects or of a column. The inner error is a doubt that leaves them to be read as 9x9.
pub fn tell(
    name: &str,
    objects: &[Bound<'_, PyAny>],
    chunks: &[Chunk],
    handling: &Handling,
) -> PyResult<Result<Option<Size>, Doubt>> {
    let (sizing, mut sample) = (handling.sizing, Vec::new());
    if sizing.shape == Some(sized::Shape::NINE) || handling.size_at(0).is_some() {
        return Ok(Ok(handling.size_at(0)));
    }
    let first = objects.first().map(length).transpose()?.flatten();
    if sizing.shape.is_some() || !matches!(first, Some(9 | 81 | 729)) {
        sample = objects.iter().take(SAMPLE).map(spelled).collect::<PyResult<_>>()?;
    }
    let first = chunks
        .first()
        .and_then(|it| it.values.string(0).map(<[u8]>::len).or(it.values.list_length(0)));
    if sizing.shape.is_some() || !matches!(first, Some(9 | 81 | 729)) {
        sample.extend(rows_of(chunks).take(SAMPLE).map(|(chunk, row)| chunk.values.text(row)));
    }
    sample.retain(|text| text.len() <= LONGEST);
    let mut size = match sizing.tell(&sample) {
        Ok(told) => told.map(|(told, ())| told.size).or(sizing.named()),
        Err(doubt @ Doubt::Size(_)) => return Ok(Err(doubt)),
        Err(doubt) => return Err(refuse(name, doubt)),
    };
    for object in objects.iter().take(if size.is_none() && sizing.mixes() { usize::MAX } else { 0 })
    {
        if has_own_size(object)? {
            size =
                Some(Size { shape: sized::Shape::NINE, alphabet: Alphabet::Digits, may_mix: true });
            break;
        }
    }
    // The results of a column must have one type.
    let admit =
        |size: Size| sizing.admit(Size { may_mix: size.may_mix && chunks.is_empty(), ..size });
    size.map(admit).transpose().map(Ok).map_err(|doubt| refuse(name, doubt))
}

/// A row, or why it is no grid.
pub type Found = Result<Extracted<SizedGrid>, String>;

fn read(text: &[u8], size: Size, handling: &Handling) -> Found {
    if text.is_empty() {
        return Err("there is no grid".into());
    }
    let grid = size.read(text.trim_ascii()).map_err(|cause| cause.to_string())?;
    handling.sizing.admit(Size::of(&grid)).map(|_| grid.into()).map_err(explained)
}

pub fn of_object(value: &Bound<'_, PyAny>, size: Size, handling: &Handling) -> PyResult<Found> {
    let alone = || spelled(value).map(|text| read(&text, size, handling));
    let Role::Reply(rule) = &handling.role else { return alone() };
    // A reply that is a string always goes by the rule, even if it is only a grid.
    Ok(match (!is_text(value)).then(alone).transpose()? {
        Some(Ok(grid)) => Ok(grid),
        _ => rule.read_sized_or_say(&prose(value)?, size),
    })
}

pub fn of_row(chunk: &Chunk, row: usize, size: Size, handling: &Handling) -> Found {
    match &handling.role {
        Role::Reply(rule) => chunk.values.sized_answer(row, rule, size),
        _ => read(&chunk.values.text(row), size, handling),
    }
}
