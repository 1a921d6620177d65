//! The parts of a JSON record as it spells them, so that those which are kept lose nothing.

use std::borrow::Cow;

use serde_json::Value;

use super::scan::{is_filler, made_strict, parse, token_length, value_length};
use super::shape::Step;
use crate::io::parse::datum::{Datum, Member};
use crate::io::parse::text::Text;

/// The text of a key, if it is an object's, and of its value.
type Item<'a> = (Option<&'a [u8]>, &'a [u8]);

/// `None` unless `json` is one whole object or array.
fn items(json: &[u8]) -> Option<Vec<Item<'_>>> {
    let (&opener @ (b'{' | b'['), mut rest) = json.trim_ascii().split_first()? else { return None };
    let (mut items, mut key) = (Vec::new(), None);
    loop {
        let mut length = token_length(rest)?;
        match &rest[..length] {
            b"}" | b"]" => return (key.is_none() && rest.len() == 1).then_some(items),
            b"," | b":" => {}
            token if is_filler(token) => {}
            token if opener == b'{' && key.is_none() => key = Some(token),
            _ => {
                length = value_length(&Text::new(rest, true), 0).ok()??;
                items.push((key.take(), &rest[..length]));
            }
        }
        rest = &rest[length..];
    }
}

fn datum(json: &[u8]) -> Datum<'_> {
    match json {
        [b'"', text @ .., b'"'] if !text.contains(&b'\\') => Datum::Text(text.into()),
        [b'"' | b'\'', ..] => match parse(json) {
            Some(Value::String(text)) => Datum::Text(text.into_bytes().into()),
            _ => Datum::Text(json.into()),
        },
        b"null" | b"None" => Datum::Missing,
        [b'0'..=b'9' | b't' | b'f', ..] => Datum::Json(json.into()),
        _ => Datum::Json(made_strict(json).into()),
    }
}

fn name(key: &[u8]) -> Cow<'_, [u8]> {
    if let Datum::Text(name) = datum(key) { name } else { key.into() }
}

/// A record that is just a grid is its own only field.
pub(super) fn members<'a>(json: &'a [u8], is_grid: bool) -> Option<Vec<Member<'a>>> {
    if is_grid {
        return parse(json).map(|_| vec![Member { key: None, datum: datum(json.trim_ascii()) }]);
    }
    let member = |(key, value): Item<'a>| Member { key: key.map(name), datum: datum(value) };
    Some(items(json)?.into_iter().map(member).collect())
}

/// The text of what `path` leads to.
pub(super) fn find<'a>(json: &'a [u8], path: &[Step]) -> Option<&'a [u8]> {
    path.iter().try_fold(json.trim_ascii(), |json, step| {
        let mut items = items(json)?.into_iter();
        let found = match step {
            Step::Index(index) => items.nth(*index),
            // Of two like keys the last counts, as it does in reading.
            Step::Key(wanted) => {
                items.rfind(|(key, _)| key.is_some_and(|key| name(key) == wanted.as_bytes()))
            }
        };
        found.map(|(_, value)| value)
    })
}
