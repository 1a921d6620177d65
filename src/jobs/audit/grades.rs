//! Rating a sample of a collection.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::labels::{Labels, Scored};
use super::source::{Place, Source};
use crate::corpus::Random;
use crate::jobs::rate::{Measure, rate};
use crate::{Cancelled, Grade, Grid, Run, SeScore, Solver};

/// How many puzzles are rated. It parses from a number, or from `all`.
#[derive(Clone, Copy)]
pub struct Sample(usize);

impl Default for Sample {
    fn default() -> Self {
        Self(1000)
    }
}

impl FromStr for Sample {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = if text == "all" { Ok(usize::MAX) } else { text.parse() };
        size.map(Self).or(Err("expected a whole number from 0, or `all`"))
    }
}

/// A puzzle of the sample.
pub(super) struct Pick {
    pub grid: Grid,
    pub place: Place,
    pub id: Option<String>,
    pub label: Option<String>,
}

/// Draws a lot for each puzzle, and keeps the lowest. So every puzzle has the same chance, and every run
/// has the same sample.
#[derive(Default)]
pub(super) struct Sampler {
    size: usize,
    offered: u64,
    picks: BTreeMap<(u32, u64), Pick>,
}

/// What the sample came to.
pub(super) struct Grades {
    /// How many puzzles it was drawn from.
    pub ratable: u64,
    pub counts: [u64; Scored::GRADES.len()],
    /// `None` if no puzzle of it has a label.
    pub labels: Option<Labels>,
}

impl Sampler {
    pub fn new(Sample(size): Sample) -> Self {
        Self { size, offered: 0, picks: BTreeMap::new() }
    }

    pub fn offer(&mut self, pick: impl FnOnce() -> Pick) {
        let lot = (Random::new(0, self.offered).below(1 << 30) as u32, self.offered);
        self.offered += 1;
        if self.picks.len() < self.size
            || self
                .picks
                .last_entry()
                .filter(|last| lot < *last.key())
                .map(|it| it.remove())
                .is_some()
        {
            self.picks.insert(lot, pick());
        }
    }

    pub fn rate(
        self,
        run: &Run,
        solver: &Solver,
        sources: &[Source],
        progress: &dyn Fn(usize, usize),
    ) -> Result<Grades, Cancelled> {
        let (picks, mut scored) = (Vec::from_iter(self.picks.into_values()), Vec::new());
        let (mut counts, mut done) = ([0; Scored::GRADES.len()], 0);
        // Beyond this, one puzzle can take seconds.
        let cap = *Grade::Diabolical.scores().end();
        for some in picks.chunks(512 * run.threads()) {
            progress(done, picks.len());
            let grids = Vec::from_iter(some.iter().map(|pick| pick.grid));
            for (pick, measured) in
                some.iter().zip(rate(run, solver, &grids, &[Measure::Se], Some(cap))?)
            {
                let Some(rating) = measured.se else { continue };
                let score =
                    SeScore::from_tenths(rating.se.score.tenths() + u8::from(rating.se.is_capped));
                let score = score.unwrap_or(SeScore::MAX);
                counts[score.grade() as usize] += 1;
                if let Some(label) =
                    pick.label.as_deref().map(str::trim).filter(|it| !is_missing(it))
                {
                    scored.push(Scored {
                        label,
                        score,
                        grid: &pick.grid,
                        place: pick.place,
                        id: &pick.id,
                    });
                }
            }
            done += some.len();
        }
        Ok(Grades { ratable: self.offered, counts, labels: Labels::new(scored, sources) })
    }
}

/// As data frames write a missing value.
fn is_missing(label: &str) -> bool {
    ["", "nan", "na", "n/a", "null", "none"].iter().any(|word| label.eq_ignore_ascii_case(word))
}

impl Grades {
    pub fn rated(&self) -> u64 {
        self.counts.iter().sum()
    }
}
