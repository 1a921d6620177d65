//! The words by which options name the library's layouts, styles and back ends.

use crate::io::{GridStyle, Layout, TableStyle};
use crate::{Backend, ClassBy, Symmetry};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, PossibleValue); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(_, word)| word)).map(move |given| {
        let choice = choices.iter().find(|(_, word)| word.matches(&given, false));
        choice.expect("the parser takes only these words").0
    })
}

fn word(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

const MATRIX: &str = "Nine lines of nine numbers separated by spaces";
const PENCIL: &str = "Pencil marks, drawn";
const NUMBERED: &str = "A number, then nine lines in which a space is a blank";

pub(super) fn layout() -> impl TypedValueParser<Value = Layout> {
    let block = word("block", "Nine lines of nine cells: plain, drawn, or saved from a sheet");
    one_of([
        (
            Layout::Line,
            word("line", "One puzzle a line, in any field").aliases(["csv", "tsv", "candidates"]),
        ),
        (Layout::Block, block.aliases(["pretty", "sheet"])),
        (Layout::Matrix, word("matrix", MATRIX)),
        (Layout::Numbered, word("numbered", NUMBERED)),
        (Layout::Pencil, word("pencil", PENCIL)),
        (Layout::Json, word("json", "JSON or JSON Lines").alias("jsonl")),
        (Layout::Xml, word("xml", "OpenSudoku XML").alias("opensudoku")),
    ])
}

pub(super) fn style() -> impl TypedValueParser<Value = GridStyle> {
    one_of([
        (GridStyle::Line, word("line", "81 cells on a line")),
        (GridStyle::Block, word("block", "Nine lines of nine cells")),
        (GridStyle::Matrix, word("matrix", MATRIX)),
        (GridStyle::Numbered, word("numbered", NUMBERED)),
        (GridStyle::Pretty, word("pretty", "Nine lines with borders round the boxes")),
        (GridStyle::Csv, word("csv", "One puzzle a row, under a header")),
        (GridStyle::Jsonl, word("jsonl", "One JSON object a line")),
        (GridStyle::Candidates, word("candidates", "Pencil marks as 729 characters on a line")),
        (GridStyle::Pencil, word("pencil", PENCIL)),
    ])
}

pub(super) fn table_style() -> impl TypedValueParser<Value = TableStyle> {
    one_of([
        (TableStyle::Text, "text".into()),
        (TableStyle::Tsv, "tsv".into()),
        (TableStyle::Csv, "csv".into()),
        (TableStyle::Jsonl, "jsonl".into()),
    ])
}

pub(super) fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    one_of([
        (Symmetry::None, word("none", "Any pattern")),
        (Symmetry::Rotate180, word("rotate180", "A half turn")),
        (Symmetry::Rotate90, word("rotate90", "A quarter turn")),
        (Symmetry::Mirror, word("mirror", "Left to right")),
        (Symmetry::Flip, word("flip", "Top to bottom")),
        (
            Symmetry::Diagonal,
            word("diagonal", "Across the diagonal from the top left to the bottom right"),
        ),
    ])
}

pub(super) fn backend() -> impl TypedValueParser<Value = Backend> {
    let named = |name: String| Backend::all().find(|backend| backend.name() == name);
    PossibleValuesParser::new(["auto"].into_iter().chain(Backend::all().map(Backend::name)))
        .map(move |name| named(name).unwrap_or_else(Backend::best))
}

pub(super) fn by() -> impl TypedValueParser<Value = ClassBy> {
    one_of([
        (ClassBy::Puzzle, word("puzzle", "The givens, up to isomorphism")),
        (ClassBy::Solution, word("solution", "The one solution, up to isomorphism")),
    ])
}
