//! An explanation or a hint as one JSON object.

use std::fmt::Display;

use serde::Serialize;

use super::explained::Explained;
use super::hint::Hint;
use super::step::AnyStep;
use crate::io::Record;
use crate::{Cell, ChainLink, Explanation, Grid, Reason, SeExplanation};

/// The fields of `check`, and then those of `T`. The keys that place it in a file are left out for a
/// puzzle that comes from none.
#[derive(Default, Serialize)]
struct Object<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<u64>,
    status: &'static str,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    code: &'static str,
    #[serde(flatten)]
    rest: T,
}

#[derive(Default, Serialize)]
struct HintFields {
    text: String,
    wrong: Vec<WrongObject>,
    steps: Vec<StepObject>,
}

#[derive(Serialize)]
struct WrongObject {
    #[serde(flatten)]
    mark: Mark,
    right: u8,
    text: String,
}

#[derive(Default, Serialize)]
struct ExplanationFields {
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

impl From<AnyStep> for StepObject {
    fn from(step: AnyStep) -> Self {
        let link = |link: ChainLink| Link {
            mark: mark((link.cell, link.digit)),
            holds: link.holds,
            causes: link.causes,
            technique: link.technique.map(|technique| technique.to_string()),
        };
        let scaled = step.scaled.map(|(score, branches)| Scaled {
            score: score.into(),
            branches: branches.into_iter().map(|it| it.into_iter().map(link).collect()).collect(),
        });
        Self {
            technique: step.technique,
            placed: step.placed.map(mark),
            removed: step.removed.into_iter().map(mark).collect(),
            units: step.units.iter().map(ToString::to_string).collect(),
            cells: step
                .cells
                .iter()
                .map(|it| Place { row: it.row(), column: it.column() })
                .collect(),
            digits: step.digits,
            text: step.text,
            scaled,
        }
    }
}

/// A result that is written as one line of JSON.
pub trait ToJson {
    /// For a puzzle that is given by its record and the name of its file, or that comes from none. The
    /// error is the cause of one that is malformed.
    fn to_json(result: Result<&Self, impl Display>, origin: Option<(&Record<'_>, &str)>) -> String;
}

impl ToJson for Explained {
    fn to_json(result: Result<&Self, impl Display>, origin: Option<(&Record<'_>, &str)>) -> String {
        line(result.map(Self::object), origin)
    }
}

impl ToJson for Hint {
    fn to_json(result: Result<&Self, impl Display>, origin: Option<(&Record<'_>, &str)>) -> String {
        line(result.map(Self::object), origin)
    }
}

fn line<T: Default + Serialize>(
    object: Result<Object<'_, T>, impl Display>,
    origin: Option<(&Record<'_>, &str)>,
) -> String {
    let mut object = object.unwrap_or_else(|cause| Object {
        status: "malformed",
        code: "malformed",
        reason: cause.to_string(),
        ..Object::default()
    });
    if let Some((record, file)) = origin {
        (object.puzzle, object.file, object.line) =
            (Some(record.number()), Some(file), Some(record.line()));
    }
    serde_json::to_string(&object).expect("every key is a string")
}

impl<T: Default> Object<'_, T> {
    fn new(status: &'static str, reason: Option<Reason>, rest: T) -> Self {
        let (reason, code) = reason.map(|it| (it.to_string(), it.code())).unwrap_or_default();
        Self { status, reason, code, rest, ..Self::default() }
    }
}

impl Explained {
    fn object(&self) -> Object<'static, ExplanationFields> {
        let Self { givens, marks: pencil_marks, explanation, se } = self;
        let grid = pencil_marks.map_or_else(|| givens.to_string(), |marks| marks.to_string());
        let steps = self.steps().into_iter().map(Into::into).collect();
        let mut fields = ExplanationFields { grid: Some(grid), steps, ..Default::default() };
        match explanation {
            Explanation::Solved { solution, .. } => fields.solutions = vec![solution.to_string()],
            Explanation::Unsolvable { conflict, likely_typos, .. } => {
                (fields.conflict, fields.likely_typos) =
                    (marks(givens, conflict), marks(givens, likely_typos));
            }
            Explanation::Ambiguous { solutions } => {
                fields.solutions = solutions.iter().map(Grid::to_string).collect();
                fields.differences = marks(&solutions[0], &self.differences());
            }
        }
        if let Some(SeExplanation { rating, .. }) = se {
            let [se, pearl, diamond] =
                [rating.se, rating.pearl, rating.diamond].map(|figure| figure.score.into());
            fields.figures = Some(Figures { se, pearl, diamond });
        }
        Object::new(self.verdict().status(), self.verdict().reason(), fields)
    }
}

impl Hint {
    fn object(&self) -> Object<'static, HintFields> {
        let (mut fields, mut reason) =
            (HintFields { text: self.to_string(), ..Default::default() }, None);
        match self {
            Self::Invalid(own) => reason = Some(*own),
            Self::Wrong(cells) => fields.wrong.extend(cells.iter().map(|it| WrongObject {
                mark: mark((it.cell, it.digit)),
                right: it.right,
                text: it.to_string(),
            })),
            Self::Steps(steps) => fields.steps.extend(steps.iter().cloned().map(Into::into)),
            Self::Solved { .. } => {}
        }
        Object::new(self.status(), reason, fields)
    }
}
