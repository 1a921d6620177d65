//! Making a number of puzzles, or giving up on a request that is missed too often.

use std::collections::HashSet;
use std::iter;
use std::ops::{ControlFlow, Range, RangeInclusive};

use super::rate::with_rater;
use crate::cancel::Cancelled;
use crate::corpus::Band;
use crate::engine::FEWEST_CLUES;
use crate::run::{JOBS_PER_THREAD, Run};
use crate::sized::{Shape, SizedGenerated, SizedGrid, SizedRecipe, SizedSolver};
use crate::{Generated, Recipe, Solver, Unit};

/// Why puzzles cannot be made as they were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The range of clues ends too low.
    #[error("no puzzle with fewer than {0} clues has exactly one solution")]
    TooFewClues(usize),
    /// It starts too high.
    #[error("a grid of {0} has only {cells} cells", cells = .0.cells())]
    TooManyClues(Shape),
    /// A pattern, a depth or a rating was asked for in another size than 9x9.
    #[error("a grid of {0} has no pattern, depth or rating, which are for 9x9 only")]
    OnlyNine(Shape),
    /// A climb was asked for without a range of ratings.
    #[error("a climb needs a range of ratings to steer towards")]
    NowhereToClimb,
    /// The puzzles that are asked for have no numbers.
    #[error("a seed has fewer than 2^64 puzzles")]
    PastTheEnd,
    /// So many attempts in a row gave no puzzle.
    #[error(
        "gave up after {made} of {wanted} puzzles: {misses} attempts in a row missed the request"
    )]
    #[expect(missing_docs, reason = "the message explains them")]
    GaveUp { made: u64, wanted: u64, misses: u64 },
}

/// Reads the cells that are to hold clues. The error says why a text is no pattern, or why the
/// pattern plainly has no puzzle, so that nobody searches it in vain.
pub fn parse_pattern(text: &str) -> Result<[bool; 81], String> {
    let cells = text.chars().filter(|cell| !cell.is_whitespace()).map(|cell| match cell {
        'x' | 'X' | '*' | '#' | '1'..='9' => Ok(true),
        '.' | '0' | '-' | '_' => Ok(false),
        _ => Err(format!("{cell:?} is neither a clue, such as x, nor a blank, such as a dot")),
    });
    let pattern: [bool; 81] = (cells.collect::<Result<Vec<_>, _>>()?.try_into())
        .map_err(|cells: Vec<_>| format!("it has {} cells, expected 81", cells.len()))?;
    let clues = pattern.iter().filter(|&&is_clue| is_clue).count();
    if clues < FEWEST_CLUES as usize {
        return Err(format!(
            "it has {clues} clues, and no puzzle with fewer than {FEWEST_CLUES} has exactly one solution"
        ));
    }
    // The rows and then the columns, three to a band or stack.
    let lines: Vec<_> = Unit::all().take(18).collect();
    let is_empty = |line: &&Unit| line.cells().iter().all(|cell| !pattern[cell.index()]);
    for band in lines.chunks(3) {
        if let [first, second, ..] = band.iter().filter(is_empty).collect::<Vec<_>>()[..] {
            return Err(format!(
                "{first} and {second} have no clue, so any solution can swap them"
            ));
        }
    }
    Ok(pattern)
}

/// How puzzles of a rating are come by.
pub enum Aim {
    /// Any rating will do.
    Any,
    /// Keeps the random puzzles that lie in the band.
    Filter(Band),
    /// Steers each attempt towards the band, and keeps no two isomorphs. It ignores a pattern.
    Climb(Band),
}

impl Aim {
    /// The aim that the options of `generate` spell.
    pub fn new(band: Option<Band>, climbs: bool) -> Result<Self, GenerateError> {
        match (band, climbs) {
            (None, true) => Err(GenerateError::NowhereToClimb),
            (None, false) => Ok(Self::Any),
            (Some(band), false) => Ok(Self::Filter(band)),
            (Some(band), true) => Ok(Self::Climb(band)),
        }
    }

    fn attempt(
        &self,
        run: &Run,
        solver: &Solver,
        recipe: &Recipe,
        job: Range<u64>,
    ) -> Result<Vec<Generated>, Cancelled> {
        with_rater(run, solver, |rater| match self {
            Self::Any => Ok(solver.generate(recipe, job)),
            Self::Filter(band) => {
                let mut made = solver.generate(recipe, job);
                let puzzles: Vec<_> = made.iter().map(|made| made.puzzle).collect();
                let mut admitted = band.admits(rater, &puzzles)?.into_iter();
                made.retain(|_| admitted.next() == Some(true));
                Ok(made)
            }
            Self::Climb(band) => {
                // A climb rates many puzzles, and none of them is worth a report.
                let rater = rater.with_progress(&|_| ());
                job.filter_map(|index| recipe.climb(solver, rater, band, index).transpose())
                    .collect()
            }
        })
    }
}

/// What to generate.
pub enum Request {
    /// 9x9 puzzles.
    Nine(Recipe, Aim),
    /// Puzzles of another size.
    Sized(SizedRecipe),
}

impl Request {
    /// The request that the options of `generate` spell.
    pub fn new(
        recipe: SizedRecipe,
        pattern: Option<[bool; 81]>,
        depth: Option<RangeInclusive<u8>>,
        aim: Aim,
    ) -> Result<Self, GenerateError> {
        let (shape, fewest) = (recipe.shape, recipe.shape.fewest_clues());
        match &recipe.clues {
            Some(clues) if *clues.end() < fewest => Err(GenerateError::TooFewClues(fewest)),
            Some(clues) if *clues.start() > shape.cells() => {
                Err(GenerateError::TooManyClues(shape))
            }
            _ if shape == Shape::NINE => {
                let depth = depth.map(|depth| (*depth.start()).into()..=(*depth.end()).into());
                Ok(Self::Nine(recipe.for_nine().with_depth(depth).with_pattern(pattern), aim))
            }
            _ if pattern.is_none() && depth.is_none() && matches!(aim, Aim::Any) => {
                Ok(Self::Sized(recipe))
            }
            _ => Err(GenerateError::OnlyNine(shape)),
        }
    }
}

/// The attempts in a job, the misses in a row after which it gives up, and how many jobs a thread may
/// get ahead.
type Pace = (u64, u64, usize);

const USUAL_PACE: Pace = (256, 200_000, JOBS_PER_THREAD);

/// What [`generate`] can follow: any [`Request`], or a bare [`Recipe`]. A program that has only the
/// second carries no code for ratings and for other sizes.
pub trait Plan: Sync {
    /// How its attempts are shared out, and when to give up.
    fn pace(&self) -> Pace;

    /// Whether every attempt gives a puzzle.
    fn never_misses(&self) -> bool;

    /// The puzzles of those attempts that do not miss.
    fn attempt(
        &self,
        run: &Run,
        solver: &Solver,
        job: Range<u64>,
    ) -> Result<Vec<SizedGenerated>, Cancelled>;

    /// Drops the puzzles that may not follow those of the known `classes`, and adds the others' to them.
    fn keep_new(&self, _puzzles: &mut Vec<SizedGenerated>, _classes: &mut HashSet<SizedGrid>) {}
}

impl Plan for Recipe {
    fn pace(&self) -> Pace {
        // An attempt at a pattern is a search of its own.
        if self.has_pattern() { (16, 2_000, JOBS_PER_THREAD) } else { USUAL_PACE }
    }

    fn never_misses(&self) -> bool {
        Self::never_misses(self)
    }

    fn attempt(
        &self,
        _: &Run,
        solver: &Solver,
        job: Range<u64>,
    ) -> Result<Vec<SizedGenerated>, Cancelled> {
        Ok(solver.generate(self, job).into_iter().map(Into::into).collect())
    }
}

impl Plan for Request {
    fn pace(&self) -> Pace {
        match self {
            // One climb can take as long as dozens.
            Self::Nine(_, Aim::Climb(_)) => (1, 100, 64),
            Self::Nine(recipe, _) => recipe.pace(),
            Self::Sized(recipe) if recipe.shape.side() > 9 => (64, 2_000, JOBS_PER_THREAD),
            Self::Sized(_) => USUAL_PACE,
        }
    }

    fn never_misses(&self) -> bool {
        match self {
            Self::Nine(recipe, aim) => matches!(aim, Aim::Any) && recipe.never_misses(),
            Self::Sized(recipe) => recipe.never_misses(),
        }
    }

    fn attempt(
        &self,
        run: &Run,
        solver: &Solver,
        job: Range<u64>,
    ) -> Result<Vec<SizedGenerated>, Cancelled> {
        match self {
            Self::Nine(recipe, aim) => {
                Ok(aim.attempt(run, solver, recipe, job)?.into_iter().map(Into::into).collect())
            }
            Self::Sized(recipe) => {
                SizedSolver::until(*solver, run.cancel_flag(), |it| it.generate(recipe, job))
            }
        }
    }

    fn keep_new(&self, puzzles: &mut Vec<SizedGenerated>, classes: &mut HashSet<SizedGrid>) {
        if let Self::Nine(_, Aim::Climb(_)) = self {
            let class = |made: &SizedGenerated| made.puzzle.canonical().and_then(Result::ok);
            puzzles.retain(|made| class(made).is_none_or(|class| classes.insert(class)));
        }
    }
}

/// Makes `wanted` puzzles that meet the request, after the first `start` such. `consume` gets them in
/// order, some at a time, with the number of attempts so far.
pub fn generate<E: From<GenerateError> + From<Cancelled> + Send>(
    run: &Run,
    solver: &Solver,
    request: &impl Plan,
    start: u64,
    wanted: u64,
    mut consume: impl FnMut(&[SizedGenerated], u64) -> Result<(), E> + Send,
) -> Result<(), E> {
    if start.checked_add(wanted).is_none() {
        return Err(GenerateError::PastTheEnd.into());
    }
    let (per_job, misses, ahead) = request.pace();
    // The attempts that are under way at the end need not be waited for.
    let needed = run.clone().with_cancel(run.new_halt());
    let attempt = |job: Range<u64>| (request.attempt(&needed, solver, job.clone()), job.end);
    // If attempts can miss, only making the earlier puzzles shows where they end.
    let first = if request.never_misses() { start } else { 0 };
    let (mut earlier, job) = (start - first, |from: u64, size| from..from.saturating_add(size));
    let due = earlier.saturating_add(wanted);
    let mut jobs =
        iter::successors(Some(job(first, due.min(per_job))), |it| Some(job(it.end, per_job)));
    let (mut made, mut last_hit, mut classes) = (0, first, HashSet::new());
    // Most requests never miss, and then no thread should be busy beyond the last puzzle.
    let first_round = due.div_ceil(per_job).max(1).try_into().unwrap_or(usize::MAX);
    for round in [first_round, usize::MAX] {
        let keep = |(puzzles, attempts): (Result<Vec<SizedGenerated>, _>, _)| -> Result<_, E> {
            let mut puzzles = puzzles?;
            request.keep_new(&mut puzzles, &mut classes);
            last_hit = puzzles.last().map_or(last_hit, |last| last.index + 1);
            earlier -= puzzles.drain(..earlier.min(puzzles.len() as u64) as usize).len() as u64;
            puzzles.truncate((wanted - made).try_into().unwrap_or(usize::MAX));
            consume(&puzzles, attempts)?;
            made += puzzles.len() as u64;
            if made < wanted && attempts - last_hit < misses {
                return Ok(ControlFlow::Continue(()));
            }
            needed.cancel_flag().cancel();
            let gave_up = || GenerateError::GaveUp { made, wanted, misses }.into();
            (made == wanted).then_some(ControlFlow::Break(())).ok_or_else(gave_up)
        };
        run.map(jobs.by_ref().take(round), &attempt, keep, run.threads().saturating_mul(ahead))?;
        if made == wanted {
            break;
        }
    }
    Ok(())
}
