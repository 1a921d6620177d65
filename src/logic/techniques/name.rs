//! The names of the techniques.

use crate::choice::choice;

choice! {
    /// A technique of Sudoku Explainer's scale, with its score. Prints as `x-wing` and so on.
    #[derive(Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
    #[non_exhaustive]
    pub enum SeTechnique {
        /// The last open cell of a unit: 1.0.
        LastCell = "last-cell",
        /// A digit has one place in a box, 1.2, or in a line, 1.5.
        HiddenSingle = "hidden-single",
        /// Pointing that leaves a hidden single in another box: 1.7.
        DirectPointing = "direct-pointing",
        /// A hidden pair that leaves a hidden single in its unit: 2.0.
        DirectHiddenPair = "direct-hidden-pair",
        /// A cell has one candidate: 2.3.
        NakedSingle = "naked-single",
        /// A hidden triple that leaves a hidden single in its unit: 2.5.
        DirectHiddenTriple = "direct-hidden-triple",
        /// A box confines a digit to a line: 2.6.
        Pointing = "pointing",
        /// A line confines a digit to a box: 2.8.
        Claiming = "claiming",
        /// Two cells of a unit have two candidates between them: 3.0.
        NakedPair = "naked-pair",
        /// Two lines confine a digit to two lines that cross them: 3.2.
        XWing = "x-wing",
        /// Two digits have two places between them in a unit: 3.4.
        HiddenPair = "hidden-pair",
        /// As a naked pair, with three: 3.6.
        NakedTriple = "naked-triple",
        /// As an X-wing, with three: 3.8.
        Swordfish = "swordfish",
        /// As a hidden pair, with three: 4.0.
        HiddenTriple = "hidden-triple",
        /// Either digit of a cell puts a third digit in one of two cells that it sees: 4.2.
        XyWing = "xy-wing",
        /// The same, where the first cell may also hold the third digit: 4.4.
        XyzWing = "xyz-wing",
        /// A ring of four or more cells must not be left with the same two digits: 4.5 to 5.3.
        UniqueLoop = "unique-loop",
        /// As a naked pair, with four: 5.0.
        NakedQuad = "naked-quad",
        /// As an X-wing, with four: 5.2.
        Jellyfish = "jellyfish",
        /// As a hidden pair, with four: 5.4.
        HiddenQuad = "hidden-quad",
        /// The grid must not be left with two marks in every cell and for every digit of a unit: 5.6 to 6.2.
        Bug = "bug",
        /// A candidate is in no way to fill two cells that spares the cells which see both: 6.2.
        AlignedPair = "aligned-pair",
        /// A ring of links in one digit: from 6.5.
        XCycle = "x-cycle",
        /// A ring of links through cells of two candidates: from 6.5.
        YCycle = "y-cycle",
        /// An assumption implies its opposite, in one digit: from 6.6.
        XChain = "x-chain",
        /// A ring of any links: from 7.0.
        Cycle = "cycle",
        /// An assumption implies its opposite: from 7.0.
        ForcingChain = "forcing-chain",
        /// As an aligned pair, with three cells: 7.5.
        AlignedTriple = "aligned-triple",
        /// An assumption and what it removes contradict each other, in one digit: from 7.5.
        Nishio = "nishio",
        /// Every candidate of a cell, or every place of a digit in a unit, implies the same: from 8.0.
        MultipleChains = "multiple-chains",
        /// Chains whose links profit from what the assumption has removed: from 8.5.
        DynamicChains = "dynamic-chains",
        /// Dynamic chains that use patterns or other chains as links: from 9.0.
        NestedChains = "nested-chains",
    }
    impl Display;
}
