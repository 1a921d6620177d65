//! The fields of `rate`, and their values for one puzzle.

use crate::io::{self, Value};
use crate::{Grade, Rating, SeFigure, SeRating};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(super) enum Field {
    /// How many cells are given
    Clues,
    /// 0, 1 or 2+
    Solutions,
    /// Whether every clue is needed
    Minimal,
    /// The lowest --smax that solves it
    Depth,
    /// The hardest technique that it needs
    Technique,
    /// The fewest cells to reveal so that singles finish it
    Backdoor,
    /// The rating on Sudoku Explainer's scale: the dearest step
    Se,
    /// The dearest step up to the first that fills a cell
    Pearl,
    /// The first step
    Diamond,
    /// The band of `se`: easy, medium, hard, diabolical, extreme or hardest
    Grade,
    /// The depth of trial and error with singles, from 0 to 3
    Te,
    /// The solver's mean guesses over 100 isomorphs
    Guesses,
}

/// The fields that are worked out only on request.
#[derive(Clone, Copy, Default)]
pub(super) struct Extras {
    pub scale: Option<SeRating>,
    pub grade: Option<Grade>,
    pub te: Option<u8>,
    pub guesses: Option<f64>,
}

impl Field {
    pub const DEFAULT: [Self; 6] =
        [Self::Clues, Self::Solutions, Self::Minimal, Self::Depth, Self::Technique, Self::Backdoor];
    pub const FIGURES: [Self; 3] = [Self::Se, Self::Pearl, Self::Diamond];

    pub fn column(self) -> io::Field {
        match self {
            Self::Clues => io::Field::number("clues"),
            Self::Solutions => io::Field::number("solutions"),
            Self::Minimal => io::Field::flag("minimal"),
            Self::Depth => io::Field::number("depth"),
            Self::Technique => io::Field::text("technique").with_width(19),
            Self::Backdoor => io::Field::number("backdoor"),
            Self::Se => io::Field::decimal("se").with_width(7),
            Self::Pearl => io::Field::decimal("pearl"),
            Self::Diamond => io::Field::decimal("diamond"),
            Self::Grade => io::Field::text("grade").with_width(12),
            Self::Te => io::Field::number("te"),
            Self::Guesses => io::Field::decimal("guesses"),
        }
    }

    /// Its value for a puzzle, and the number of its bin in a histogram.
    pub fn of<'a>(self, rating: &'a Rating, extras: &'a Extras) -> Option<(Value<'a>, u32)> {
        let number = |number: u32| (Value::Number(number.into()), number);
        let figure = |figure: &'a SeFigure| {
            (
                (if figure.is_capped { Value::Above } else { Value::Decimal })(figure.score.into()),
                2 * u32::from(figure.score.tenths()) + u32::from(figure.is_capped),
            )
        };
        match self {
            Self::Clues => Some(number(rating.clues.into())),
            Self::Solutions if rating.solutions > 1 => Some((Value::AtLeast(2), 2)),
            Self::Solutions => Some(number(rating.solutions.into())),
            Self::Minimal => rating.minimal.map(|minimal| (Value::Flag(minimal), minimal.into())),
            Self::Depth => rating.depth.map(number),
            Self::Technique => {
                rating.technique.as_ref().map(|found| (Value::Shown(found), *found as u32))
            }
            Self::Backdoor => rating.backdoor.map(|cells| number(cells.into())),
            Self::Se => extras.scale.as_ref().map(|scale| figure(&scale.se)),
            Self::Pearl => extras.scale.as_ref().map(|scale| figure(&scale.pearl)),
            Self::Diamond => extras.scale.as_ref().map(|scale| figure(&scale.diamond)),
            Self::Grade => extras.grade.map(|grade| (Value::Text(grade.name()), grade as u32)),
            Self::Te => extras.te.map(|depth| number(depth.into())),
            Self::Guesses => extras
                .guesses
                .map(|mean| (Value::Decimal(mean), (mean as u32 + 1).next_power_of_two())),
        }
    }

    /// The name of the bin that a value is in. Guesses go by powers of two.
    pub fn label(self, value: Value<'_>, bin: u32) -> String {
        if self == Self::Guesses { format!("under {bin}") } else { value.to_string() }
    }
}
