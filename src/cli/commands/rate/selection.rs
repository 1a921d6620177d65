//! `--se` and `--grade`, by which `filter` and `generate` select puzzles.

use std::ops::RangeInclusive;

use crate::{Candidates, Grade, Rater, SeRating, SeScore, Stopped};
use anyhow::{Result, ensure};

type Scores = RangeInclusive<SeScore>;

#[derive(clap::Args, Clone)]
pub(in crate::cli::commands) struct ScaleOptions {
    /// Keep only puzzles with one solution and a rating in this range on Sudoku Explainer's scale,
    /// such as 7.0..8.5, both ends included
    #[arg(long, value_name = "A..B", value_parser = parse_scores)]
    se: Option<Scores>,
    /// Keep only puzzles of this grade, or range of grades: easy, medium, hard, diabolical, extreme
    /// or hardest
    #[arg(long, value_name = "WORD", value_parser = parse_grades)]
    grade: Option<Scores>,
}

impl ScaleOptions {
    /// `None` if neither option is given.
    pub fn band(&self) -> Result<Option<Band>> {
        let ranges = || self.se.iter().chain(&self.grade);
        let (lowest, highest) =
            (ranges().map(|range| *range.start()).max(), ranges().map(|range| *range.end()).min());
        ensure!(lowest <= highest, "no rating within --se has that --grade");
        Ok(lowest.zip(highest).map(|(lowest, highest)| Band(lowest..=highest)))
    }
}

/// The ratings that are wanted.
pub(in crate::cli::commands) struct Band(Scores);

impl Band {
    /// Whether each puzzle is in it. None is rated any further than it takes to tell.
    pub fn admits(
        &self,
        rater: Rater<'_>,
        puzzles: &[impl Copy + Into<Candidates>],
    ) -> Result<Vec<bool>, Stopped> {
        let (lowest, highest) = (*self.0.start(), *self.0.end());
        let has_no_top = highest == SeScore::MAX;
        let cap = if has_no_top {
            SeScore::from_tenths(lowest.tenths().saturating_sub(1))
        } else {
            Some(highest)
        };
        let is_in = |SeRating { se, .. }| {
            if se.is_capped { has_no_top } else { self.0.contains(&se.score) }
        };
        Ok(rater
            .with_cap(cap)
            .se(puzzles)?
            .into_iter()
            .map(|rating| rating.is_some_and(is_in))
            .collect())
    }
}

fn parse_scores(text: &str) -> Result<Scores, &'static str> {
    parse_ends(text, |end| end.parse().ok().map(|score| score..=score))
        .ok_or("expected A..B with A at most B and 20, and at most one decimal, such as 7.0..8.5")
}

fn parse_grades(text: &str) -> Result<Scores, &'static str> {
    parse_ends(text, |end| Grade::all().find(|grade| grade.name() == end).map(Grade::scores)).ok_or(
        "expected easy, medium, hard, diabolical, extreme or hardest, or a range such as medium..hard",
    )
}

/// Reads `A..B`, `A..`, `..B` or `A`, given the scores that an end stands for.
fn parse_ends(text: &str, scores: impl Fn(&str) -> Option<Scores>) -> Option<Scores> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end =
        |end: &str| if end.is_empty() { Some(SeScore::MIN..=SeScore::MAX) } else { scores(end) };
    let range = *end(low)?.start()..=*end(high.trim_start_matches('='))?.end();
    (!range.is_empty() && !text.is_empty() && !text.contains("...")).then_some(range)
}
