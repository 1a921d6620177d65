//! Accuracy for each value of a column.

use std::collections::HashMap;

use crate::io::{Field, Fields, Value, Writer};
use crate::jobs::{Accuracy, number_in, sort_by_difficulty};
use anyhow::Result;

#[derive(Default)]
pub(super) struct Groups(HashMap<String, Accuracy>);

impl Groups {
    /// With `has_credit`, they have the shares of cells too.
    pub fn fields(has_credit: bool) -> Fields {
        let counts =
            [Field::number("puzzles").with_width(10), Field::number("correct").with_width(10)];
        let shares = Accuracy::shares(has_credit).iter().copied().map(Field::decimal);
        Fields::new([Field::text("group").with_width(20)].into_iter().chain(counts).chain(shares))
    }

    pub fn count(&mut self, group: String, accuracy: Accuracy) {
        *self.0.entry(group).or_default() += accuracy;
    }

    pub fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|(group, accuracy)| self.count(group, accuracy));
    }

    /// Numbers come first, in their order, and then the other values in theirs.
    pub fn write(&self, writer: &mut Writer<'_>, by_difficulty: bool) -> Result<()> {
        let mut groups: Vec<_> =
            self.0.iter().map(|it| (number_in(it.0).unwrap_or(f64::INFINITY), it)).collect();
        groups.sort_by(|(a, (first, _)), (b, (second, _))| a.total_cmp(b).then(first.cmp(second)));
        if by_difficulty {
            sort_by_difficulty(&mut groups, |(_, (group, _))| group);
        }
        Ok(writer.write_rows(groups.into_iter().map(|(_, (group, totals))| {
            let Accuracy([[correct, puzzles], cells, blanks]) = *totals;
            let group = if group.is_empty() { Value::Missing } else { Value::Text(group) };
            let counts = [puzzles, correct].map(Value::Number);
            [group, counts[0], counts[1], share([correct, puzzles]), share(cells), share(blanks)]
        }))?)
    }
}

/// Rounded down to six places, so that 1 means all.
fn share([part, whole]: [u64; 2]) -> Value<'static> {
    let millionths = (u128::from(part) * 1_000_000).checked_div(whole.into());
    millionths.map_or(Value::Missing, |millionths| Value::Decimal(millionths as f64 / 1e6))
}
