//! Whole numbers as sets.

use crate::grid::Digits;

pub(in crate::logic) trait Bits: Copy {
    /// The members, in ascending order.
    fn bits(self) -> impl Iterator<Item = usize> + Clone;
}

macro_rules! impl_bits {
    ($($set:ty),*) => {$(
        impl Bits for $set {
            #[inline(always)]
            fn bits(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    let lowest = (self != 0).then(|| self.trailing_zeros() as usize)?;
                    self &= self - 1;
                    Some(lowest)
                })
            }
        }
    )*};
}

impl_bits!(u16, u32, u64, u128);

/// The size of a set of nine at most.
#[inline(always)]
pub(in crate::logic) fn size(set: u16) -> usize {
    Digits(set).len()
}

#[inline(always)]
pub(in crate::logic) fn has_one(set: u16) -> bool {
    let below = set.wrapping_sub(1);
    set ^ below > below
}

#[inline(always)]
pub(in crate::logic) fn has_several(set: impl Into<u128>) -> bool {
    let set = set.into();
    set & set.wrapping_sub(1) != 0
}
