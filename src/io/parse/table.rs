//! Choosing among the columns of a table that is stored as typed columns, not as text.

use super::damage::Damage;
use super::error::{ParseError, Refusal, Remedy};
use super::field_names::{FieldNames, choose_reply, find_wanted, position};
use super::format::{Columns, Format, Schema};
use super::limits::SURVEYED_RECORDS;
pub(crate) use super::marks::read_marks;
use super::names::Role;
use super::options::{Layout, Options};
use super::parser::Parser;
use super::record::Records;
pub(crate) use super::survey::Content;
use super::survey::Survey;
use super::text::Text;

/// A table's outline and its first rows.
pub(crate) struct Sample<'a> {
    pub layout: Layout,
    pub names: Vec<String>,
    /// The columns' types, in a form that is only ever compared.
    pub types: String,
    pub rows: usize,
    /// What a row has in a column.
    pub content: &'a dyn Fn(usize, usize) -> Content,
}

/// The columns that are read, by their positions.
#[derive(Clone, Copy)]
pub(crate) struct GridColumns {
    pub puzzle: usize,
    pub answer: Option<usize>,
    /// Whether the column that is read in the puzzles' place holds free text.
    pub extracts: bool,
    pub takes_marks: bool,
}

impl GridColumns {
    /// The puzzle's and its answer's.
    pub fn both(self) -> [Option<usize>; 2] {
        [Some(self.puzzle), self.answer]
    }
}

/// The rows that are enough to choose by.
pub(crate) const SAMPLE_ROWS: usize = SURVEYED_RECORDS;

pub(crate) fn detect_table(
    sample: &Sample<'_>,
    options: &Options,
) -> Result<(Format, GridColumns), Refusal> {
    let names = &sample.names;
    let is_absent = |column| options.is_column_optional && position(names, column).is_err();
    let column = options.column.clone().filter(|_| !options.column.as_ref().is_some_and(is_absent));
    let options = &Options { column, ..options.clone() };
    let (columns, grids) = if options.extracts && options.holds_answers {
        let (puzzle, rivals) = choose_reply(names, options.column.as_ref(), &[])?;
        let rivals = rivals.into_iter().map(|column| FieldNames::column(names, column)).collect();
        let (column, width) = (FieldNames::column(names, puzzle), names.len());
        let columns = Columns { puzzle: column, answer: None, rivals, width };
        (columns, GridColumns { puzzle, answer: None, extracts: true, takes_marks: false })
    } else {
        survey(sample, &options.for_parser())?
    };
    let mut format = Format {
        schema: Schema {
            names: names.iter().map(|name| name.clone().into()).collect(),
            build: format!("{} {}", grids.puzzle, sample.types),
        },
        columns: Some(columns),
        field_names: FieldNames { all: names.clone(), ..FieldNames::default() },
        has_answers: names.len() > 1,
        is_empty: sample.rows == 0,
        ..Format::new(sample.layout, NoText, Text::new(b"", true))
    };
    find_wanted(&mut format, options)?;
    Ok((format, grids))
}

fn survey(sample: &Sample<'_>, options: &Options) -> Result<(Columns, GridColumns), Refusal> {
    let names = &sample.names;
    let row = |row| (0..names.len()).map(|column| (sample.content)(row, column)).collect();
    let rows: Vec<Vec<_>> = (0..sample.rows.min(SAMPLE_ROWS)).map(row).collect();
    let first_with = |is_wanted: fn(&Content) -> bool| {
        rows.iter().find_map(|row| row.iter().position(is_wanted))
    };
    let found = first_with(|content| matches!(content, Content::Full(_) | Content::Unfinished(_)))
        .or_else(|| first_with(|content| *content == Content::Damaged))
        .or_else(|| names.iter().position(|name| Role::of(name.as_bytes()) == Role::Puzzle))
        .or((rows.is_empty() && !names.is_empty()).then_some(0));
    let leading = match &options.column {
        Some(column) => position(names, column)?,
        None => found.ok_or_else(|| without_grids(names))?,
    };
    let mut survey = Survey::new(options, leading);
    names.iter().for_each(|name| survey.add_column(name.as_bytes()));
    for row in &rows {
        if survey.wants_more() {
            survey.add_record(row);
        }
    }
    let choice = survey.choose();
    let chosen = options.answers.column().map(|column| position(names, column)).transpose()?;
    let answer = chosen.or(choice.answer);
    let grids = GridColumns {
        puzzle: choice.puzzle,
        answer,
        extracts: false,
        takes_marks: options.takes_marks,
    };
    Ok((survey.describe(&choice, |column| column), grids))
}

fn without_grids(names: &[String]) -> Refusal {
    let cause =
        "no column holds 9x9 grids, as strings of 81 cells or as lists of 81 or of nine by nine";
    match names.len() {
        81.. => Refusal::new(format!("{cause}; gather the cells of each into one list")),
        1 => Refusal::new(cause),
        _ => {
            Refusal::new(format!("{cause}, among {}", names.join(", "))).with(Remedy::ChooseColumn)
        }
    }
}

/// Stands in for the parser of a layout that has no text.
#[derive(Clone)]
struct NoText;

impl Parser for NoText {
    fn step(&mut self, _: &mut Text<'_>, _: &mut Records) -> Result<(), ParseError> {
        Err(Refusal::new(Damage::NoGrid.to_string()).into())
    }

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(Self)
    }
}
