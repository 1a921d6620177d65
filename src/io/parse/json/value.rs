//! A JSON value that keeps its text, and is taken apart only as far as it is looked at. So a number
//! or a string that no Rust type can hold, such as `1e999` or a lone surrogate, does no harm.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::dialect::translate;
use crate::io::parse::spelling::owned_text;

/// A valid copy of some JSON.
pub(crate) struct Strict {
    text: String,
    /// If it had to be translated: where each token starts here, and where in the original.
    starts: Vec<(usize, usize)>,
}

pub(crate) struct Json<'a> {
    pub text: &'a str,
    items: OnceCell<Vec<(Step, Json<'a>)>>,
}

/// One step from a value into one of its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl Strict {
    /// Bytes that are not UTF-8 do no harm in a field that holds no puzzle.
    pub fn of(json: &[u8]) -> Option<Self> {
        let is_valid = |text: &String| serde_json::from_str::<IgnoredAny>(text).is_ok();
        if let Some(text) = String::from_utf8(json.into()).ok().filter(is_valid) {
            return Some(Self { text, starts: Vec::new() });
        }
        let (mut text, mut starts) = (String::new(), Vec::new());
        translate(json, |at, token| {
            let quote =
                if matches!(token, b"NaN" | b"Infinity" | b"-Infinity") { "\"" } else { "" };
            starts.push((text.len(), at));
            text.extend([quote, &owned_text(token), quote]);
        });
        starts.push((text.len(), json.len()));
        is_valid(&text).then_some(Self { text, starts })
    }

    pub fn root(&self) -> Json<'_> {
        Json::new(self.text.trim_ascii())
    }

    /// A part of it, as the `original` has that.
    pub fn source<'o>(&self, part: &Json<'_>, original: &'o [u8]) -> &'o [u8] {
        let start = part.text.as_ptr().addr() - self.text.as_ptr().addr();
        let place = |at| {
            self.starts.binary_search_by_key(&at, |it| it.0).map_or(at, |it| self.starts[it].1)
        };
        original.get(place(start)..place(start + part.text.len())).unwrap_or_default()
    }
}

impl<'a> Json<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, items: OnceCell::new() }
    }

    pub fn is_array(&self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(&self) -> bool {
        self.text.starts_with('{')
    }

    /// None, unless it is an array or an object.
    pub fn items(&self) -> &[(Step, Self)] {
        let read = || serde_json::Deserializer::from_str(self.text).deserialize_any(Items).ok();
        self.items.get_or_init(|| {
            self.text.starts_with(['[', '{']).then(read).flatten().unwrap_or_default()
        })
    }

    pub fn values(&self) -> impl Iterator<Item = &Self> + Clone {
        self.items().iter().map(|(_, value)| value)
    }

    /// Of two like keys the last counts.
    pub fn follow(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |value, step| {
            let item = match step {
                Step::Index(index) => value.items().get(*index).filter(|_| value.is_array()),
                Step::Key(_) => value.items().iter().rfind(|(own, _)| own == step),
            };
            item.map(|(_, value)| value)
        })
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.follow(&[Step::Key(key.into())])
    }

    pub fn string(&self) -> Option<Cow<'a, [u8]>> {
        unescape(self.text.as_bytes())
    }
}

/// What a string of JSON says. A lone surrogate takes three bytes, as if it were a character.
pub(crate) fn unescape(string: &[u8]) -> Option<Cow<'_, [u8]>> {
    string.starts_with(b"\"").then(|| serde_json::from_slice(string).ok().map(|Bytes(it)| it))?
}

#[derive(serde::Deserialize)]
struct Bytes<'a>(#[serde(borrow)] Cow<'a, [u8]>);

struct Items;

impl<'a> Visitor<'a> for Items {
    type Value = Vec<(Step, Json<'a>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(value) = array.next_element::<&RawValue>()? {
            items.push((Step::Index(items.len()), Json::new(value.get())));
        }
        Ok(items)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some((Bytes(key), value)) = object.next_entry::<_, &RawValue>()? {
            items.push((Step::Key(owned_text(&key)), Json::new(value.get())));
        }
        Ok(items)
    }
}
