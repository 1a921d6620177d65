//! The names of the techniques.

use std::fmt;

/// A technique of Sudoku Explainer's scale, with its score. Prints as `x-wing` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum SeTechnique {
    /// The last open cell of a unit: 1.0.
    LastCell,
    /// A digit has one place in a box, 1.2, or in a line, 1.5.
    HiddenSingle,
    /// Pointing that leaves a hidden single in another box: 1.7.
    DirectPointing,
    /// A hidden pair that leaves a hidden single in its unit: 2.0.
    DirectHiddenPair,
    /// A cell has one candidate: 2.3.
    NakedSingle,
    /// A hidden triple that leaves a hidden single in its unit: 2.5.
    DirectHiddenTriple,
    /// A box confines a digit to a line: 2.6.
    Pointing,
    /// A line confines a digit to a box: 2.8.
    Claiming,
    /// Two cells of a unit have two candidates between them: 3.0.
    NakedPair,
    /// Two lines confine a digit to two lines that cross them: 3.2.
    XWing,
    /// Two digits have two places between them in a unit: 3.4.
    HiddenPair,
    /// As a naked pair, with three: 3.6.
    NakedTriple,
    /// As an X-wing, with three: 3.8.
    Swordfish,
    /// As a hidden pair, with three: 4.0.
    HiddenTriple,
    /// Either digit of a cell puts a third digit in one of two cells that it sees: 4.2.
    XyWing,
    /// The same, where the first cell may also hold the third digit: 4.4.
    XyzWing,
    /// A ring of four or more cells must not be left with the same two digits: 4.5 to 5.3.
    UniqueLoop,
    /// As a naked pair, with four: 5.0.
    NakedQuad,
    /// As an X-wing, with four: 5.2.
    Jellyfish,
    /// As a hidden pair, with four: 5.4.
    HiddenQuad,
    /// The grid must not be left with two marks in every cell and for every digit of a unit: 5.6 to 6.2.
    Bug,
    /// A candidate is in no way to fill two cells that spares the cells which see both: 6.2.
    AlignedPair,
    /// A ring of links in one digit: from 6.5.
    XCycle,
    /// A ring of links through cells of two candidates: from 6.5.
    YCycle,
    /// An assumption implies its opposite, in one digit: from 6.6.
    XChain,
    /// A ring of any links: from 7.0.
    Cycle,
    /// An assumption implies its opposite: from 7.0.
    ForcingChain,
    /// As an aligned pair, with three cells: 7.5.
    AlignedTriple,
    /// An assumption and what it removes contradict each other, in one digit: from 7.5.
    Nishio,
    /// Every candidate of a cell, or every place of a digit in a unit, implies the same: from 8.0.
    MultipleChains,
    /// Chains whose links profit from what the assumption has removed: from 8.5.
    DynamicChains,
    /// Dynamic chains that use patterns or other chains as links: from 9.0.
    NestedChains,
}

impl fmt::Display for SeTechnique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LastCell => "last-cell",
            Self::HiddenSingle => "hidden-single",
            Self::DirectPointing => "direct-pointing",
            Self::DirectHiddenPair => "direct-hidden-pair",
            Self::NakedSingle => "naked-single",
            Self::DirectHiddenTriple => "direct-hidden-triple",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::NakedPair => "naked-pair",
            Self::XWing => "x-wing",
            Self::HiddenPair => "hidden-pair",
            Self::NakedTriple => "naked-triple",
            Self::Swordfish => "swordfish",
            Self::HiddenTriple => "hidden-triple",
            Self::XyWing => "xy-wing",
            Self::XyzWing => "xyz-wing",
            Self::UniqueLoop => "unique-loop",
            Self::NakedQuad => "naked-quad",
            Self::Jellyfish => "jellyfish",
            Self::HiddenQuad => "hidden-quad",
            Self::Bug => "bug",
            Self::AlignedPair => "aligned-pair",
            Self::XCycle => "x-cycle",
            Self::YCycle => "y-cycle",
            Self::XChain => "x-chain",
            Self::Cycle => "cycle",
            Self::ForcingChain => "forcing-chain",
            Self::AlignedTriple => "aligned-triple",
            Self::Nishio => "nishio",
            Self::MultipleChains => "multiple-chains",
            Self::DynamicChains => "dynamic-chains",
            Self::NestedChains => "nested-chains",
        })
    }
}
