//! From the leaves of a column to its values.

use std::mem::replace;

use super::decode::Decoded;
use crate::grid::CELLS;
use crate::io::columnar::array::Array;
use crate::io::columnar::shape::{Kind, Shape};

/// The levels of the entries that start the values at some depth of a column.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    /// The least. An entry with less stands for a null or an empty list further out.
    defined: i16,
    /// The most. An entry with more goes on with a list further in.
    repeated: i16,
}

impl Depth {
    fn has(self, (defined, repeated): (i16, i16)) -> bool {
        (defined >= self.defined) & (repeated <= self.repeated)
    }

    /// The levels of those entries.
    fn starts(self, leaf: &Decoded) -> impl Iterator<Item = (i16, i16)> {
        levels(leaf).filter(move |&entry| self.has(entry))
    }

    /// Without a branch, so with vectors.
    fn count(self, leaf: &Decoded) -> usize {
        levels(leaf).map(|entry| u32::from(self.has(entry))).fold(0, u32::wrapping_add) as usize
    }
}

fn levels(leaf: &Decoded) -> impl Iterator<Item = (i16, i16)> {
    leaf.defined.iter().copied().zip(leaf.repeated.iter().copied())
}

/// The `count` values of a shape. `None` if its leaves disagree on them.
pub(super) fn assemble(
    shape: &Shape,
    leaves: &mut [Decoded],
    outer: Depth,
    count: usize,
) -> Option<Array> {
    let Some(first) = leaves.first() else { return Some(Array::nulls()) };
    let depth = Depth { defined: outer.defined + i16::from(shape.is_optional), ..outer };
    (outer.count(first) == count).then_some(())?;
    let present = depth.count(first);
    // What is inside has no place for a null.
    let places = (present < count).then(|| {
        let mut next = 0..;
        let place = |(defined, _)| (defined >= depth.defined).then(|| next.next()).flatten();
        outer.starts(first).map(place).collect::<Vec<_>>()
    });
    let values = match &shape.kind {
        Kind::Scalar { meaning, width, .. } => {
            let leaf = &mut leaves[0];
            let all = replace(&mut leaf.values, Box::new(Vec::<Vec<u8>>::new()));
            let is_fit = |at| width.is_none_or(|width| all.get(at).len() == width);
            (all.count() == present && (all.packed().is_some() || (0..present).all(is_fit)))
                .then_some(())?;
            let values = Array::Scalars(*meaning, all);
            match leaf.categories.take() {
                Some(categories) => Array::Categorical(categories, values.into()),
                None => values,
            }
        }
        Kind::List { item, permutation, .. } => {
            let inner = Depth { defined: depth.defined + 1, repeated: depth.repeated + 1 };
            let (mut offsets, mut items) = (Vec::with_capacity(present + 1), 0);
            for (defined, repeated) in (Depth { repeated: inner.repeated, ..depth }).starts(first) {
                if repeated <= depth.repeated {
                    offsets.push(items);
                }
                items += usize::from(defined >= inner.defined);
            }
            offsets.push(items);
            let length = items.checked_div(present).unwrap_or(CELLS);
            let is_even = offsets.iter().enumerate().all(|(nth, &it)| it == nth * length);
            let items = assemble(item, leaves, inner, items)?;
            match permutation {
                Some(_) if !is_even || length != CELLS => return None,
                Some(permutation) => Array::Even(CELLS, permutation.arrange(items).into()),
                None if is_even => Array::Even(length, items.into()),
                None => {
                    Array::Lists(Box::new(move |at| offsets[at]..offsets[at + 1]), items.into())
                }
            }
        }
        Kind::Struct(members) => {
            let mut rest = leaves;
            let members = members.iter().map(|member| {
                let own = rest.split_off_mut(..member.leaves)?;
                Some((member.name.clone(), assemble(member, own, depth, present)?))
            });
            Array::Struct(members.collect::<Option<_>>()?)
        }
    };
    Some(match places {
        Some(places) => values.pick(move |at| places[at]),
        None => values,
    })
}
