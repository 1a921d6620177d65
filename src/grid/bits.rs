//! Whole numbers as sets.

pub(crate) trait Bits: Copy {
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
pub(crate) fn size(set: u16) -> usize {
    // Not every x86-64 processor can count bits, so `count_ones` takes a dozen instructions.
    static SIZES: [u8; 512] = {
        let (mut sizes, mut mask) = ([0; 512], 0);
        while mask < sizes.len() {
            sizes[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        sizes
    };
    SIZES[usize::from(set) % SIZES.len()].into()
}

#[inline(always)]
pub(crate) fn has_one(set: u16) -> bool {
    let below = set.wrapping_sub(1);
    set ^ below > below
}

#[inline(always)]
pub(crate) fn has_several(set: impl Into<u128>) -> bool {
    let set = set.into();
    set & set.wrapping_sub(1) != 0
}
