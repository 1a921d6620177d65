//! The fields of a record beside its puzzle, in a form that every layout can give and take.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::read_grid;
use super::damage::Damage;
use super::extract::extract;
use super::json;
use crate::grid::Grid;

/// What one field holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Datum<'a> {
    Missing,
    /// Without quotes or escapes.
    Text(Cow<'a, [u8]>),
    /// A number, a flag, a list or an object, as JSON writes it.
    Json(Cow<'a, [u8]>),
}

/// A field, with its key where the record itself names it.
pub(crate) struct Member<'a> {
    pub key: Option<Cow<'a, [u8]>>,
    pub datum: Datum<'a>,
}

/// Where a record spells out a grid: in one stretch of its text, in one for each cell, or nowhere.
pub(crate) type Spans = Vec<Range<usize>>;

impl Datum<'_> {
    pub fn text(&self) -> &[u8] {
        match self {
            Self::Missing => b"",
            Self::Text(text) | Self::Json(text) => text,
        }
    }

    pub fn grid(&self) -> Result<Grid, Damage> {
        match self {
            Self::Missing => Err(Damage::NoGrid),
            Self::Text(text) => read_grid(text.trim_ascii()),
            Self::Json(text) => json::read_grid_in(text),
        }
    }

    /// The strings of a list or an object, as of a chat's messages, count as lines of one text.
    pub fn last_full_grid(&self) -> Option<Grid> {
        let nested = if let Self::Json(json) = self { json::strings_in(json) } else { None };
        nested.and_then(|text| extract(text.as_bytes())).or_else(|| extract(self.text()))
    }

    pub fn into_owned(self) -> Datum<'static> {
        match self {
            Self::Missing => Datum::Missing,
            Self::Text(text) => Datum::Text(text.into_owned().into()),
            Self::Json(text) => Datum::Json(text.into_owned().into()),
        }
    }
}

/// Where `part` lies in `whole`.
pub(super) fn span_in(whole: &[u8], part: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
