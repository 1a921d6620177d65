//! A run's rayon pool, and the count that keeps no more of its threads busy than the run allows.

use std::cell::Cell;
use std::process;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::thread::{self, JoinHandle};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::queue::lock;

/// Where tasks are spawned. A run of one thread has no pool, and spawns none.
pub(super) type Scope<'a, 'scope> = Option<&'a rayon::Scope<'scope>>;

/// WebAssembly has no threads, and should not carry the code for them.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

#[derive(Debug)]
pub(super) struct Threads {
    /// The most that may be busy at once, the caller's among them.
    pub limit: usize,
    /// How many more may be busy. It is negative when one has come back from a wait to find its
    /// place taken.
    vacancies: AtomicIsize,
    /// With the process that made it. A forked child has none of its threads.
    pool: OnceLock<(ThreadPool, u32)>,
    workers: Mutex<Workers>,
}

/// Rayon would start all its threads at once. These start when there is first a task for them.
#[derive(Debug, Default)]
struct Workers {
    unstarted: Vec<ThreadBuilder>,
    started: Vec<JoinHandle<()>>,
    /// Tasks that are queued or running. There are never more than threads, so none waits for another.
    tasks: usize,
}

thread_local! {
    static IS_IN_TASK: Cell<bool> = const { Cell::new(false) };
}

impl Threads {
    pub fn new(limit: usize) -> Self {
        let (pool, workers) = Default::default();
        let limit = if HAS_THREADS { limit.clamp(1, isize::MAX as usize / 2) } else { 1 };
        Self { limit, vacancies: (limit as isize - 1).into(), pool, workers }
    }

    /// Runs `work` on the calling thread, and waits for the tasks that it spawns.
    pub fn scope<'scope>(&self, work: impl FnOnce(Scope<'_, 'scope>)) {
        /// Rayon keeps a queue for every thread, started or not.
        const LARGEST_POOL: usize = 8192;
        if !HAS_THREADS || self.limit == 1 {
            return work(None);
        }
        let build = || {
            // A thread that waits makes way for another, so there can be more than are busy.
            let builder = ThreadPoolBuilder::new().num_threads((2 * self.limit).min(LARGEST_POOL));
            let builder = builder.spawn_handler(|worker| {
                lock(&self.workers).unstarted.push(worker);
                Ok(())
            });
            (builder.build().expect("a pool that starts no thread cannot fail"), process::id())
        };
        self.pool.get_or_init(build).0.in_place_scope(|scope| work(Some(scope)));
    }

    /// Gives `task` to a thread if one may be busy and can be started. The task must not panic.
    ///
    /// It is told whether it may block. That is not so when rayon runs it on top of another task
    /// that is waiting at the end of a scope, because it might then wait for that very task.
    pub fn try_spawn<'scope>(
        &'scope self,
        scope: Scope<'_, 'scope>,
        task: impl FnOnce(Scope<'_, 'scope>, bool) + Send + 'scope,
    ) -> bool {
        let fill = |vacancies: isize| (vacancies > 0).then_some(vacancies - 1);
        let Some(scope) = scope.filter(|_| HAS_THREADS) else { return false };
        if self.vacancies.fetch_update(Relaxed, Relaxed, fill).is_err() {
            return false;
        }
        if self.is_forked() || lock(&self.workers).reserve().is_none() {
            self.vacancies.fetch_add(1, Relaxed);
            return false;
        }
        scope.spawn(move |scope| {
            let was_in_task = IS_IN_TASK.replace(true);
            task(Some(scope), !was_in_task);
            IS_IN_TASK.set(was_in_task);
            lock(&self.workers).tasks -= 1;
            self.vacancies.fetch_add(1, Relaxed);
        });
        true
    }

    /// Lets another thread be busy while this one does something that can block.
    pub fn while_waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.vacancies.fetch_add(1, Relaxed);
        let result = wait();
        self.vacancies.fetch_sub(1, Relaxed);
        result
    }

    fn is_forked(&self) -> bool {
        HAS_THREADS && self.pool.get().is_some_and(|&(_, maker)| maker != process::id())
    }

    pub fn are_too_many_busy(&self) -> bool {
        self.vacancies.load(Relaxed) < 0
    }
}

impl Workers {
    /// Makes sure of a thread for one more task. `None` if the system will start no more.
    fn reserve(&mut self) -> Option<()> {
        if self.tasks == self.started.len() {
            let worker = self.unstarted.pop()?;
            self.started.push(thread::Builder::new().spawn(|| worker.run()).ok()?);
        }
        self.tasks += 1;
        Some(())
    }
}

/// No thread outlives its run.
impl Drop for Threads {
    fn drop(&mut self) {
        let is_forked = self.is_forked();
        let owned = (self.pool.take(), std::mem::take(&mut lock(&self.workers).started));
        if is_forked {
            return std::mem::forget(owned);
        }
        let (pool, started) = owned;
        drop(pool);
        started.into_iter().for_each(|worker| drop(worker.join()));
    }
}
