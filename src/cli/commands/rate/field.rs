//! The fields of `rate`, and their values for one puzzle.

use crate::SeFigure;
use crate::io::{Field, Value};
use crate::jobs::{Choice, Measure, Measured};

pub(super) fn column(measure: Measure) -> Field {
    let name = measure.word();
    match measure {
        Measure::Minimal => Field::flag(name),
        Measure::Technique => Field::text(name).with_width(19),
        Measure::Grade => Field::text(name).with_width(12),
        Measure::Se => Field::decimal(name).with_width(7),
        Measure::Pearl | Measure::Diamond | Measure::Guesses => Field::decimal(name),
        _ => Field::number(name),
    }
}

/// A puzzle's value, and the number of its bin in a histogram. Guesses go by powers of two.
pub(super) fn value(measure: Measure, measured: &Measured) -> Option<(Value<'_>, u32)> {
    let Measured { rating, se, te, guesses } = measured;
    let number = |number: u32| (Value::Number(number.into()), number);
    let figure = |SeFigure { score, is_capped }| {
        let value = if is_capped { Value::Above } else { Value::Decimal };
        (value(score.into()), 2 * u32::from(score.tenths()) + u32::from(is_capped))
    };
    match measure {
        Measure::Clues => Some(number(rating.clues.into())),
        Measure::Solutions if rating.solutions > 1 => Some((Value::AtLeast(2), 2)),
        Measure::Solutions => Some(number(rating.solutions.into())),
        Measure::Minimal => rating.minimal.map(|minimal| (Value::Flag(minimal), minimal.into())),
        Measure::Depth => rating.depth.map(number),
        Measure::Technique => rating.technique.as_ref().map(|it| (Value::Shown(it), *it as u32)),
        Measure::Backdoor => rating.backdoor.map(|cells| number(cells.into())),
        Measure::Se => se.map(|rating| figure(rating.se)),
        Measure::Pearl => se.map(|rating| figure(rating.pearl)),
        Measure::Diamond => se.map(|rating| figure(rating.diamond)),
        Measure::Grade => se.as_ref()?.se.grade().map(|it| (Value::Text(it.name()), it as u32)),
        Measure::Te => te.map(|depth| number(depth.into())),
        Measure::Guesses => {
            guesses.map(|mean| (Value::Decimal(mean), (mean as u32 + 1).next_power_of_two()))
        }
    }
}
