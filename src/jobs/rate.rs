//! Rating by any choice of measures, and selecting by rating.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::cancel::Cancelled;
use crate::choice::choice;
use crate::grid::{Puzzle, Puzzles};
use crate::io::Value;
use crate::run::{Run, Stopwatch};
use crate::{
    Grade, Rater, Rating, RatingFields, SeFigure, SeRating, SeScore, SeTechnique, Solver, Stopped,
};

/// The puzzles that a thread takes at once. One can take seconds, and the most fill the lanes.
pub(super) const SHARE: RangeInclusive<usize> = 1..=128;
/// Whether pencil marks are minimal takes tens of milliseconds each, and cannot be stopped.
const SHARE_OF_MARKS: RangeInclusive<usize> = 1..=32;

choice! {
    /// One way to say how hard a puzzle is.
    #[derive(PartialOrd, Ord)]
    pub enum Measure {
        /// How many cells are given.
        Clues = "clues",
        /// How many solutions there are: 0, 1 or 2+.
        Solutions = "solutions",
        /// Whether every clue is needed.
        Minimal = "minimal",
        /// The lowest --smax that solves the puzzle.
        Depth = "depth",
        /// The hardest basic technique that is needed, or `guess` beyond triples; see se_technique.
        Technique = "technique",
        /// The fewest cells to reveal so that singles finish the puzzle.
        Backdoor = "backdoor",
        /// The score of the hardest step, on the scale of Sudoku Explainer (SE).
        Se = "se",
        /// The SE score of the hardest step that is needed before the first digit can be placed.
        Pearl = "pearl",
        /// The SE score of the first step.
        Diamond = "diamond",
        /// The SE score as a word: easy, medium, hard, diabolical, extreme or hardest.
        Grade = "grade",
        /// How deeply trial and error must nest when it uses only singles, from 0 to 3.
        Te = "te",
        /// The solver's mean number of guesses over 100 isomorphs.
        Guesses = "guesses",
        /// The technique of the hardest step on the SE scale, such as x-wing.
        SeTechnique = "se_technique",
        /// How many isomorphisms turn the puzzle into itself, which is 1 for nearly all.
        Automorphisms = "automorphisms",
    }
}

impl Measure {
    /// Those of a [`Rating`], which are quick, and are given unless others are asked for.
    pub const USUAL: [Self; 6] =
        [Self::Clues, Self::Solutions, Self::Minimal, Self::Depth, Self::Technique, Self::Backdoor];

    /// Whether it is on Sudoku Explainer's scale, so that a cap applies.
    pub fn is_se(self) -> bool {
        matches!(self, Self::Se | Self::Pearl | Self::Diamond | Self::Grade | Self::SeTechnique)
    }
}

/// What [`rate`] says of a puzzle. A measure is `None` if it was not asked for or is undefined.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    /// The usual measures.
    pub rating: Rating,
    /// Those on Sudoku Explainer's scale.
    pub se: Option<SeRating>,
    /// The technique of the hardest step there.
    pub se_technique: Option<SeTechnique>,
    /// The depth of trial and error.
    pub te: Option<u8>,
    /// The mean guesses. Pencil marks have none.
    pub guesses: Option<f64>,
    /// The isomorphisms that turn it into itself. Pencil marks have none.
    pub automorphisms: Option<u32>,
}

impl Measured {
    /// A measure's value, and the number of its bin in a histogram. Guesses go by powers of two.
    pub fn value(&self, measure: Measure) -> Option<(Value<'_>, u32)> {
        let Measured { rating, se, se_technique, te, guesses, automorphisms } = self;
        let number = |number: u32| (Value::Number(number.into()), number);
        let figure = |SeFigure { score, is_capped }| {
            let value = if is_capped { Value::Above } else { Value::Decimal };
            (value(score.into()), 2 * u32::from(score.tenths()) + u32::from(is_capped))
        };
        match measure {
            Measure::Clues => Some(number(rating.clues.into())),
            Measure::Solutions if rating.solutions > 1 => Some((Value::AtLeast(2), 2)),
            Measure::Solutions => Some(number(rating.solutions.into())),
            Measure::Minimal => {
                rating.minimal.map(|minimal| (Value::Flag(minimal), minimal.into()))
            }
            Measure::Depth => rating.depth.map(number),
            Measure::Technique => {
                rating.technique.as_ref().map(|it| (Value::Shown(it), *it as u32))
            }
            Measure::Backdoor => rating.backdoor.map(|cells| number(cells.into())),
            Measure::Se => se.map(|rating| figure(rating.se)),
            Measure::Pearl => se.map(|rating| figure(rating.pearl)),
            Measure::Diamond => se.map(|rating| figure(rating.diamond)),
            Measure::Grade => se.as_ref()?.se.grade().map(|it| (Value::Text(it.name()), it as u32)),
            Measure::SeTechnique => se_technique.as_ref().map(|it| (Value::Shown(it), *it as u32)),
            Measure::Automorphisms => automorphisms.map(number),
            Measure::Te => te.map(|depth| number(depth.into())),
            Measure::Guesses => {
                guesses.map(|mean| (Value::Decimal(mean), (mean as u32 + 1).next_power_of_two()))
            }
        }
    }
}

/// Works out the `measures` of each puzzle. A score above `cap` is only known to be above it.
pub fn rate<P: Puzzle>(
    run: &Run,
    solver: &Solver<P>,
    puzzles: &[P],
    measures: &[Measure],
    cap: Option<SeScore>,
) -> Result<Vec<Measured>, Cancelled> {
    let has = |measure| measures.contains(&measure);
    let usual = RatingFields {
        minimal: has(Measure::Minimal),
        depth: has(Measure::Depth),
        technique: has(Measure::Technique),
        backdoor: has(Measure::Backdoor),
    };
    let share = if let Puzzles::Givens(_) = P::all(puzzles) { 1024..=1024 } else { SHARE_OF_MARKS };
    let ratings = run
        .map_ranges(puzzles.len(), share, &|range| Ok(solver.rate_batch(&puzzles[range], usual)))?;
    let unrated = |&rating| Measured {
        rating,
        se: None,
        se_technique: None,
        te: None,
        guesses: None,
        automorphisms: None,
    };
    if measures.iter().all(|measure| Measure::USUAL.contains(measure)) {
        return Ok(ratings.iter().map(unrated).collect());
    }
    // A grade alone is settled once a puzzle is above the last grade but one.
    let has_scores = measures.iter().any(|&it| it.is_se() && it != Measure::Grade);
    let cap = cap.into_iter().chain((!has_scores).then(|| *Grade::Extreme.scores().end())).min();
    run.map_ranges(puzzles.len(), SHARE, &|range| {
        let mut rows: Vec<_> = ratings[range.clone()].iter().map(unrated).collect();
        let puzzles = &puzzles[range];
        with_rater(run, solver, |rater| {
            if has_scores || has(Measure::Grade) {
                let found = rater.with_cap(cap).se_with_technique(puzzles)?;
                for (row, rated) in rows.iter_mut().zip(found) {
                    (row.se, row.se_technique) = (rated.map(|it| it.0), rated.and_then(|it| it.1));
                }
            }
            if has(Measure::Te) {
                rows.iter_mut().zip(rater.te(puzzles)?).for_each(|(row, te)| row.te = te);
            }
            if let (true, Puzzles::Givens(grids)) = (has(Measure::Guesses), P::all(puzzles)) {
                let found = rater.guesses(grids)?;
                rows.iter_mut().zip(found).for_each(|(row, mean)| row.guesses = mean);
            }
            if let (true, Puzzles::Givens(grids)) = (has(Measure::Automorphisms), P::all(puzzles)) {
                for (row, grid) in rows.iter_mut().zip(grids) {
                    row.automorphisms = (row.rating.solutions == 1).then(|| grid.automorphisms());
                }
            }
            Ok(rows)
        })
    })
}

/// Gives `work` a rater that heeds the run's flag, and reports a puzzle that takes long.
pub(super) fn with_rater<P: Puzzle, T>(
    run: &Run,
    solver: &Solver<P>,
    work: impl FnOnce(Rater<'_>) -> Result<T, Stopped>,
) -> Result<T, Cancelled> {
    const QUIET: Duration = Duration::from_millis(250);
    let (started, shown) = (Stopwatch::start(), AtomicUsize::new(0));
    let report = |left| {
        if left > 0 && shown.swap(left, Relaxed) != left && started.elapsed() > QUIET {
            run.report(format_args!("rating a puzzle with {left:>3} candidates left"));
        }
    };
    let rater = Rater::new(solver.of()).with_cancel(run.cancel_flag()).with_progress(&report);
    work(rater).map_err(|_| Cancelled)
}
