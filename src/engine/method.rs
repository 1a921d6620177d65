//! The choice between the two ways of counting: the search, and the sum in `exact`.

use std::ops::ControlFlow;
use std::slice;

use super::backend::Backend;
use super::exact::{Census, Survey};
use super::logic::narrow;
use super::search::{Goal, has_many_marks};
use crate::cancel::{Cancelled, Poll};
use crate::grid::{Candidates, Puzzles};

/// The cycles that the search takes for each of many solutions.
const SOLUTION_COST: f64 = 350.0;
/// The search finds this many in about the time of a small sum.
const FEW: u64 = 2048;
/// Many pencil marks leave many ways, of which few fit together, and then the search is cheaper. So it
/// first gets this many times as long as it would take to find that out.
const DOUBT: f64 = 32.0;
/// The cycles of a job: some milliseconds.
const JOB_COST: f64 = 2e7;

/// `u64` or `u128`.
pub(crate) trait Count: Copy + Send + Sync + From<u64> + Into<u128> + TryFrom<u128> {}

impl Count for u64 {}
impl Count for u128 {}

pub(crate) type Work<'a> = &'a (dyn Fn(usize, Poll<'_>) -> Result<u128, Cancelled> + Sync);
pub(crate) type Consume<'a> =
    &'a mut (dyn FnMut(u128) -> Result<ControlFlow<()>, Cancelled> + Send);

/// Where a search stops counting.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Firm(u64),
    /// A puzzle that promises to pass it may be said to have reached it.
    Loose(u64),
}

impl Limit {
    pub fn get(self) -> u64 {
        let (Self::Firm(limit) | Self::Loose(limit)) = self;
        limit
    }

    pub(super) fn goal(self) -> Goal<'static> {
        match self {
            Self::Firm(limit) => Goal::Count(limit),
            Self::Loose(limit) => Goal::CountFew(limit),
        }
    }
}

/// The thread or threads that count.
pub(crate) trait Workers: Sync {
    /// Counts by searching.
    fn search(&self, puzzles: Puzzles<'_>, limit: Limit) -> Result<Vec<u64>, Cancelled>;

    /// Does so many jobs, and hands over their counts in order.
    fn in_order(&self, jobs: usize, work: Work<'_>, consume: Consume<'_>) -> Result<(), Cancelled>;

    /// Is told what a sum has found, and what share of it is done.
    fn report(&self, _so_far: u128, _done: f64) -> Result<(), Cancelled> {
        Ok(())
    }
}

/// Counts each puzzle up to `limit`. Both methods are exact, so the choice changes no answer.
pub(crate) fn count_by_cheaper<T: Count>(
    workers: &dyn Workers,
    backend: Backend,
    puzzles: Puzzles<'_>,
    limit: T,
) -> Result<Vec<T>, Cancelled> {
    if let Ok(low @ ..=FEW) = u64::try_from(limit.into()) {
        return Ok(workers.search(puzzles, Limit::Firm(low))?.into_iter().map(T::from).collect());
    }
    let found = workers.search(puzzles, Limit::Loose(FEW))?;
    let large: Vec<_> = (0..found.len()).filter(|&index| found[index] == FEW).collect();
    let mut counts: Vec<T> = found.into_iter().map(T::from).collect();
    if !large.is_empty() {
        let mut narrowed: Vec<_> = large.iter().map(|&index| puzzles.candidates(index)).collect();
        narrow(backend, &mut narrowed);
        let count = |nth: usize, _: Poll<'_>| {
            let is_marked =
                matches!(puzzles, Puzzles::Candidates(all) if has_many_marks(&all[large[nth]]));
            count_many(workers, backend, &narrowed[nth], limit.into(), is_marked)
        };
        let mut places = large.iter().copied();
        workers.in_order(narrowed.len(), &count, &mut |count| {
            places
                .next()
                .into_iter()
                .for_each(|index| counts[index] = T::try_from(count).unwrap_or(limit));
            Ok(ControlFlow::Continue(()))
        })?;
    }
    Ok(counts)
}

/// Counts a puzzle that seems to have many solutions.
fn count_many(
    workers: &dyn Workers,
    backend: Backend,
    puzzle: &Candidates,
    limit: u128,
    is_marked: bool,
) -> Result<u128, Cancelled> {
    // The count, unless it takes the search more than about so many cycles.
    let search_within = |cycles: f64| {
        let most = limit.min((cycles / SOLUTION_COST) as u128).min(u64::MAX.into());
        let puzzles = Puzzles::Candidates(slice::from_ref(puzzle));
        let found = u128::from(workers.search(puzzles, Limit::Firm(most as u64))?[0]);
        Ok((found < most || found == limit).then_some(found))
    };
    let survey = Survey::new(backend, puzzle);
    let trial = survey.cost() * if is_marked { DOUBT } else { 1.0 };
    if (is_marked || limit as f64 * SOLUTION_COST < trial)
        && let Some(count) = search_within(trial)?
    {
        return Ok(count);
    }
    let census = survey.census();
    // Either method stops at the limit, so it is enough to compare their whole costs. In case the
    // estimate is far too low, the search gets no more time than the sum needs.
    if census.estimate() * SOLUTION_COST < census.cost()
        && let Some(count) = search_within(census.cost())?
    {
        return Ok(count);
    }
    sum(workers, &census, limit)
}

fn sum(workers: &dyn Workers, census: &Census, limit: u128) -> Result<u128, Cancelled> {
    let parts = census.parts();
    // A sum that will soon reach its limit is one job, or other threads would work in vain.
    let is_short = census.cost() * (limit as f64 / census.estimate()).min(1.0) < JOB_COST / 8.0;
    let share = if is_short { 1.0 } else { JOB_COST / census.cost() };
    let size = ((share * parts as f64) as usize).max(1);
    let jobs = parts.div_ceil(size);
    let work = |job: usize, poll: Poll<'_>| {
        census.count(job * size..parts.min((job + 1) * size), limit, poll)
    };
    let (mut total, mut done) = (0, 0);
    workers.in_order(jobs, &work, &mut |found| {
        (total, done) = (limit.min(total + found), done + 1);
        workers.report(total, done as f64 / jobs as f64)?;
        Ok(if total == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(total)
}
