//! From the values of a column to its leaves.

use super::leaf::Leaf;
use crate::io::columnar::array::{Array, Value};
use crate::io::columnar::shape::{Kind, Shape};

/// The levels of the first entry of a value, and the lists around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Levels {
    defined: i16,
    repeated: i16,
    lists: i16,
}

/// `None` if the value does not fit the shape.
#[inline]
pub(super) fn shred(
    shape: &Shape,
    value: Value<'_>,
    leaves: &mut [Leaf],
    outer: Levels,
) -> Option<()> {
    let at = Levels { defined: outer.defined + i16::from(shape.is_optional), ..outer };
    match (&shape.kind, value) {
        (&Kind::Scalar { meaning: target, width, .. }, Value::Scalar(meaning, bytes)) => {
            let leaf = &mut leaves[0];
            meaning.store(bytes, (target, width), &mut leaf.bytes)?;
            leaf.ends.extend(width.is_none().then_some(leaf.bytes.len()));
            leaf.push_levels(at.defined, at.repeated);
            Some(())
        }
        (_, Value::Null) => shape.is_optional.then(|| push_nothing(leaves, outer)),
        (_, nested) => shred_nested(&shape.kind, nested, leaves, at),
    }
}

fn push_nothing(leaves: &mut [Leaf], at: Levels) {
    leaves.iter_mut().for_each(|leaf| leaf.push_levels(at.defined, at.repeated));
}

fn shred_nested(kind: &Kind, value: Value<'_>, mut leaves: &mut [Leaf], at: Levels) -> Option<()> {
    match (kind, value) {
        (Kind::Struct(shapes), Value::Struct(members, place)) if shapes.len() == members.len() => {
            shapes.iter().zip(members).try_for_each(|(shape, (_, member))| {
                shred(shape, member.value(place), leaves.split_off_mut(..shape.leaves)?, at)
            })
        }
        (Kind::List { item, length, permutation }, Value::List(items, range)) => {
            let (defined, lists) = (at.defined + 1, at.lists + 1);
            if length.is_some_and(|length| length != range.len()) {
                return None;
            } else if range.is_empty() {
                push_nothing(leaves, at);
                return Some(());
            }
            // The cells of a grid go in at once.
            if let Kind::Scalar { meaning: target, width: Some(width), .. } = item.kind
                && let Some((meaning, bytes, own_width)) = items.run(range.clone())
                && permutation.is_none()
            {
                let (leaf, defined) = (&mut leaves[0], defined + i16::from(item.is_optional));
                leaf.push_levels(defined, at.repeated);
                leaf.defined.resize(leaf.defined.len() + range.len() - 1, defined);
                leaf.repeated.resize(leaf.defined.len(), lists);
                return meaning.store_run((bytes, own_width), (target, width), &mut leaf.bytes);
            }
            (0..range.len()).try_for_each(|nth| {
                let repeated = if nth == 0 { at.repeated } else { lists };
                let place = range.start + permutation.as_ref().map_or(nth, |it| it.cells[nth]);
                shred(item, items.value(place), leaves, Levels { defined, repeated, lists })
            })
        }
        _ => None,
    }
}

/// Gives each categorical leaf the categories that `array` has for it.
pub(super) fn note_categories(shape: &Shape, array: &Array, mut leaves: &mut [Leaf]) -> Option<()> {
    match (&shape.kind, array.underlying()) {
        (Kind::Scalar { is_categorical: true, .. }, Array::Categorical(categories, _)) => {
            leaves[0].categories = Some(categories.clone());
        }
        (Kind::List { item, .. }, Array::Even(_, items) | Array::Lists(_, items)) => {
            note_categories(item, items, leaves);
        }
        (Kind::Struct(shapes), Array::Struct(members)) => {
            for (shape, (_, member)) in shapes.iter().zip(members) {
                note_categories(shape, member, leaves.split_off_mut(..shape.leaves)?);
            }
        }
        _ => {}
    }
    Some(())
}
