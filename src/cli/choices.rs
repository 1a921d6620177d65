//! The words by which options name the library's layouts, styles and back ends.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::Backend;
use crate::io::Layout;
use crate::jobs::{Choice, Credit};

fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl Into<Vec<(T, PossibleValue)>>,
) -> impl TypedValueParser<Value = T> {
    let choices = choices.into();
    PossibleValuesParser::new(choices.iter().map(|(_, word)| word.clone())).map(move |given| {
        let choice = choices.iter().find(|(_, word)| word.matches(&given, false));
        choice.expect("the parser takes only these words").0
    })
}

fn word(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

/// Its help is the first sentence of its comment.
fn word_for<T: Choice>(
    &(value, name, comment): &(T, &'static str, &'static str),
) -> (T, PossibleValue) {
    let help = comment.split(". ").next().unwrap_or(comment).trim().trim_end_matches('.');
    (value, word(name, help))
}

/// The words that the bindings take too.
pub(super) fn of<T: Choice>() -> impl TypedValueParser<Value = T> {
    one_of(Vec::from_iter(T::ALL.iter().map(word_for)))
}

/// `None` stands for all of them.
pub(super) fn credit() -> impl TypedValueParser<Value = Option<Credit>> {
    let each = Credit::ALL
        .iter()
        .map(word_for)
        .map(|(credit, word)| (Some(credit), word.alias(&*credit.word().replace('_', "-").leak())));
    one_of(Vec::from_iter(each.chain([(None, word("all", "All four"))])))
}

pub(super) fn layout() -> impl TypedValueParser<Value = Layout> {
    let block = word("block", "Nine lines of nine cells: plain, drawn, or saved from a sheet");
    one_of([
        (
            Layout::Line,
            word("line", "One puzzle a line, in any field").aliases(["csv", "tsv", "candidates"]),
        ),
        (Layout::Block, block.aliases(["pretty", "sheet"])),
        (Layout::Matrix, word("matrix", "Nine lines of nine numbers separated by spaces")),
        (
            Layout::Numbered,
            word("numbered", "A number, then nine lines in which a space is a blank"),
        ),
        (Layout::Pencil, word("pencil", "Pencil marks, drawn")),
        (Layout::Json, word("json", "JSON or JSON Lines").alias("jsonl")),
        (Layout::Xml, word("xml", "OpenSudoku XML").alias("opensudoku")),
    ])
}

pub(super) fn backend() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Backend::all().map(Backend::name)))
        .map(|name| Backend::named(&name).expect("the parser takes only these words"))
}
