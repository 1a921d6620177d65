//! Running jobs on a pool and taking their output in order.
//!
//! ```text
//! feeder thread          pool                 calling thread
//! cuts the next job ---> job 7 --- pieces --> writes the oldest job's pieces
//!                        job 8 --- waits      while a few more are under way
//! ```

use std::sync::OnceLock;
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Context, Result, anyhow};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Jobs that are queued or unwritten, per thread. With the size of a chunk, this bounds memory.
const JOBS_PER_THREAD: usize = 4;
/// The pieces that a job may have waiting before it must pause.
const PIECES_PER_JOB: usize = 2;

/// Hands on a piece of output. Fails once no more is wanted.
pub(crate) type Emit<'a, P> = dyn FnMut(P) -> Result<()> + 'a;

pub(crate) trait Job: Send + 'static {
    type Piece: Send + 'static;

    /// Whether it is too little work to start threads for.
    fn is_tiny(&self) -> bool;

    /// A job may wait for earlier ones, which have always been started, but never for later ones.
    fn run(self, emit: &mut Emit<'_, Self::Piece>) -> Result<()>;
}

/// A thread pool that is not started until it is needed.
pub(crate) struct Workers {
    pub threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
    spare_pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new(), spare_pool: OnceLock::new() }
    }

    /// `None` for one thread, or if the system will start no more: the caller then works alone.
    pub fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| self.start()).as_ref()
    }

    /// For work that a job hands out and waits for. On the jobs' own pool, every thread could be
    /// waiting, with none left to do that work.
    pub fn spare_pool(&self) -> Option<&ThreadPool> {
        self.spare_pool.get_or_init(|| self.start()).as_ref()
    }

    fn start(&self) -> Option<ThreadPool> {
        (self.threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok())?
    }

    /// Gives every piece to `consume`, in order, and stops at the first error in that order.
    ///
    /// After an error it waits for nothing: the feeder may be blocked on a pipe for ever.
    pub fn run_in_order<J: Job>(
        &'static self,
        mut jobs: impl Iterator<Item = Result<J>> + Send + 'static,
        consume: &mut Emit<'_, J::Piece>,
    ) -> Result<()> {
        while let Some(job) = jobs.next().transpose()? {
            match if job.is_tiny() { None } else { self.pool() } {
                Some(pool) => return run_on(pool, std::iter::once(Ok(job)).chain(jobs), consume),
                None => job.run(consume)?,
            }
        }
        Ok(())
    }
}

fn run_on<J: Job>(
    pool: &'static ThreadPool,
    jobs: impl Iterator<Item = Result<J>> + Send + 'static,
    consume: &mut Emit<'_, J::Piece>,
) -> Result<()> {
    let (queue, oldest_first) = sync_channel(JOBS_PER_THREAD * pool.current_num_threads());
    let feed = move || {
        for job in jobs {
            let (sender, pieces) = sync_channel(PIECES_PER_JOB);
            if queue.send(pieces).is_err() {
                return;
            }
            // A job that panics aborts the process, so a closed channel always means success.
            pool.spawn_fifo(move || {
                let mut emit =
                    |piece| sender.send(Ok(piece)).map_err(|_| anyhow!("the run has ended"));
                if let Err(error) = job.and_then(|job| job.run(&mut emit)) {
                    // If this fails too, the run has already ended on an earlier error.
                    let _ = sender.send(Err(error));
                }
            });
        }
    };
    let feeder = thread::Builder::new().spawn(feed).context("cannot start a thread; try -j 1")?;
    for piece in oldest_first.into_iter().flatten() {
        consume(piece?)?;
    }
    feeder.join().map_err(|_| anyhow!("the thread that reads the input failed"))
}
