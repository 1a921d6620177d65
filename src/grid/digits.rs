//! Sets of digits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of digits: bit 0 stands for 1 and bit 8 for 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits(pub u16);

impl Digits {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0x1ff);

    /// The set that holds `digit` alone, or nothing for a blank.
    pub fn of(digit: u8) -> Self {
        Self((1 << digit) >> 1)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        // Not every x86-64 processor can count bits, so `count_ones` takes a dozen instructions.
        static SIZES: [u8; 512] = {
            let (mut sizes, mut mask) = ([0; 512], 0);
            while mask < sizes.len() {
                sizes[mask] = mask.count_ones() as u8;
                mask += 1;
            }
            sizes
        };
        SIZES[usize::from(self.0) % SIZES.len()].into()
    }

    pub fn contains(self, digit: u8) -> bool {
        !(self & Self::of(digit)).is_empty()
    }

    pub fn lowest(self) -> Option<u8> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as u8 + 1)
    }

    pub fn highest(self) -> Option<u8> {
        self.0.checked_ilog2().map(|bit| bit as u8 + 1)
    }

    /// The digits in ascending order.
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let digit = self.lowest()?;
            self.0 &= self.0 - 1;
            Some(digit)
        })
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Digits {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
