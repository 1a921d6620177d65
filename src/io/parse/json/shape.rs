//! Finding grids in parsed JSON.

use serde_json::Value;

use crate::grid::{CELLS, Grid};
use crate::io::parse::cells::{read_grid, resembles_grid};
use crate::io::parse::damage::Damage;
use crate::io::parse::names::Role;
use crate::io::parse::options::Column;
use crate::io::parse::spelling::{number_value, plain_text, read_cell, settle, symbol_value};

/// One step from a value into one of its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl Step {
    fn is(&self, column: &Column) -> bool {
        match (self, column) {
            (Self::Key(key), Column::Name(name)) => key.eq_ignore_ascii_case(name),
            _ => false,
        }
    }
}

/// The key that says most about what a path leads to: the last with a role, or else the last.
pub(super) fn name_of(path: &[Step]) -> &str {
    let mut keys = path.iter().rev().filter_map(|step| match step {
        Step::Key(key) => Some(key.as_str()),
        Step::Index(_) => None,
    });
    let is_telling = |key: &&str| !matches!(Role::of(key.as_bytes()), Role::Unknown | Role::Grid);
    keys.clone().find(is_telling).or_else(|| keys.next()).unwrap_or_default()
}

pub(super) fn role_of(path: &[Step]) -> Role {
    Role::of(name_of(path).as_bytes())
}

pub(super) fn follow<'a>(value: &'a Value, path: &[Step]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, step| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.get(index),
    })
}

/// Reads a string of 81 cells, an array of 81 cells, or an array of nine rows.
pub(super) fn read_value(value: Option<&Value>) -> Result<Grid, Damage> {
    let mut values = [0; CELLS];
    match value.ok_or(Damage::NoGrid)? {
        Value::String(text) if text.trim().contains('\n') => {
            return text
                .parse()
                .or_else(|_| read_grid(text.trim().as_bytes()))
                .map_err(|_| Damage::NoGrid);
        }
        Value::String(text) => return read_grid(text.trim().as_bytes()),
        Value::Array(rows) if rows.first().is_some_and(is_row) => {
            if rows.len() != 9 {
                return Err(Damage::Rows(rows.len() as u32));
            }
            for (row, cells) in rows.iter().zip(values.chunks_mut(9)) {
                read_cells(row, cells, Damage::RowLength)?;
            }
        }
        cells @ Value::Array(_) => read_cells(cells, &mut values, Damage::Length)?,
        _ => return Err(Damage::NoGrid),
    }
    settle(values)
}

fn read_cells(
    value: &Value,
    cells: &mut [u8],
    wrong_length: fn(u32) -> Damage,
) -> Result<(), Damage> {
    let found: Option<Vec<u8>> = match value {
        Value::Array(items) => items.iter().map(cell_of).collect(),
        Value::String(text) => symbols_of(text).into_iter().collect(),
        _ => None,
    };
    let found = found.ok_or(Damage::Cell)?;
    if found.len() != cells.len() {
        return Err(wrong_length(found.len() as u32));
    }
    cells.copy_from_slice(&found);
    Ok(())
}

/// The values of a row that is a string, with or without spaces between its cells.
fn symbols_of(row: &str) -> Vec<Option<u8>> {
    plain_text(row.as_bytes()).chars().filter(|&symbol| symbol != ' ').map(symbol_value).collect()
}

fn cell_of(value: &Value) -> Option<u8> {
    match value {
        Value::Null => Some(0),
        Value::Number(number) => number.as_f64().and_then(number_value),
        Value::String(text) => read_cell(text.trim().as_bytes()),
        _ => None,
    }
}

/// Whether a value is about nine cells, most of them sound.
fn is_row(value: &Value) -> bool {
    match value {
        Value::Array(items) => {
            (7..=11).contains(&items.len()) && items.iter().filter_map(cell_of).count() >= 7
        }
        Value::String(text) => {
            let symbols = if text.len() < 40 { symbols_of(text) } else { Vec::new() };
            (7..=11).contains(&symbols.len()) && symbols.iter().flatten().count() >= 7
        }
        _ => false,
    }
}

/// Whether a value is a grid or was meant as one.
pub(super) fn is_grid_like(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            resembles_grid(text.trim().as_bytes())
                || (text.len() > CELLS && text.parse::<Grid>().is_ok())
        }
        Value::Array(items) if items.len() <= 11 => {
            items.iter().filter(|item| is_row(item)).count() >= 7
        }
        Value::Array(items) => items.len() < 100 && items.iter().filter_map(cell_of).count() >= 70,
        _ => false,
    }
}

pub(super) fn is_unfinished_grid(value: Option<&Value>) -> bool {
    read_value(value).is_ok_and(|grid| !grid.is_full())
}

/// The path to everything in `value` that is like a grid, in the order of the text.
pub(super) fn grid_paths(value: &Value) -> Vec<Vec<Step>> {
    let within = |step: Step, part: &Value| {
        grid_paths(part).into_iter().map(move |path| [vec![step.clone()], path].concat())
    };
    match value {
        _ if is_grid_like(value) => vec![Vec::new()],
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| within(Step::Index(index), item))
            .collect(),
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| within(Step::Key(key.clone()), field)).collect()
        }
        _ => Vec::new(),
    }
}

/// Where a document keeps its puzzles.
#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    /// The path to the first record. Empty if each top-level value is one.
    pub record: Vec<Step>,
    /// The path from a record to its puzzle.
    pub field: Vec<Step>,
}

impl Shape {
    /// Judges by the first grid, or the first in the chosen column.
    pub fn of(value: &Value, column: Option<&Column>) -> Option<Self> {
        let mut shapes = grid_paths(value).into_iter().map(|mut record| {
            let list = (0..record.len()).rfind(|&depth| is_list(value, &record[..=depth]));
            let field = record.split_off(list.map_or(0, |depth| depth + 1));
            Self { record, field }
        });
        if let Some(column) = column {
            return shapes.find(|shape| shape.is_in(value, column));
        }
        let first = shapes.next()?;
        let Some(solution) = read_value(first.grid(value)).ok().filter(Grid::is_full) else {
            return Some(first);
        };
        // A list of solutions may stand before the list of their puzzles.
        let is_puzzles = |shape: &Self| {
            let grid = read_value(shape.grid(value)).ok().filter(|grid| !grid.is_full());
            shape.list() != first.list()
                && grid.is_some_and(|grid| {
                    role_of(&shape.record) == Role::Puzzle
                        || role_of(&first.record).is_answer()
                        || solution.extends(&grid)
                })
        };
        let Some(list) = shapes.find(is_puzzles) else { return Some(first) };
        Some(list)
    }

    /// The path to what holds the records.
    pub fn list(&self) -> &[Step] {
        self.record.split_last().map_or(&[], |(_, list)| list)
    }

    fn grid<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        follow(follow(value, &self.record)?, &self.field)
    }

    fn is_in(&self, value: &Value, column: &Column) -> bool {
        self.record.iter().any(|step| step.is(column))
            || follow(value, &self.record)
                .is_some_and(|record| path_is_in(record, &self.field, column))
    }
}

/// Whether a path within `record` leads through the chosen column.
pub(super) fn path_is_in(record: &Value, path: &[Step], column: &Column) -> bool {
    match (column, path.first(), record) {
        (Column::Number(number), Some(Step::Index(index)), _) => index + 1 == *number,
        (Column::Number(number), Some(Step::Key(key)), Value::Object(fields)) => {
            fields.keys().nth(number - 1) == Some(key)
        }
        _ => path.iter().any(|step| step.is(column)),
    }
}

/// Whether a value is a short array that holds more than puzzles, as the row of a table does.
pub(super) fn is_table_row(value: &Value) -> bool {
    let is_puzzle = |item: &Value| item.is_object() || is_unfinished_grid(Some(item));
    value.as_array().is_some_and(|items| items.len() <= 8 && !items.iter().all(is_puzzle))
}

/// Whether the last step of `path` picks one of many records, rather than a field of one.
fn is_list(root: &Value, path: &[Step]) -> bool {
    match path {
        [.., Step::Index(_), Step::Index(_)] => {
            !follow(root, &path[..path.len() - 1]).is_some_and(is_table_row)
        }
        [.., Step::Index(_)] => true,
        [.., Step::Key(key)] => !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit()),
        [] => false,
    }
}
