//! Counting that spreads over the threads when single puzzles turn out to be huge.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rayon::{Scope, ThreadPool};

use crate::cancel::{Cancel, Cancelled};
use crate::engine::{PartialCount, Solver};
use crate::grid::Candidates;

type Watch<'a> = dyn Fn(u64) -> ControlFlow<()> + Sync + 'a;

/// What all the turns of one call share.
pub(super) struct Counting<'a> {
    pub solver: &'a Solver,
    pub limit: u64,
    pub cancel: &'a Cancel,
    pub watch: &'a Watch<'a>,
    pub is_stopped: AtomicBool,
}

impl Counting<'_> {
    /// `pool` is asked for only if some count outlasts the first turn.
    pub fn run<'p>(
        &self,
        first_turn: PartialCount,
        pool: impl FnOnce() -> Option<&'p ThreadPool>,
    ) -> Result<Vec<u64>, Cancelled> {
        let PartialCount { counts, unexplored } = first_turn;
        if unexplored.is_empty() {
            return Ok(counts);
        }
        let found: Vec<_> = counts.into_iter().map(AtomicU64::new).collect();
        let huge =
            unexplored.chunk_by(|a, b| a.0 == b.0).map(|parts| (&found[parts[0].0], halves(parts)));
        let huge =
            huge.flat_map(|(found, halves)| halves.into_iter().map(move |half| (found, half)));
        match pool() {
            Some(pool) => pool.in_place_scope(|scope| {
                huge.for_each(|(found, parts)| self.spawn(scope, found, parts))
            }),
            None => {
                let mut left: Vec<_> = huge.collect();
                while let Some((found, parts)) = left.pop() {
                    left.extend(
                        self.take_turn(found, &parts).into_iter().map(|half| (found, half)),
                    );
                }
            }
        }
        if self.is_stopped.load(Relaxed) {
            return Err(Cancelled);
        }
        Ok(found.into_iter().map(|found| found.into_inner().min(self.limit)).collect())
    }

    fn spawn<'s>(&'s self, scope: &Scope<'s>, found: &'s AtomicU64, parts: Vec<Candidates>) {
        scope.spawn(move |scope| {
            self.take_turn(found, &parts)
                .into_iter()
                .for_each(|half| self.spawn(scope, found, half));
        });
    }

    /// Adds to one puzzle's count for some milliseconds, and gives what is left.
    fn take_turn(&self, found: &AtomicU64, parts: &[Candidates]) -> Vec<Vec<Candidates>> {
        let wanted = self.limit.saturating_sub(found.load(Relaxed));
        if wanted == 0 || self.is_stopped.load(Relaxed) {
            return Vec::new();
        }
        let turn = PartialCount::next_turn(self.solver, parts, wanted);
        let new = turn.counts.iter().sum();
        let so_far = found.fetch_add(new, Relaxed) + new;
        if self.cancel.check().is_err() || (self.watch)(so_far).is_break() {
            self.is_stopped.store(true, Relaxed);
        }
        halves(&turn.unexplored)
    }
}

/// Alternating gives both halves large and small parts alike.
fn halves(parts: &[(usize, Candidates)]) -> Vec<Vec<Candidates>> {
    let half = |first| parts.iter().skip(first).step_by(2).map(|&(_, part)| part).collect();
    (0..parts.len().min(2)).map(half).collect()
}
