//! Sets of digits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::bits::{Bits, size};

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
        size(self.0)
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
    pub fn iter(self) -> impl Iterator<Item = u8> {
        self.0.bits().map(|bit| bit as u8 + 1)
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
