//! Where a JSON record has its puzzle and its answer.

use serde_json::Value;

use super::members::{find, members};
use super::scan::parse;
use super::shape::{Step, follow, grid_paths, is_grid_like, name_of, path_is_in, read_value};
use crate::grid::{Candidates, Grid};
use crate::io::parse::cells::is_link;
use crate::io::parse::damage::Damage;
use crate::io::parse::datum::{Member, Spans, span_in};
use crate::io::parse::field_names::FieldNames;
use crate::io::parse::format::{Columns, Schema};
use crate::io::parse::marks::read_marks;
use crate::io::parse::options::{Answers, Options};
use crate::io::parse::record::{Record, Records};
use crate::io::parse::survey::{Content, Survey};

/// The most fields of a record that are surveyed, besides those that hold grids.
const WIDEST: usize = 200;

#[derive(Clone)]
pub(super) struct Fields {
    pub puzzle: Vec<Step>,
    /// The answer's place, where the first records have fixed it.
    answer: Option<Vec<Step>>,
    answers: Answers,
}

impl Fields {
    pub fn read(&self, json: &[u8], record: Record, records: &mut Records) {
        let Some(value) = parse(json) else { return records.push(record, Err(Damage::Json)) };
        let grid = read_value(follow(&value, &self.puzzle));
        records.push(record, grid);
        records.answers.extend(grid.ok().and_then(|_| self.read_answer(&value)));
    }

    fn read_answer(&self, record: &Value) -> Option<Result<Grid, Damage>> {
        (self.answers != Answers::Ignore).then(|| {
            let path = self.answer.clone().or_else(|| self.find_answer(record));
            read_value(path.and_then(|path| follow(record, &path)))
        })
    }

    pub fn marks(&self, json: &[u8]) -> Option<(Candidates, Option<Result<Grid, Damage>>)> {
        let record = parse(json)?;
        let marks = read_marks(follow(&record, &self.puzzle)?.as_str()?.trim().as_bytes())?.ok()?;
        Some((marks, self.read_answer(&record)))
    }

    pub fn members<'a>(&self, json: &'a [u8]) -> Option<Vec<Member<'a>>> {
        members(json, self.puzzle.is_empty())
    }

    pub fn grid_spans(&self, json: &[u8]) -> [Spans; 2] {
        let is_wanted = self.answers != Answers::Ignore;
        let answer = || self.answer.clone().or_else(|| self.find_answer(&parse(json)?));
        [Some(self.puzzle.clone()), is_wanted.then(answer).flatten()].map(|path| {
            path.and_then(|path| find(json, &path))
                .map(|it| span_in(json, it))
                .into_iter()
                .collect()
        })
    }

    fn find_answer(&self, record: &Value) -> Option<Vec<Step>> {
        let mut paths = grid_paths(record).into_iter();
        match self.answers.column() {
            Some(column) => paths.find(|path| path_is_in(record, path, column)),
            None => paths.skip_while(|path| *path != self.puzzle).nth(1),
        }
    }
}

/// A survey whose columns are the paths into a record.
pub(super) struct FieldSurvey<'a> {
    survey: Survey<'a>,
    options: &'a Options,
    paths: Vec<Vec<Step>>,
    keys: Vec<String>,
    /// How many items the first record has, if it is an array.
    items: usize,
}

impl<'a> FieldSurvey<'a> {
    /// `leading` is the path to the grid that was found in `first`.
    pub fn new(first: &Value, leading: &[Step], options: &'a Options) -> Self {
        let keys = first.as_object().into_iter().flat_map(|fields| fields.keys());
        let (keys, items) = (keys.cloned().collect(), first.as_array().map_or(0, Vec::len));
        let mut paths = leaf_paths(first);
        let leading = paths.iter().position(|path| path == leading).unwrap_or_else(|| {
            paths.push(leading.to_vec());
            paths.len() - 1
        });
        let mut survey = Survey::new(options, leading);
        paths.iter().for_each(|path| survey.add_column(name_of(path).as_bytes()));
        let mut survey = Self { survey, options, paths, keys, items };
        survey.add(first);
        survey
    }

    pub fn add(&mut self, record: &Value) {
        for path in grid_paths(record).into_iter().take(WIDEST) {
            if !self.paths.contains(&path) {
                self.survey.add_column(name_of(&path).as_bytes());
                self.paths.push(path);
            }
        }
        let contents: Vec<_> =
            self.paths.iter().map(|path| content(follow(record, path))).collect();
        self.survey.add_record(&contents);
    }

    pub fn wants_more(&self) -> bool {
        self.survey.wants_more()
    }

    pub fn must_wait(&mut self) -> bool {
        self.survey.must_wait()
    }

    /// `container` is how deep the records lie, if they are in a document.
    pub fn finish(self, container: Option<usize>) -> (Fields, Columns, Schema, FieldNames) {
        let choice = self.survey.choose();
        let is_fixed = |&answer: &usize| {
            self.options.answers == Answers::Detect
                || !choice.rivals.is_empty()
                || answer < choice.puzzle
        };
        let fields = Fields {
            puzzle: self.paths[choice.puzzle].clone(),
            answer: choice.answer.filter(is_fixed).map(|answer| self.paths[answer].clone()),
            answers: self.options.answers.clone(),
        };
        let position = |column: usize| match self.paths[column].first() {
            Some(&Step::Index(index)) => index,
            _ => column,
        };
        let columns = self.survey.describe(&choice, position);
        let mut names: Vec<Vec<u8>> = self.keys.iter().map(|key| key.clone().into()).collect();
        names.sort();
        let schema = Schema { names, build: format!("{container:?} {:?}", fields.puzzle) };
        let field_names = match fields.puzzle[..] {
            [] => FieldNames::of(Vec::new(), 1, Some(0)),
            [Step::Index(index), ..] => FieldNames::of(Vec::new(), self.items, Some(index)),
            [Step::Key(ref key), ..] => {
                let mut names = self.keys;
                names.extend((!names.contains(key)).then(|| key.clone()));
                let puzzle = names.iter().position(|name| name == key);
                FieldNames { all: names, puzzle, ..FieldNames::default() }
            }
        };
        (fields, columns, schema, field_names)
    }
}

fn content(value: Option<&Value>) -> Content {
    match (read_value(value), value) {
        (_, Some(Value::String(text))) if is_link(text.as_bytes()) => Content::Other,
        (Ok(grid), _) => grid.into(),
        (_, None | Some(Value::Null)) => Content::Missing,
        (Err(Damage::Marks), Some(Value::String(text))) => Content::of_field(text.as_bytes()),
        (_, Some(value)) if is_grid_like(value) => Content::Damaged,
        (_, Some(Value::String(text))) => Content::of_field(text.as_bytes()),
        (_, Some(Value::Number(_) | Value::Bool(_))) => Content::Number,
        _ => Content::Other,
    }
}

/// The paths to a record's grids and to its other fields, in the order of the text.
fn leaf_paths(record: &Value) -> Vec<Vec<Step>> {
    let steps: Vec<Step> = match record {
        _ if is_grid_like(record) => return vec![Vec::new()],
        Value::Object(fields) => fields.keys().cloned().map(Step::Key).collect(),
        Value::Array(items) => (0..items.len()).map(Step::Index).collect(),
        _ => Vec::new(),
    };
    let mut paths = Vec::new();
    for (index, step) in steps.into_iter().enumerate() {
        let field = vec![step];
        let grids = follow(record, &field).map(grid_paths).unwrap_or_default();
        paths.extend((grids.is_empty() && index < WIDEST).then(|| field.clone()));
        paths.extend(grids.into_iter().map(|path| [field.clone(), path].concat()));
    }
    paths
}
