//! An explanation as one JSON object.

use anyhow::Result;
use ninefold::io::{Malformed, Record};
use ninefold::{Cell, Explanation, Grid, Step};
use serde::Serialize;

use super::explained::{Explained, differences};

#[derive(Default, Serialize)]
struct Object<'a> {
    puzzle: u64,
    status: &'static str,
    reason: String,
    file: &'a str,
    line: u64,
    code: &'static str,
    grid: Option<String>,
    /// None, the only one, or two of several.
    solutions: Vec<String>,
    steps: Vec<StepObject>,
    conflict: Vec<Mark>,
    likely_typos: Vec<Mark>,
    /// With the first solution's digits.
    differences: Vec<Mark>,
}

#[derive(Serialize)]
struct StepObject {
    technique: String,
    placed: Option<Mark>,
    removed: Vec<Mark>,
    units: Vec<String>,
    cells: Vec<Place>,
    digits: Vec<u8>,
    text: String,
}

#[derive(Serialize)]
struct Place {
    row: u8,
    column: u8,
}

#[derive(Serialize)]
struct Mark {
    row: u8,
    column: u8,
    digit: u8,
}

fn mark((cell, digit): (Cell, u8)) -> Mark {
    Mark { row: cell.row(), column: cell.column(), digit }
}

fn marks(grid: &Grid, cells: &[Cell]) -> Vec<Mark> {
    cells.iter().map(|&cell| mark((cell, grid[cell]))).collect()
}

fn step_object(step: &Step) -> StepObject {
    StepObject {
        technique: step.technique.to_string(),
        placed: step.placed.map(mark),
        removed: step.removed.iter().copied().map(mark).collect(),
        units: step.units.iter().map(ToString::to_string).collect(),
        cells: step
            .cells
            .iter()
            .map(|cell| Place { row: cell.row(), column: cell.column() })
            .collect(),
        digits: step.digits.clone(),
        text: step.to_string(),
    }
}

pub(super) fn object(
    record: &Record<'_>,
    file: &str,
    explained: &Result<Explained<'_>, Malformed>,
) -> Result<String> {
    let mut object =
        Object { puzzle: record.number(), file, line: record.line(), ..Object::default() };
    match explained {
        Err(malformed) => {
            (object.status, object.code) = ("malformed", "malformed");
            object.reason = malformed.to_string();
        }
        Ok(Explained { puzzle, verdict, explanation }) => {
            (object.status, object.grid) = (verdict.status(), Some(puzzle.to_string()));
            match explanation {
                Explanation::Solved { steps, solution } => {
                    object.solutions = vec![solution.to_string()];
                    object.steps = steps.iter().map(step_object).collect();
                }
                Explanation::Unsolvable { reason, conflict, likely_typos } => {
                    (object.reason, object.code) = (reason.to_string(), reason.code());
                    (object.conflict, object.likely_typos) =
                        (marks(puzzle, conflict), marks(puzzle, likely_typos));
                }
                Explanation::Ambiguous { solutions } => {
                    object.solutions = solutions.iter().map(Grid::to_string).collect();
                    object.differences = marks(&solutions[0], &differences(solutions));
                }
                _ => {}
            }
        }
    }
    Ok(serde_json::to_string(&object)?)
}
