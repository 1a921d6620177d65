//! Counting that spreads over a thread pool when single puzzles turn out to be huge.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::{Scope, ThreadPool};

use super::goal::Goal;
use super::search::{PATIENCE, Search};
use super::stack::Subtree;
use super::triads::LockedCandidates;
use super::{Backend, Solver};
use crate::grid::Grid;

/// How long one thread keeps work to itself: a few milliseconds.
const ROUNDS_PER_TURN: u64 = 2000;

impl Solver {
    /// As [`Solver::count_batch`], but work that outlasts its batch is shared with `pool`.
    pub(crate) fn count_sharing<'pool>(
        &self,
        puzzles: &[Grid],
        limit: u64,
        pool: impl FnOnce() -> Option<&'pool ThreadPool>,
    ) -> Vec<u64> {
        let mut search = Search::<LockedCandidates>::new(puzzles, Goal::Count(limit));
        if ![PATIENCE, ROUNDS_PER_TURN]
            .iter()
            .any(|&rounds| search.run_warily(self.backend, rounds))
        {
            match pool() {
                Some(pool) => finish_on(pool, self.backend, &mut search, limit),
                None => search.finish(self.backend),
            }
        }
        search.findings.iter().map(|finding| finding.solutions.min(limit)).collect()
    }
}

fn finish_on(
    pool: &ThreadPool,
    backend: Backend,
    search: &mut Search<LockedCandidates>,
    limit: u64,
) {
    let mut left = search.abandon();
    left.sort_by_key(|&(puzzle, _)| puzzle);
    let by_puzzle: Vec<_> = left.chunk_by(|a, b| a.0 == b.0).collect();
    let found = |parts: &[(usize, Subtree)]| AtomicU64::new(search.findings[parts[0].0].solutions);
    let counts: Vec<_> =
        by_puzzle.iter().map(|parts| SharedCount { backend, limit, found: found(parts) }).collect();
    pool.scope(|scope| {
        for (count, parts) in counts.iter().zip(&by_puzzle) {
            count.spawn_halves(scope, parts);
        }
    });
    for (count, parts) in counts.into_iter().zip(by_puzzle) {
        search.findings[parts[0].0].solutions = count.found.into_inner();
    }
}

/// One puzzle's count, which many threads add to.
struct SharedCount {
    backend: Backend,
    limit: u64,
    found: AtomicU64,
}

impl SharedCount {
    fn spawn_halves<'scope>(&'scope self, scope: &Scope<'scope>, parts: &[(usize, Subtree)]) {
        // Alternating gives both halves large and small subtrees alike.
        for half in 0..parts.len().min(2) {
            let subtrees = parts.iter().skip(half).step_by(2).map(|&(_, part)| part).collect();
            scope.spawn(move |scope| self.take_turn(scope, subtrees));
        }
    }

    fn take_turn<'scope>(&'scope self, scope: &Scope<'scope>, subtrees: Vec<Subtree>) {
        let wanted = self.limit.saturating_sub(self.found.load(Relaxed));
        if wanted > 0 {
            let mut search = Search::<LockedCandidates>::adopt(subtrees, wanted);
            search.run(self.backend, ROUNDS_PER_TURN);
            self.found.fetch_add(search.findings[0].solutions, Relaxed);
            self.spawn_halves(scope, &search.abandon());
        }
    }
}
