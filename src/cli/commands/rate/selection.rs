//! `--se`, `--grade` and `--technique`, by which `filter` and `generate` select puzzles.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};

use crate::cli::choices;
use crate::jobs::{Band, parse_grades, parse_scores};
use crate::{SeScore, SeTechnique};

type Scores = RangeInclusive<SeScore>;

#[derive(clap::Args, Clone)]
pub(in crate::cli::commands) struct SeOptions {
    /// Keep only puzzles with one solution and a rating in this range on Sudoku Explainer's scale,
    /// such as 7.0..8.5, both ends included
    #[arg(long, value_name = "A..B", value_parser = parse_scores)]
    se: Option<Scores>,
    /// Keep only puzzles of this grade, or range of grades: easy, medium, hard, diabolical, extreme
    /// or hardest
    #[arg(long, value_name = "WORD", value_parser = parse_grades)]
    grade: Option<Scores>,
    /// Keep only puzzles whose hardest step on that scale is this technique, as `rate --fields
    /// se_technique` names it
    #[arg(long, value_name = "NAME", value_parser = choices::words::<SeTechnique>())]
    pub technique: Option<SeTechnique>,
}

impl SeOptions {
    /// `None` if none of the options is given.
    pub fn band(&self) -> Result<Option<Band>> {
        Band::new(self.se.clone(), self.grade.clone(), self.technique)
            .map_err(|[first, second]| anyhow!("no rating within --{first} has that --{second}"))
    }
}
