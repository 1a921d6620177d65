//! Points on the scale, and the words for its bands.

use crate::choice::{Choice, choice};
#[cfg(feature = "io")]
use crate::logic::techniques::SeTechnique;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A point on Sudoku Explainer's scale, from 0.0 to 20.0 in tenths. Prints and parses as `7.2`.
///
/// ```
/// use ninefold::{Grade, SeScore};
///
/// let score: SeScore = "7.2".parse()?;
/// assert_eq!((score.tenths(), score.grade()), (72, Grade::Diabolical));
/// # Ok::<(), ninefold::ParseScoreError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "f64", try_from = "f64")
)]
pub struct SeScore(pub(super) u8);

/// The error for text or a number that is no [`SeScore`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a rating from 0 to 20 with at most one decimal, such as 7.2")]
#[non_exhaustive]
pub struct ParseScoreError;

impl SeScore {
    /// 0.0, which is below every puzzle.
    pub const MIN: Self = Self(0);
    /// 20.0, the rating of a puzzle that no technique of the scale finishes.
    pub const MAX: Self = Self(200);

    /// The score of so many tenths. `None` above 200.
    pub const fn from_tenths(tenths: u8) -> Option<Self> {
        if tenths <= Self::MAX.0 { Some(Self(tenths)) } else { None }
    }

    /// Ten times the score.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The band that it lies in.
    pub fn grade(self) -> Grade {
        Grade::all()
            .take_while(|grade| *grade.scores().start() <= self)
            .last()
            .unwrap_or(Grade::Easy)
    }
}

impl From<SeScore> for f64 {
    fn from(score: SeScore) -> Self {
        Self::from(score.0) / 10.0
    }
}

/// Takes a number that is a whole number of tenths, as nearly as an `f32` can be.
impl TryFrom<f64> for SeScore {
    type Error = ParseScoreError;

    fn try_from(number: f64) -> Result<Self, ParseScoreError> {
        let nearest = Self::from_tenths((number * 10.0).round() as u8);
        nearest.filter(|&score| (f64::from(score) - number).abs() < 1e-5).ok_or(ParseScoreError)
    }
}

impl FromStr for SeScore {
    type Err = ParseScoreError;

    fn from_str(text: &str) -> Result<Self, ParseScoreError> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        text.parse::<f64>().ok().filter(|_| is_plain).ok_or(ParseScoreError)?.try_into()
    }
}

impl fmt::Display for SeScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

choice! {
    /// A band of the scale, from the easiest. Prints as `easy` and so on.
    #[derive(PartialOrd, Ord, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
    #[non_exhaustive]
    pub enum Grade {
        /// Up to 1.4: hidden singles in boxes.
        Easy = "easy",
        /// 1.5 to 2.4: any single, direct pointing and direct hidden pairs.
        Medium = "medium",
        /// 2.5 to 4.9: locked candidates, small sets and fish, wings and unique rectangles.
        Hard = "hard",
        /// 5.0 to 8.9: larger patterns, and chains.
        Diabolical = "diabolical",
        /// 9.0 to 10.9: long dynamic chains, and chains with patterns or chains inside.
        Extreme = "extreme",
        /// From 11.0.
        Hardest = "hardest",
    }
    impl Display;
}

impl Grade {
    /// Every grade, from the easiest.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::values()
    }

    /// The scores that have this grade.
    pub const fn scores(self) -> RangeInclusive<SeScore> {
        let (lowest, highest) = match self {
            Self::Easy => (0, 14),
            Self::Medium => (15, 24),
            Self::Hard => (25, 49),
            Self::Diabolical => (50, 89),
            Self::Extreme => (90, 109),
            Self::Hardest => (110, SeScore::MAX.0),
        };
        SeScore(lowest)..=SeScore(highest)
    }

    /// The word that it prints as.
    pub const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

#[cfg(feature = "io")]
impl SeTechnique {
    /// None of its steps scores outside these.
    pub(crate) fn scores(self) -> RangeInclusive<SeScore> {
        use SeTechnique::*;

        /// More than its length adds to a chain that uses every candidate in every branch.
        const LENGTH: u8 = 25;
        let (lowest, spread) = match self {
            LastCell => (10, 0),
            HiddenSingle => (12, 3),
            DirectPointing => (17, 0),
            DirectHiddenPair => (20, 0),
            NakedSingle => (23, 0),
            DirectHiddenTriple => (25, 0),
            Pointing => (26, 0),
            Claiming => (28, 0),
            NakedPair => (30, 0),
            XWing => (32, 0),
            HiddenPair => (34, 0),
            NakedTriple => (36, 0),
            Swordfish => (38, 0),
            HiddenTriple => (40, 0),
            XyWing => (42, 0),
            XyzWing => (44, 0),
            UniqueLoop => (45, 10),
            NakedQuad => (50, 0),
            Jellyfish => (52, 0),
            HiddenQuad => (54, 0),
            Bug => (56, 8),
            AlignedPair => (62, 0),
            XCycle | YCycle => (65, LENGTH),
            XChain => (66, LENGTH),
            Cycle | ForcingChain => (70, LENGTH),
            AlignedTriple => (75, 0),
            Nishio => (75, LENGTH),
            MultipleChains => (80, LENGTH),
            DynamicChains => (85, LENGTH),
            NestedChains => (90, SeScore::MAX.0 - 90),
        };
        SeScore(lowest)..=SeScore(lowest + spread)
    }
}

/// A score, or the cap that it is known to exceed. Prints as `7.2`, or then as `7.2+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SeFigure {
    /// The score, or the cap.
    pub score: SeScore,
    /// Whether the work stopped at [the cap](crate::Rater::with_cap), so that the true score is higher.
    pub is_capped: bool,
}

impl SeFigure {
    /// Its band. `None` if the cap leaves several possible.
    pub fn grade(self) -> Option<Grade> {
        let lowest = SeScore(self.score.0 + u8::from(self.is_capped)).grade();
        (!self.is_capped || lowest == SeScore::MAX.grade()).then_some(lowest)
    }
}

impl fmt::Display for SeFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_capped { f.pad(&format!("{}+", self.score)) } else { self.score.fmt(f) }
    }
}

/// What [`Rater::se`](crate::Rater::se) says of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SeRating {
    /// The rating: the hardest step of the solve.
    pub se: SeFigure,
    /// The hardest step up to and including the first that fills a cell.
    pub pearl: SeFigure,
    /// The first step.
    pub diamond: SeFigure,
}
