//! Work on many threads, with results in order. Knows no file and no layout.

mod count;
mod crew;
mod mapping;
mod queue;

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use self::count::Counting;
use self::mapping::Mapping;
use crate::engine::{PartialCount, Solver};
use crate::grid::{Candidates, Grid};

pub(crate) use crate::cancel::{Cancel, Cancelled};
pub(crate) use crew::{Shift, Stages};
pub(crate) use queue::lock;

/// The threads that work may use, and a way to stop it.
///
/// The calling thread is one of them. The others start only once there is work for them, and have
/// finished that work when the call returns, so it may borrow anything.
#[derive(Debug)]
pub struct Run {
    threads: usize,
    cancel: Cancel,
    /// For work that a job hands out and waits for.
    pool: OnceLock<Option<ThreadPool>>,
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
        Self { threads: threads.max(1), cancel: Cancel::new(), pool: OnceLock::new() }
    }

    /// Makes every call end with [`Cancelled`] once `cancel` is pulled. Each thread first
    /// finishes the batch in hand, which usually takes milliseconds.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The most threads that it uses.
    pub fn threads(&self) -> usize {
        self.threads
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
        let stages = Mapping::new(jobs.into_iter(), work, consume);
        self.work_through(&stages, &self.new_halt())
    }

    /// As [`Solver::count_batch`], but a count that turns out to be huge is shared among all the
    /// threads. Every few milliseconds of such a count, `watch` is told how far it has come, and
    /// may end the call.
    ///
    /// # Errors
    ///
    /// If `watch` ended it, or the run was cancelled.
    pub fn count_batch(
        &self,
        solver: &Solver,
        puzzles: &[Grid],
        limit: u64,
        watch: impl Fn(u64) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<u64>, Cancelled> {
        self.count_on(solver, PartialCount::first_turn(solver, puzzles, limit), limit, &watch)
    }

    /// As [`Run::count_batch`], for pencil marks.
    ///
    /// # Errors
    ///
    /// If `watch` ended it, or the run was cancelled.
    pub fn count_marks(
        &self,
        solver: &Solver,
        puzzles: &[Candidates],
        limit: u64,
        watch: impl Fn(u64) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<u64>, Cancelled> {
        self.count_on(solver, PartialCount::first_turn(&solver.of(), puzzles, limit), limit, &watch)
    }

    fn count_on(
        &self,
        solver: &Solver,
        first_turn: PartialCount,
        limit: u64,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<u64>, Cancelled> {
        let (cancel, is_stopped) = (&self.cancel, false.into());
        Counting { solver, limit, cancel, watch, is_stopped }.run(first_turn, || self.pool())
    }

    /// A flag that ends one call, and that is pulled with the run's own.
    pub(crate) fn new_halt(&self) -> Cancel {
        self.cancel.child()
    }

    /// Runs `stages` until their jobs end, one fails, or `halt` is pulled. It pulls `halt` itself
    /// when it stops early, which tells the stages to stop waiting.
    pub(crate) fn work_through<S: Stages>(
        &self,
        stages: &S,
        halt: &Cancel,
    ) -> Result<(), S::Error> {
        crew::work_through(stages, self.threads, halt)
    }

    /// `None` for one thread, or if the system will start no more: the caller then works alone.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.pool.get_or_init(|| (self.threads > 1).then(start)?).as_ref()
    }
}
