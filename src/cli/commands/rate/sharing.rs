//! Slow ratings of one batch, on whatever threads have no batch of their own.
//!
//! A batch has a hundred puzzles or more, which can be minutes of work, and a small file is one batch.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use crate::{Cancel, Rater, Solver, Stopped};
use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output::Progress;

/// The most puzzles that a thread takes at once, where others might share them. It fills the lanes.
const LARGEST_SHARE: usize = 128;
/// Work that takes longer than this says how far it has come.
const PATIENCE: Duration = Duration::from_millis(250);

pub(in crate::cli::commands) struct Sharing {
    solver: Solver,
    threads: usize,
    /// The threads that are rating, in any batch.
    busy: AtomicUsize,
}

/// Who follows the work, and what can end it.
#[derive(Clone, Copy)]
pub(in crate::cli::commands) struct Audience<'a> {
    pub progress: &'a Progress,
    pub halt: &'a Cancel,
}

type Rate<'a, P, T> = dyn Fn(Rater<'_>, &[P]) -> Result<Vec<T>, Stopped> + Sync + 'a;

impl Sharing {
    pub fn new(context: &Context) -> Self {
        Self { solver: context.solver, threads: context.run.threads(), busy: AtomicUsize::new(0) }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Has `rate` give a result for each puzzle, a share of them at a time.
    pub fn map<P: Sync, T: Send>(
        &self,
        puzzles: &[P],
        audience: Audience<'_>,
        rate: impl Fn(Rater<'_>, &[P]) -> Result<Vec<T>, Stopped> + Sync,
    ) -> Result<Vec<T>> {
        let (taken, shares) = Default::default();
        let job = Job {
            sharing: self,
            puzzles,
            audience,
            rate: &rate,
            started: Instant::now(),
            taken,
            shares,
        };
        self.busy.fetch_add(1, Relaxed);
        thread::scope(|scope| job.work(scope, false));
        audience.halt.check()?;
        let mut shares = job.shares.into_inner().unwrap_or_else(PoisonError::into_inner);
        shares.sort_unstable_by_key(|&(start, _)| start);
        Ok(shares.into_iter().flat_map(|(_, results)| results).collect())
    }
}

struct Job<'a, P, T> {
    sharing: &'a Sharing,
    puzzles: &'a [P],
    audience: Audience<'a>,
    rate: &'a Rate<'a, P, T>,
    started: Instant,
    /// How many puzzles have been handed out.
    taken: AtomicUsize,
    /// The results so far, each with the index of its first puzzle.
    shares: Mutex<Vec<(usize, Vec<T>)>>,
}

impl<P: Sync, T: Send> Job<'_, P, T> {
    /// Rates shares on a thread that counts as busy. A helper makes way for one that gets a batch.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, is_helper: bool) {
        let Sharing { solver, threads, ref busy } = *self.sharing;
        let shown = AtomicUsize::new(0);
        let watcher = |left| self.watch(left, &shown);
        while !(is_helper && busy.load(Relaxed) > threads) {
            let Ok(start) =
                self.taken.fetch_update(Relaxed, Relaxed, |start| self.end_of_share(start))
            else {
                break;
            };
            let end = self.end_of_share(start).unwrap_or(start);
            if end < self.puzzles.len() {
                self.recruit(scope);
            }
            let rater = Rater::new(solver).with_watcher(&watcher);
            let Ok(results) = (self.rate)(rater, &self.puzzles[start..end]) else { break };
            self.shares.lock().unwrap_or_else(PoisonError::into_inner).push((start, results));
        }
        busy.fetch_sub(1, Relaxed);
    }

    /// Shares taper off, so that the threads end together.
    fn end_of_share(&self, start: usize) -> Option<usize> {
        let (left, threads) = (self.puzzles.len() - start, self.sharing.threads);
        let share = if threads == 1 { left } else { left.div_ceil(4 * threads).min(LARGEST_SHARE) };
        (left > 0).then_some(start + share)
    }

    /// Starts a helper if a thread is idle, and if the system will.
    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let Sharing { threads, ref busy, .. } = *self.sharing;
        if busy.fetch_update(Relaxed, Relaxed, |busy| (busy < threads).then_some(busy + 1)).is_ok()
            && thread::Builder::new().spawn_scoped(scope, move || self.work(scope, true)).is_err()
        {
            busy.fetch_sub(1, Relaxed);
        }
    }

    fn watch(&self, left: usize, shown: &AtomicUsize) -> ControlFlow<()> {
        if left > 0 && shown.swap(left, Relaxed) != left && self.started.elapsed() > PATIENCE {
            self.audience
                .progress
                .advance(0, || format!("rating a puzzle with {left:>3} candidates left"));
        }
        self.audience.halt.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}
