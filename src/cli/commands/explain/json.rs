//! An explanation as one JSON object.

use crate::io::{Malformed, Record};
use crate::{Cell, ChainLink, Explanation, Grid, SeStep, Step};
use anyhow::Result;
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
    #[serde(flatten)]
    figures: Option<Figures>,
}

/// For a puzzle that is explained on Sudoku Explainer's scale.
#[derive(Serialize)]
struct Figures {
    se: f64,
    pearl: f64,
    diamond: f64,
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
    #[serde(flatten)]
    scaled: Option<Scaled>,
}

/// What a step on that scale has besides.
#[derive(Serialize)]
struct Scaled {
    score: f64,
    branches: Vec<Vec<Link>>,
}

#[derive(Serialize)]
struct Link {
    #[serde(flatten)]
    mark: Mark,
    holds: bool,
    causes: Vec<usize>,
    technique: Option<String>,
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

fn places(cells: &[Cell]) -> Vec<Place> {
    cells.iter().map(|cell| Place { row: cell.row(), column: cell.column() }).collect()
}

fn step_object(step: &Step) -> StepObject {
    StepObject {
        technique: step.technique.to_string(),
        placed: step.placed.map(mark),
        removed: step.removed.iter().copied().map(mark).collect(),
        units: step.units.iter().map(ToString::to_string).collect(),
        cells: places(&step.cells),
        digits: step.digits.clone(),
        text: step.to_string(),
        scaled: None,
    }
}

fn scaled_step_object(step: &SeStep) -> StepObject {
    let link = |link: &ChainLink| Link {
        mark: mark((link.cell, link.digit)),
        holds: link.holds,
        causes: link.causes.clone(),
        technique: link.technique.map(|technique| technique.to_string()),
    };
    let branches = step.branches.iter().map(|branch| branch.iter().map(link).collect()).collect();
    StepObject {
        technique: step.technique.to_string(),
        placed: step.placed.map(mark),
        removed: step.removed.iter().copied().map(mark).collect(),
        units: step.units.iter().map(ToString::to_string).collect(),
        cells: places(&step.cells),
        digits: step.digits.clone(),
        text: step.to_string(),
        scaled: Some(Scaled { score: step.score.into(), branches }),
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
        Ok(Explained { puzzle, marks: pencil_marks, verdict, explanation, scaled }) => {
            (object.status, object.grid) = (
                verdict.status(),
                Some(pencil_marks.map_or_else(|| puzzle.to_string(), ToString::to_string)),
            );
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
            }
            if let Some(scaled) = scaled {
                let rating = scaled.rating;
                let [se, pearl, diamond] =
                    [rating.se, rating.pearl, rating.diamond].map(|figure| figure.score.into());
                object.figures = Some(Figures { se, pearl, diamond });
                object.steps = scaled.steps.iter().map(scaled_step_object).collect();
            }
        }
    }
    Ok(serde_json::to_string(&object)?)
}
