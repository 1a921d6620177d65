//! The values of a column in memory, whichever format they come from.

use std::ops::{Deref, Range};
use std::sync::Arc;

use super::meaning::Meaning;

type ByPlace<T> = Box<dyn Fn(usize) -> T + Send + Sync>;

pub(super) enum Array {
    Scalars(Meaning, Box<dyn Scalars>),
    /// Lists that all have this length, with their items end to end.
    Even(usize, Box<Array>),
    /// Lists, each with a range of the items.
    Lists(ByPlace<Range<usize>>, Box<Array>),
    Struct(Vec<(String, Array)>),
    /// Each value is null, or lies at some place in one of several other arrays. This covers
    /// dictionaries, runs and unions as well.
    Picked(ByPlace<Option<(usize, usize)>>, Vec<Array>),
    /// Strings, with all that their column could hold. pandas takes those for a part of the type.
    Categorical(Categories, Box<Array>),
}

pub(super) type Categories = Arc<dyn Scalars>;

#[derive(Clone)]
pub(super) enum Value<'a> {
    Null,
    Scalar(Meaning, &'a [u8]),
    List(&'a Array, Range<usize>),
    /// The members, and its place in each of them.
    Struct(&'a [(String, Array)], usize),
}

/// Values that are bytes: strings, or numbers with their lowest byte first.
pub(super) trait Scalars: Send + Sync {
    fn count(&self) -> usize;

    fn get(&self, at: usize) -> &[u8];

    /// All of them and their width, if they have one and lie end to end.
    fn packed(&self) -> Option<(&[u8], usize)> {
        None
    }
}

impl dyn Scalars {
    pub fn all(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count()).map(|at| self.get(at))
    }
}

/// Bytes, and the width of each value.
pub(super) struct Packed<B>(pub B, pub usize);

impl<B: Deref<Target = [u8]> + Send + Sync> Scalars for Packed<B> {
    fn count(&self) -> usize {
        self.0.len().checked_div(self.1).unwrap_or(0)
    }

    fn get(&self, at: usize) -> &[u8] {
        &self.0[at * self.1..][..self.1]
    }

    fn packed(&self) -> Option<(&[u8], usize)> {
        Some((&self.0, self.1))
    }
}

impl<T: AsRef<[u8]> + Send + Sync> Scalars for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn get(&self, at: usize) -> &[u8] {
        self[at].as_ref()
    }
}

impl Array {
    pub fn nulls() -> Self {
        Self::Picked(Box::new(|_| None), Vec::new())
    }

    pub fn packed(meaning: Meaning, bytes: Vec<u8>, width: usize) -> Self {
        Self::Scalars(meaning, Box::new(Packed(bytes, width)))
    }

    /// An array that has at each place one of these values, or a null.
    pub fn pick(self, place: impl Fn(usize) -> Option<usize> + Send + Sync + 'static) -> Self {
        Self::Picked(Box::new(move |at| Some((0, place(at)?))), vec![self])
    }

    #[inline]
    pub fn value(&self, mut at: usize) -> Value<'_> {
        let mut array = self;
        loop {
            (array, at) = match array {
                Self::Scalars(meaning, all) => return Value::Scalar(*meaning, all.get(at)),
                Self::Even(length, items) => {
                    return Value::List(items, at * length..(at + 1) * length);
                }
                Self::Lists(range, items) => return Value::List(items, range(at)),
                Self::Struct(members) => return Value::Struct(members, at),
                Self::Picked(place, arrays) => match place(at) {
                    Some((which, at)) => (&arrays[which], at),
                    None => return Value::Null,
                },
                Self::Categorical(_, values) => (&**values, at),
            };
        }
    }

    /// The array that its values lie in, or the first of those.
    pub fn underlying(&self) -> &Self {
        match self {
            Self::Picked(_, arrays) => arrays.first().map_or(self, Self::underlying),
            _ => self,
        }
    }

    /// `None` unless its values are scalars.
    pub fn meaning(&self) -> Option<Meaning> {
        match self.underlying() {
            Self::Scalars(meaning, _) => Some(*meaning),
            Self::Categorical(_, values) => values.meaning(),
            _ => None,
        }
    }

    /// The bytes of several scalars and their width, if they lie end to end and none is null.
    #[inline]
    pub fn run(&self, range: Range<usize>) -> Option<(Meaning, &[u8], usize)> {
        let Self::Scalars(meaning, all) = self else { return None };
        let (bytes, width) = all.packed().filter(|&(_, width)| width > 0)?;
        Some((*meaning, &bytes[range.start * width..range.end * width], width))
    }
}

impl<'a> Value<'a> {
    pub fn text(bytes: &'a [u8]) -> Self {
        Self::Scalar(Meaning::Text, bytes)
    }

    /// Its bytes, if it is a string.
    #[inline]
    pub fn string(&self) -> Option<&'a [u8]> {
        match *self {
            Self::Scalar(Meaning::Text | Meaning::Binary, bytes) => Some(bytes),
            _ => None,
        }
    }
}
