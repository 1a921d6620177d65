//! The words by which options name the library's layouts, styles and back ends.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::Backend;
use crate::io::{Delimiter, Layout};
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

/// The same, where the words are too many for each to have its help.
pub(super) fn words<T: Choice>() -> impl TypedValueParser<Value = T> {
    one_of(Vec::from_iter(T::values().map(|value| (value, PossibleValue::new(value.word())))))
}

/// `None` stands for all of them.
pub(super) fn credit() -> impl TypedValueParser<Value = Option<Credit>> {
    let each = Credit::ALL
        .iter()
        .map(word_for)
        .map(|(credit, word)| (Some(credit), word.alias(&*credit.word().replace('_', "-").leak())));
    one_of(Vec::from_iter(each.chain([(None, word("all", "The four fields of partial credit"))])))
}

/// Typed columns are always told by their first bytes.
pub(super) fn layout() -> impl TypedValueParser<Value = Layout> {
    let aliases = |layout| match layout {
        Layout::Line => &["csv", "tsv", "candidates"][..],
        Layout::Block => &["pretty", "sheet"],
        Layout::Json => &["jsonl"],
        Layout::Xml => &["opensudoku"],
        _ => &[],
    };
    let layouts = Layout::ALL.iter().map(word_for).filter(|(layout, _)| !layout.is_columnar());
    one_of(Vec::from_iter(layouts.map(|(layout, word)| (layout, word.aliases(aliases(layout))))))
}

/// Each goes by its name, or by itself.
pub(super) fn separator() -> impl TypedValueParser<Value = char> {
    one_of(Delimiter::ALL.map(|it| {
        let itself = char::from(it.0);
        (itself, PossibleValue::new(it.name()).alias(&*itself.to_string().leak()))
    }))
}

pub(super) fn backend() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Backend::all().map(Backend::name)))
        .map(|name| Backend::named(&name).expect("the parser takes only these words"))
}
