//! The fields of partial credit.

use crate::Score;
use crate::io::{Field, Value};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub(super) enum Credit {
    /// The cells, of 81, that have the solution's digit
    #[value(alias = "cells-correct")]
    CellsCorrect,
    /// The same among the puzzle's blanks
    #[value(alias = "blanks-correct")]
    BlanksCorrect,
    /// How many blanks the puzzle has
    Blanks,
    /// The digits that a row, column or box repeats, each counted once there
    Conflicts,
    /// All four
    All,
}

impl Credit {
    /// Each field that is asked for, once.
    pub fn expand(chosen: &[Self]) -> Vec<Self> {
        let all = [Self::CellsCorrect, Self::BlanksCorrect, Self::Blanks, Self::Conflicts];
        let mut fields = Vec::new();
        for &choice in chosen {
            for field in all.into_iter().filter(|&field| choice == field || choice == Self::All) {
                fields.extend((!fields.contains(&field)).then_some(field));
            }
        }
        fields
    }

    pub fn column(self) -> Field {
        Field::number(match self {
            Self::CellsCorrect => "cells_correct",
            Self::BlanksCorrect => "blanks_correct",
            Self::Blanks => "blanks",
            Self::Conflicts | Self::All => "conflicts",
        })
    }

    pub fn of(self, score: &Score) -> Value<'static> {
        let count = match self {
            Self::CellsCorrect => score.cells_correct,
            Self::BlanksCorrect => score.blanks_correct,
            Self::Blanks => Some(score.blanks),
            Self::Conflicts | Self::All => Some(score.conflicts),
        };
        count.map_or(Value::Missing, |count| Value::Number(count.into()))
    }
}
