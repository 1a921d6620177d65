//! The kinds of chain, and what a chain's length adds to its score.

use crate::logic::techniques::name::SeTechnique;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum Family {
    /// Forcing chains in one digit.
    OneDigit,
    /// Any forcing chains.
    Static,
    Nishio,
    Multiple,
    /// With its level of nesting, from 0 to 5.
    Dynamic(u8),
}

impl Family {
    pub const fn base(self) -> u8 {
        match self {
            Self::OneDigit => 66,
            Self::Static => 70,
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic(level) => 85 + 5 * level,
        }
    }

    pub(super) fn technique(self) -> SeTechnique {
        match self {
            Self::OneDigit => SeTechnique::XChain,
            Self::Static => SeTechnique::ForcingChain,
            Self::Nishio => SeTechnique::Nishio,
            Self::Multiple => SeTechnique::MultipleChains,
            Self::Dynamic(0) => SeTechnique::DynamicChains,
            Self::Dynamic(_) => SeTechnique::NestedChains,
        }
    }

    /// Whether it is a single line of links from an assumption to its opposite.
    pub(super) fn is_forcing(self) -> bool {
        matches!(self, Self::OneDigit | Self::Static)
    }

    pub(super) fn stays_in_a_digit(self) -> bool {
        matches!(self, Self::OneDigit | Self::Nishio)
    }

    /// The chains that serve as its links once patterns give no more, in the order they are tried.
    /// `None` if it does not use patterns either.
    pub(super) fn inner(self) -> Option<&'static [Self]> {
        match self {
            Self::Dynamic(1) => Some(&[]),
            Self::Dynamic(2) => Some(&[Self::Static]),
            Self::Dynamic(3) => Some(&[Self::Static, Self::Multiple]),
            Self::Dynamic(4) => Some(&[Self::Dynamic(0)]),
            Self::Dynamic(5) => Some(&[Self::Dynamic(0), Self::Dynamic(2)]),
            _ => None,
        }
    }
}

/// The greatest complexity for each tenth that is added: 2 more than 4, 6, 8, 12, 16, 24 and so on.
fn limits() -> impl Iterator<Item = u32> {
    (0..58).map(|tenths| 2 + ((4 + 2 * (tenths % 2)) << (tenths / 2)))
}

pub(super) fn score(base: u8, complexity: u32) -> u8 {
    base + limits().take_while(|&limit| limit < complexity).count() as u8
}

/// The greatest complexity at which a chain costs no more than `score`, or 0.
pub(super) fn longest_within(base: u8, score: u8) -> u32 {
    score.checked_sub(base).map_or(0, |tenths| limits().nth(tenths.into()).unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tenth_is_added_just_past_each_limit() {
        let limits = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770, 1026];
        for (expected, limit) in (70..).zip(limits) {
            assert_eq!([score(70, limit), score(70, limit + 1)], [expected, expected + 1]);
            assert_eq!(longest_within(70, expected), limit);
        }
    }
}
