//! The ladder: which technique is tried after which.

use crate::logic::techniques::chains::Family;
use crate::logic::techniques::{
    Finder, aligned, bug, fish, locked, loops, singles, subsets, wings,
};

pub(super) enum Search {
    Pattern(Finder),
    /// Cycles and forcing chains, which compete for one rung.
    SingleChains,
    Chains(Family),
}

pub(super) struct Rung {
    /// No step of this rung, or of a later one, scores less.
    pub floor: u8,
    /// From this rating on, the rungs that cost no more end in the same board without this one.
    pub needless_from: u8,
    pub search: Search,
}

impl Rung {
    const fn needless_from(self, needless_from: u8) -> Self {
        Self { needless_from, ..self }
    }
}

const fn pattern(floor: u8, find: Finder) -> Rung {
    Rung { floor, needless_from: u8::MAX, search: Search::Pattern(find) }
}

const fn chains(family: Family) -> Rung {
    Rung { floor: family.base(), needless_from: u8::MAX, search: Search::Chains(family) }
}

/// From these ratings on, a solve that is not described places singles without any step.
pub(super) const HIDDEN_SINGLES: u8 = 15;
pub(super) const ALL_SINGLES: u8 = 23;

/// Direct claiming, 1.9, has no rung: wherever it applies, an earlier technique does.
pub(super) static LADDER: [Rung; 31] = [
    pattern(10, singles::last_cell).needless_from(HIDDEN_SINGLES),
    pattern(12, singles::hidden).needless_from(HIDDEN_SINGLES),
    pattern(17, locked::direct_pointing).needless_from(26),
    pattern(20, subsets::direct_hidden::<2>).needless_from(34),
    pattern(23, singles::naked).needless_from(ALL_SINGLES),
    pattern(25, subsets::direct_hidden::<3>).needless_from(40),
    pattern(26, locked::first),
    pattern(30, subsets::naked::<2>),
    pattern(32, fish::first::<2>),
    pattern(34, subsets::hidden::<2>),
    pattern(36, subsets::naked::<3>),
    pattern(38, fish::first::<3>),
    pattern(40, subsets::hidden::<3>),
    pattern(42, wings::xy),
    pattern(44, wings::xyz),
    pattern(45, loops::cheapest),
    pattern(50, subsets::naked::<4>),
    pattern(52, fish::first::<4>),
    pattern(54, subsets::hidden::<4>),
    pattern(56, bug::first),
    pattern(62, aligned::pair),
    Rung { floor: 65, needless_from: u8::MAX, search: Search::SingleChains },
    pattern(75, aligned::triple),
    chains(Family::Nishio),
    chains(Family::Multiple),
    chains(Family::Dynamic(0)),
    chains(Family::Dynamic(1)),
    chains(Family::Dynamic(2)),
    chains(Family::Dynamic(3)),
    chains(Family::Dynamic(4)),
    chains(Family::Dynamic(5)),
];
