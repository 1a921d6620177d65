//! Counting, with all threads on a count that turns out to be huge.

use std::iter;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::solve::SHARE;
use crate::cancel::Cancelled;
use crate::engine::{Consume, Count, Limit, PartialCount, Solver, Work, Workers, count_by_cheaper};
use crate::grid::{Candidates, Puzzle, Puzzles};
use crate::run::{Run, lock};

/// Is told how many solutions a huge count has found, and what share of its work is done if that is
/// known. It may stop the count.
type Watch<'a> = &'a (dyn Fn(u128, Option<f64>) -> Result<(), Cancelled> + Sync);

impl Run {
    /// As [`Solver::count_batch`], on the run's threads. They also share any one count that turns
    /// out to be huge, and [report](Run::with_progress) how far it has come.
    ///
    /// # Errors
    ///
    /// If the run was cancelled.
    pub fn count<P: Puzzle>(
        &self,
        solver: &Solver<P>,
        puzzles: &[P],
        limit: u64,
    ) -> Result<Vec<u64>, Cancelled> {
        self.count_to(solver, puzzles, limit)
    }

    /// As [`Run::count`], for counts that may pass 64 bits. A limit of `u128::MAX` is never reached.
    ///
    /// # Errors
    ///
    /// If the run was cancelled.
    pub fn count_wide<P: Puzzle>(
        &self,
        solver: &Solver<P>,
        puzzles: &[P],
        limit: u128,
    ) -> Result<Vec<u128>, Cancelled> {
        self.count_to(solver, puzzles, limit)
    }

    fn count_to<P: Puzzle, T: Count>(
        &self,
        solver: &Solver<P>,
        puzzles: &[P],
        limit: T,
    ) -> Result<Vec<T>, Cancelled> {
        let report = |so_far, done: Option<f64>| {
            let done = done.map(|done| format!("{:.1}% of this count, ", 100.0 * done));
            self.report(format_args!("{}{so_far} solutions so far", done.unwrap_or_default()));
            Ok(())
        };
        self.map_ranges(puzzles.len(), SHARE, &|range| {
            count_watched(self, &solver.of(), P::all(&puzzles[range]), limit, &report)
        })
    }
}

pub(crate) fn count_watched<T: Count>(
    run: &Run,
    solver: &Solver,
    puzzles: Puzzles<'_>,
    limit: T,
    watch: Watch<'_>,
) -> Result<Vec<T>, Cancelled> {
    count_by_cheaper(&Threads { run, solver, watch }, solver.backend(), puzzles, limit)
}

struct Threads<'a> {
    run: &'a Run,
    solver: &'a Solver,
    watch: Watch<'a>,
}

impl Workers for Threads<'_> {
    fn search(&self, puzzles: Puzzles<'_>, limit: Limit) -> Result<Vec<u64>, Cancelled> {
        let first_turn = PartialCount::first_turn(self.solver, puzzles, limit);
        finish_counts(self.run, self.solver, first_turn, limit.get(), self.watch)
    }

    fn in_order(&self, jobs: usize, work: Work<'_>, consume: Consume<'_>) -> Result<(), Cancelled> {
        // Jobs that are under way when the last wanted one ends need not run to their end.
        let halt = self.run.new_halt();
        let work = |job| work(job, &|| halt.check());
        self.run.in_order(0..jobs, work, |count| {
            let next = count.and_then(&mut *consume);
            if next != Ok(ControlFlow::Continue(())) {
                halt.cancel();
            }
            next
        })
    }

    fn report(&self, so_far: u128, done: f64) -> Result<(), Cancelled> {
        (self.watch)(so_far, Some(done))
    }
}

/// Each turn adds to one puzzle's count for some milliseconds, and leaves work for two more.
fn finish_counts(
    run: &Run,
    solver: &Solver,
    PartialCount { counts, unexplored }: PartialCount,
    limit: u64,
    watch: Watch<'_>,
) -> Result<Vec<u64>, Cancelled> {
    if unexplored.is_empty() {
        return Ok(counts);
    }
    let found: Vec<_> = counts.into_iter().map(AtomicU64::new).collect();
    let huge = unexplored.chunk_by(|a, b| a.0 == b.0);
    // A stack, so that the search goes depth first and holds few parts.
    let left: Mutex<Vec<_>> =
        Mutex::new(huge.flat_map(|parts| halves(parts[0].0, parts)).collect());
    let take_turn = |(puzzle, parts): (usize, Vec<Candidates>)| {
        let wanted = limit.saturating_sub(found[puzzle].load(Relaxed));
        if wanted == 0 {
            return Ok(());
        }
        let turn = PartialCount::next_turn(solver, &parts, wanted);
        let new = turn.counts.iter().sum();
        lock(&left).extend(halves(puzzle, &turn.unexplored));
        watch((found[puzzle].fetch_add(new, Relaxed) + new).into(), None)
    };
    // The stack can run dry while turns that will fill it are under way.
    while !lock(&left).is_empty() {
        let turns = iter::from_fn(|| lock(&left).pop());
        run.in_order(turns, take_turn, |watched| watched.map(ControlFlow::Continue))?;
    }
    Ok(found.into_iter().map(|found| found.into_inner().min(limit)).collect())
}

/// Alternating gives both halves large and small parts alike.
fn halves(
    puzzle: usize,
    parts: &[(usize, Candidates)],
) -> impl Iterator<Item = (usize, Vec<Candidates>)> {
    let half = |first| parts.iter().skip(first).step_by(2).map(|&(_, part)| part).collect();
    (0..parts.len().min(2)).map(move |first| (puzzle, half(first)))
}
