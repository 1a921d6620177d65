//! Work on many threads, with results in order. Knows no file and no Sudoku.

mod clock;
mod mapping;
mod ordered;
mod queue;
mod threads;

use std::fmt::{self, Display};
use std::num::NonZero;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::sync::{Arc, Mutex};
use std::{iter, thread};

use self::mapping::{Consume, Job, Mapping};
use self::threads::Threads;
use crate::cancel::{Cancel, Cancelled};

pub(crate) use clock::Stopwatch;
pub(crate) use ordered::{JobHandle, Stages};
pub(crate) use queue::lock;

/// The jobs that may be under way or waiting for an earlier one, for each thread.
pub(crate) const JOBS_PER_THREAD: usize = 4;

type Progress = dyn Fn(&dyn Display) + Send + Sync;

/// The threads that work may use, and a way to stop it.
///
/// The calling thread is one of them. The others start only once there is work for them, and have
/// finished that work when the call returns, so it may borrow anything. Work may call the run again,
/// and then gets the threads that are idle. Clones share the threads, which end with the last clone.
#[derive(Clone)]
pub struct Run {
    threads: Arc<Threads>,
    cancel: Cancel,
    progress: Option<Arc<Progress>>,
}

impl Default for Run {
    fn default() -> Self {
        Self::new()
    }
}

impl Run {
    /// Uses every core.
    pub fn new() -> Self {
        Self::on_threads(thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// Uses up to `threads` threads, and at least the caller's.
    pub fn on_threads(threads: usize) -> Self {
        Self { threads: Arc::new(Threads::new(threads)), cancel: Cancel::new(), progress: None }
    }

    /// Makes every call end with [`Cancelled`] once `cancel` is set. Each thread first
    /// finishes the batch in hand, which usually takes milliseconds.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Tells `progress` now and then how far the work on a slow puzzle has come, in words such as
    /// "2000000 solutions so far". Calls come from any thread, and the wording may change.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(&dyn Display) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// The most threads that it keeps busy.
    pub fn threads(&self) -> usize {
        self.threads.limit
    }

    /// The flag that stops it, for long work to check.
    pub fn cancel_flag(&self) -> &Cancel {
        &self.cancel
    }

    /// Does `work` on each job, and gives the results to `consume` in the order of the jobs.
    ///
    /// Only a few jobs for each thread are under way at once, so `jobs` may be endless. One should
    /// take a millisecond or more.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use ninefold::{Cancelled, Grid, Run, Solver};
    ///
    /// let (puzzles, mut counts) = (vec![Grid::EMPTY; 5000], Vec::new());
    /// Run::new().in_order(
    ///     puzzles.chunks(1024),
    ///     |batch| Solver::new().count_batch(batch, 2),
    ///     |found| Ok::<_, Cancelled>(ControlFlow::Continue(counts.extend(found))),
    /// )?;
    /// assert_eq!(counts, [2; 5000]);
    /// # Ok::<(), Cancelled>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first of `consume`'s, or [`Cancelled`].
    pub fn in_order<J, T: Send, E: From<Cancelled> + Send>(
        &self,
        jobs: impl IntoIterator<Item = J, IntoIter: Send>,
        work: impl Fn(J) -> T + Sync,
        consume: impl FnMut(T) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<(), E> {
        self.map(jobs.into_iter(), &work, consume, self.window())
    }

    /// The results for so many items, which `work` gives for a range of them at a time.
    ///
    /// The ranges get shorter within `sizes`, so that the threads end together.
    pub(crate) fn map_ranges<T: Send>(
        &self,
        items: usize,
        sizes: RangeInclusive<usize>,
        work: &(dyn Fn(Range<usize>) -> Result<Vec<T>, Cancelled> + Sync),
    ) -> Result<Vec<T>, Cancelled> {
        if items <= *sizes.start() {
            return self.cancel.check().and_then(|()| work(0..items));
        }
        let parts = if self.threads() == 1 { 1 } else { JOBS_PER_THREAD * self.threads() };
        let range_from = |start: usize| {
            let size = (items - start).div_ceil(parts).clamp(*sizes.start(), *sizes.end());
            (start < items).then(|| start..items.min(start + size))
        };
        let ranges = iter::successors(range_from(0), |last| range_from(last.end));
        let mut all = Vec::with_capacity(items);
        let consume = |results: Result<Vec<T>, Cancelled>| {
            all.append(&mut results?);
            Ok(ControlFlow::Continue(()))
        };
        // All results are kept anyway, so one slow range need not hold up the others.
        self.map(ranges, work, consume, usize::MAX)?;
        Ok(all)
    }

    /// As [`Run::in_order`], with up to `window` jobs under way or waiting for an earlier one.
    pub(crate) fn map<J, T: Send, E: From<Cancelled> + Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: &(dyn Fn(J) -> T + Sync),
        consume: impl FnMut(T) -> Result<ControlFlow<()>, E> + Send,
        window: usize,
    ) -> Result<(), E> {
        let consumer = &Mutex::new((consume, None));
        let hand_over = |result: T| -> Consume<'_> {
            Box::new(move || {
                let (consume, failure) = &mut *lock(consumer);
                consume(result).unwrap_or_else(|error| {
                    *failure = Some(error);
                    ControlFlow::Break(())
                })
            })
        };
        let mut jobs = jobs.map(|job| -> Job<'_> { Box::new(move || hand_over(work(job))) });
        let ending = self.map_closures(&Mapping(Mutex::new(&mut jobs)), window);
        lock(consumer).1.take().map_or_else(|| Ok(ending?), Err)
    }

    fn map_closures(&self, jobs: &Mapping<'_, '_>, window: usize) -> Result<(), Cancelled> {
        ordered::work_through(jobs, &self.threads, &self.new_halt(), window)
    }

    fn window(&self) -> usize {
        self.threads().saturating_mul(JOBS_PER_THREAD)
    }

    /// Passes on how far slow work has come.
    pub(crate) fn report(&self, progress: impl Display) {
        self.progress.iter().for_each(|report| report(&progress));
    }

    /// A flag that ends one call, and that is set with the run's own.
    pub(crate) fn new_halt(&self) -> Cancel {
        self.cancel.child()
    }

    /// Runs `stages` until their jobs end, one fails, or `halt` is set. It sets `halt` itself
    /// when it stops early, which tells the stages to stop waiting.
    pub(crate) fn work_through<S: Stages>(
        &self,
        stages: &S,
        halt: &Cancel,
    ) -> Result<(), S::Error> {
        ordered::work_through(stages, &self.threads, halt, self.window())
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Run");
        fields.field("threads", &self.threads()).field("cancel", &self.cancel);
        fields.finish_non_exhaustive()
    }
}
