//! Checking, solving and counting.

use std::iter;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::Verdict;
use crate::cancel::Cancelled;
use crate::engine::{PartialCount, Solver};
use crate::grid::{Candidates, Grid, Puzzle, Reason};
use crate::run::{Run, lock};

/// The puzzles that a thread takes at once: about a millisecond of easy ones.
const SHARE: RangeInclusive<usize> = 8192..=8192;

/// Is told how far a huge count has come, and may stop it.
type Watch<'a> = &'a (dyn Fn(u64) -> Result<(), Cancelled> + Sync);

impl Run {
    /// As [`Solver::check_batch`], on the run's threads.
    ///
    /// # Errors
    ///
    /// If the run was cancelled. That also ends the search on a single puzzle.
    pub fn check<P: Puzzle>(
        &self,
        solver: &Solver<P>,
        puzzles: &[P],
    ) -> Result<Vec<Verdict>, Cancelled> {
        let poll = &|| self.cancel_flag().check();
        self.map_ranges(puzzles.len(), SHARE, &|range| {
            let mut verdicts = vec![Verdict::Valid; range.len()];
            solver.options.check(P::all(&puzzles[range]), &mut verdicts, poll)?;
            Ok(verdicts)
        })
    }

    /// As [`Solver::solve_batch`], on the run's threads.
    ///
    /// # Errors
    ///
    /// If the run was cancelled. That also ends the search on a single puzzle.
    pub fn solve<P: Puzzle>(
        &self,
        solver: &Solver<P>,
        puzzles: &[P],
    ) -> Result<Vec<Result<Grid, Reason>>, Cancelled> {
        let poll = &|| self.cancel_flag().check();
        self.map_ranges(puzzles.len(), SHARE, &|range| {
            let mut outcomes = vec![Err(Reason::NoSolution); range.len()];
            solver.options.solve(P::all(&puzzles[range]), &mut outcomes, poll)?;
            Ok(outcomes)
        })
    }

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
        self.map_ranges(puzzles.len(), SHARE, &|range| {
            count_watched(self, solver, &puzzles[range], limit, &|so_far| {
                self.report(format_args!("{so_far} solutions so far"));
                Ok(())
            })
        })
    }
}

pub(crate) fn count_watched<P: Puzzle>(
    run: &Run,
    solver: &Solver<P>,
    puzzles: &[P],
    limit: u64,
    watch: Watch<'_>,
) -> Result<Vec<u64>, Cancelled> {
    let first_turn = PartialCount::first_turn(solver, puzzles, limit);
    finish_counts(run, &solver.of(), first_turn, limit, watch)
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
        watch(found[puzzle].fetch_add(new, Relaxed) + new)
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
