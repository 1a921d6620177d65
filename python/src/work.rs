//! Running work without the GIL, on many threads, until it ends or Ctrl-C does.
//!
//! No thread outlives a call, so a forked child has nothing to miss.

use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use ninefold::jobs::{GenerateError, NoRoom};
use ninefold::{Cancel, Cancelled, Run};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyValueError};
use pyo3::prelude::*;

/// How often signals are looked for.
const PATIENCE: Duration = Duration::from_millis(50);

/// Why work ended early.
pub struct Failure(pub PyErr);

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self(PyKeyboardInterrupt::new_err(()))
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        Self(PyValueError::new_err(match error {
            GenerateError::GaveUp { made: made @ 1.., .. } => {
                format!("{error}; give count={made} to keep those that were found")
            }
            _ => error.to_string(),
        }))
    }
}

impl From<NoRoom> for Failure {
    fn from(error: NoRoom) -> Self {
        Self(PyMemoryError::new_err(error.to_string()))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

/// How much work a puzzle is.
#[derive(Clone, Copy)]
pub struct Cost {
    /// So many are done on the calling thread: too few to share, and sure to end soon.
    pub alone: usize,
    /// The most in one job.
    pub job: usize,
}

impl Cost {
    pub const GLANCE: Self = Self { alone: 4096, job: 8192 };
    pub const SEARCH: Self = Self { alone: 128, job: 2048 };
    pub const MANY_SEARCHES: Self = Self { alone: 4, job: 64 };

    fn job_size(self, puzzles: usize, run: &Run) -> usize {
        puzzles.div_ceil(4 * run.threads()).clamp(self.job.div_ceil(32), self.job)
    }

    /// For work that may take any time on one puzzle, and must then go through [`Job::run`].
    pub fn unbounded_if(self, is_unbounded: bool) -> Self {
        Self { alone: if is_unbounded { 0 } else { self.alone }, ..self }
    }
}

pub struct Job<'a> {
    pub rows: Range<usize>,
    pub run: &'a Run,
}

#[derive(Clone, Copy)]
pub struct Threads<'py> {
    py: Python<'py>,
    /// `None` for all cores.
    count: Option<NonZero<usize>>,
}

impl<'py> Threads<'py> {
    pub fn new(py: Python<'py>, count: Option<i64>) -> PyResult<Self> {
        let checked = |count: i64| {
            let count = usize::try_from(count).ok().filter(|&count| count <= 4096);
            count
                .and_then(NonZero::new)
                .ok_or_else(|| PyValueError::new_err("threads must be from 1 to 4096, or None"))
        };
        Ok(Self { py, count: count.map(checked).transpose()? })
    }

    /// Runs `work` on a thread of its own. Python tells only the calling one of a signal.
    pub fn watch<T: Send>(
        self,
        work: impl FnOnce(&Run) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        let Self { py, count } = self;
        py.detach(|| {
            let (halt, (alive, ended)) = (&Cancel::new(), mpsc::channel::<()>());
            let run = count.map_or_else(Run::new, |count| Run::on_threads(count.get()));
            let run = &run.with_cancel(halt.clone());
            thread::scope(|scope| {
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _alive = alive;
                    work(run)
                })?;
                let mut signals = Ok(());
                while signals.is_ok()
                    && ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout)
                {
                    signals =
                        Python::attach(|py| py.check_signals()).inspect_err(|_| halt.cancel());
                }
                let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                signals.and(result.map_err(|failure| failure.0))
            })
        })
    }

    /// Has `work` fill `each` items of `out` for every puzzle.
    pub fn fill<T: Send>(
        self,
        cost: Cost,
        out: &mut [T],
        each: usize,
        work: impl Fn(Job<'_>, &mut [T]) -> Result<(), Failure> + Sync,
    ) -> PyResult<()> {
        let puzzles = out.len() / each;
        if puzzles <= cost.alone {
            return self.alone(puzzles, |job| work(job, out));
        }
        self.watch(|run| {
            let size = cost.job_size(puzzles, run);
            let work = |(nth, out): (usize, &mut [T])| {
                work(Job { rows: nth * size..nth * size + out.len() / each, run }, out)
            };
            let jobs = out.chunks_mut(size * each).enumerate();
            run.in_order(jobs, work, |done| done.map(ControlFlow::Continue))
        })
    }

    /// A result for each of so many puzzles.
    pub fn map<T: Send>(
        self,
        cost: Cost,
        puzzles: usize,
        work: impl Fn(Job<'_>) -> Result<Vec<T>, Failure> + Sync,
    ) -> PyResult<Vec<T>> {
        if puzzles <= cost.alone {
            return self.alone(puzzles, &work);
        }
        let mut all = Vec::new();
        all.try_reserve_exact(puzzles).map_err(|_| PyMemoryError::new_err(()))?;
        self.watch(|run| {
            let size = cost.job_size(puzzles, run);
            let work = |first: usize| work(Job { rows: first..puzzles.min(first + size), run });
            let mut keep = |results: Vec<T>| all.extend(results);
            let jobs = (0..puzzles).step_by(size);
            run.in_order(jobs, work, |done| done.map(&mut keep).map(ControlFlow::Continue))
        })?;
        Ok(all)
    }

    /// Does so many puzzles as one job, on the calling thread.
    fn alone<T: Send>(
        self,
        puzzles: usize,
        work: impl FnOnce(Job<'_>) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        let job = Job { rows: 0..puzzles, run: &Run::on_threads(1) };
        self.py.detach(|| work(job)).map_err(|failure| failure.0)
    }
}
