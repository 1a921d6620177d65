//! One step on the scale, and its reason in words.

use std::fmt;

use super::score::SeScore;
use crate::grid::{Cell, Mark, Unit};
use crate::logic::techniques::{ChainLink, Deduction, SeTechnique};
use crate::logic::words::{list, short_name, write_effect};

/// One use of a technique of the scale, which either fills a cell or removes candidates.
///
/// Prints as its effect and its reason on one line, without the links of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SeStep {
    /// The technique.
    pub technique: SeTechnique,
    /// What the step costs.
    pub score: SeScore,
    /// The units that hold the pattern, or the one whose places are the cases of a chain.
    pub units: Vec<Unit>,
    /// The cells of the pattern, or of a chain's assumptions, in reading order.
    pub cells: Vec<Cell>,
    /// The digits of the pattern, or of a chain's assumptions, ascending.
    pub digits: Vec<u8>,
    /// The cell that it fills, and its digit.
    pub placed: Option<(Cell, u8)>,
    /// The candidates that it removes, in reading order. None if it fills a cell.
    pub removed: Vec<(Cell, u8)>,
    /// For a chain, each line of reasoning from its assumption to its end: one for a cycle or a
    /// forcing chain, two that end in opposites for a contradiction, and else one for each case.
    pub branches: Vec<Vec<ChainLink>>,
}

impl SeStep {
    pub(super) fn new(deduction: Deduction) -> Self {
        let ((units, cells, digits), removed) =
            (deduction.pattern.to_public(), deduction.removals());
        let Deduction { technique, score, placed, branches, .. } = deduction;
        let (score, placed) = (SeScore(score), placed.map(Mark::to_public));
        Self { technique, score, units, cells, digits, placed, removed, branches }
    }

    fn write_reason(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use SeTechnique::*;

        let units = list(self.units.iter(), "and");
        let digits = list(self.digits.iter(), "and");
        let cells = list(self.cells.iter().copied().map(short_name), "and");
        match self.technique {
            LastCell => write!(f, "the last open cell of {units}"),
            HiddenSingle => write!(f, "the only place for {digits} in {units}"),
            NakedSingle => write!(f, "the only digit left for that cell"),
            DirectPointing => {
                write!(
                    f,
                    "its only place in its box, since in {units}, {digits} fits only in {cells}"
                )
            }
            DirectHiddenPair | DirectHiddenTriple => {
                write!(f, "its only place in {units}, since {digits} fit only in {cells}")
            }
            Pointing | Claiming | XWing | Swordfish | Jellyfish => {
                write!(f, "in {units}, {digits} fits only in {cells}")
            }
            NakedPair | NakedTriple | NakedQuad => {
                write!(f, "in {units}, {cells} can hold only {digits}")
            }
            HiddenPair | HiddenTriple | HiddenQuad => {
                write!(f, "in {units}, {digits} fit only in {cells}")
            }
            XyWing | XyzWing => write!(f, "one of {cells} is {digits}"),
            UniqueLoop => {
                write!(f, "otherwise {cells} would hold only {digits}, which could be swapped")
            }
            Bug => {
                write!(f, "without {digits} in {cells}, the grid could not have just one solution")
            }
            AlignedPair | AlignedTriple => {
                write!(
                    f,
                    "any such way to fill {cells} repeats a digit or empties a cell that sees them"
                )
            }
            XCycle | YCycle | Cycle => write!(f, "every other link of this ring holds"),
            XChain | ForcingChain => write!(f, "the opposite refutes itself"),
            Nishio | MultipleChains | DynamicChains | NestedChains => {
                let mut assumptions = self.branches.iter().map(|branch| branch.first());
                if assumptions.next() == assumptions.next() {
                    write!(f, "the opposite leads to a contradiction")
                } else {
                    write!(f, "it follows in each of {} cases", self.branches.len())
                }
            }
        }
    }
}

impl fmt::Display for SeStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_effect(f, self.placed, &self.removed)?;
        f.write_str(": ")?;
        self.write_reason(f)
    }
}
