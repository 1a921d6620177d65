//! Counting that spreads over a thread pool when single puzzles turn out to be huge.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};

use rayon::ThreadPool;

use super::goal::Goal;
use super::search::{PATIENCE, Search};
use super::stack::Subtree;
use super::triads::LockedCandidates;
use super::{Backend, Solver};
use crate::grid::Grid;

/// How long one thread keeps work to itself: a few milliseconds.
const ROUNDS_PER_TURN: u64 = 2000;

impl Solver {
    /// As [`Solver::count_batch`], but work that outlasts its batch is shared with `pool`,
    /// which must not be the caller's own.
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
    let (done, all_done) = channel();
    let share = |parts: &[(usize, Subtree)]| {
        let found = Arc::new(AtomicU64::new(search.findings[parts[0].0].solutions));
        let count = SharedCount { backend, limit, found: found.clone(), _done: done.clone() };
        let puzzle = parts[0].0;
        let parts = parts.to_vec();
        pool.spawn(move || count.spawn_halves(&parts));
        (puzzle, found)
    };
    let counts: Vec<_> = left.chunk_by(|a, b| a.0 == b.0).map(share).collect();
    // Not a rayon scope: a thread that waits in one takes up later chunks, which may in turn wait
    // for this one's output. The channel closes when the last turn ends.
    drop(done);
    all_done.iter().for_each(drop);
    for (puzzle, found) in counts {
        search.findings[puzzle].solutions = found.load(Relaxed);
    }
}

/// One puzzle's count, which many threads add to.
#[derive(Clone)]
struct SharedCount {
    backend: Backend,
    limit: u64,
    found: Arc<AtomicU64>,
    _done: Sender<()>,
}

impl SharedCount {
    fn spawn_halves(&self, parts: &[(usize, Subtree)]) {
        // Alternating gives both halves large and small subtrees alike.
        for half in 0..parts.len().min(2) {
            let subtrees = parts.iter().skip(half).step_by(2).map(|&(_, part)| part).collect();
            let count = self.clone();
            // From a thread of a pool, this spawns on that pool.
            rayon::spawn(move || count.take_turn(subtrees));
        }
    }

    fn take_turn(&self, subtrees: Vec<Subtree>) {
        let wanted = self.limit.saturating_sub(self.found.load(Relaxed));
        if wanted > 0 {
            let mut search = Search::<LockedCandidates>::adopt(subtrees, wanted);
            search.run(self.backend, ROUNDS_PER_TURN);
            self.found.fetch_add(search.findings[0].solutions, Relaxed);
            self.spawn_halves(&search.abandon());
        }
    }
}
