//! The one scheduler: an ordered map over a stream of jobs.
//!
//! No thread feeds or writes for the others. Each goes round this loop:
//!
//! ```text
//! take the next job ---> work on it ---> queue its pieces ---> place all that are ---> do the writes
//! (one at a time)                                              next in order           that this left
//!                                                              (one at a time)
//! ```
//!
//! The two stages that go one at a time only deal out positions. What is slow, such as writing at
//! an offset or compressing, they defer, for any thread to do.
//!
//! The caller's thread starts the loop. A thread that takes a job asks rayon for one more, and a
//! thread with nothing to do goes back to rayon. A job that must wait is woken by name. So a job
//! causes a few wake-ups, however many threads there are.

use std::any::Any;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Thread};

use super::queue::{Queue, Ticket, Turn, lock};
use super::threads::{Scope, Threads};
use crate::cancel::{Cancel, Cancelled};

/// The pieces that a job may have waiting before it must pause.
const PIECES_PER_JOB: usize = 2;

/// What the scheduler runs.
pub(crate) trait Stages: Sync + Sized {
    /// What a thread keeps from job to job.
    type Scratch: Default + Send;
    type Job;
    /// A part of a job's output.
    type Piece: Send;
    type DeferredWrite: Send;
    type Error: From<Cancelled> + Send;

    /// Called by one thread at a time.
    fn next_job(&self, scratch: &mut Self::Scratch) -> Result<Option<Self::Job>, Self::Error>;

    /// Whether it is too little work to start a thread for the job after it.
    fn is_tiny(&self, job: &Self::Job) -> bool;

    fn work(
        &self,
        job: Self::Job,
        scratch: &mut Self::Scratch,
        handle: &JobHandle<'_, '_, Self>,
    ) -> Result<(), Self::Error>;

    /// Called by one thread at a time, for each piece in order.
    fn place(
        &self,
        piece: Self::Piece,
        writes: &mut Vec<Self::DeferredWrite>,
    ) -> Result<ControlFlow<()>, Self::Error>;

    /// Writes start in order, and all are done even if the run stops. So one may wait for an
    /// earlier one.
    fn write(&self, write: Self::DeferredWrite) -> Result<(), Self::Error>;
}

struct OrderedPool<'a, S: Stages> {
    stages: &'a S,
    threads: &'a Threads,
    halt: &'a Cancel,
    /// The most jobs that are under way or not yet placed. This is what bounds memory.
    window: usize,
    /// Is held from taking a job until that has its ticket. It says whether the jobs have run out.
    source: Mutex<bool>,
    state: Mutex<State<S>>,
}

struct State<S: Stages> {
    queue: Queue<S::Piece, S::Error>,
    writes: VecDeque<S::DeferredWrite>,
    spare_scratch: Vec<S::Scratch>,
    /// The threads that were asked for and have not come yet, and those in the loop.
    expected: usize,
    present: usize,
    /// Of the threads in the loop: those that are taking a job, and those that have one.
    taking: usize,
    working: usize,
    is_out_of_jobs: bool,
    is_placing: bool,
    /// Set if the run stops early.
    ending: Option<Result<(), S::Error>>,
    panic: Option<Box<dyn Any + Send>>,
    caller: Thread,
}

type Guard<'a, S> = MutexGuard<'a, State<S>>;

pub(super) fn work_through<S: Stages>(
    stages: &S,
    threads: &Threads,
    halt: &Cancel,
    window: usize,
) -> Result<(), S::Error> {
    let state = Mutex::new(State {
        queue: Queue::new(),
        writes: VecDeque::new(),
        spare_scratch: Vec::new(),
        expected: 1,
        present: 0,
        taking: 0,
        working: 0,
        is_out_of_jobs: false,
        is_placing: false,
        ending: None,
        panic: None,
        caller: thread::current(),
    });
    let pool = OrderedPool { stages, threads, halt, window, source: Mutex::new(false), state };
    threads.scope(|scope| {
        pool.join_in(scope, true);
        let mut state = lock(&pool.state);
        while state.present > 0 {
            state = pool.wait(state);
        }
    });
    let mut state = lock(&pool.state);
    if let Some(cause) = state.panic.take() {
        panic::resume_unwind(cause);
    }
    state.ending.take().unwrap_or(Ok(()))
}

impl<S: Stages> OrderedPool<'_, S> {
    /// Brings a thread that was expected into the loop, if it may block.
    fn join_in<'scope>(&'scope self, scope: Scope<'_, 'scope>, may_block: bool) {
        let mut state = lock(&self.state);
        state.expected -= 1;
        if !may_block {
            return;
        }
        state.present += 1;
        let mut scratch = state.spare_scratch.pop().unwrap_or_default();
        let work = AssertUnwindSafe(|| self.go_round(state, &mut scratch, scope));
        let mut state = panic::catch_unwind(work).unwrap_or_else(|cause| {
            let mut state = lock(&self.state);
            state.panic.get_or_insert(cause);
            self.stop(&mut state, Err(Cancelled.into()));
            state
        });
        state.spare_scratch.push(scratch);
        state.present -= 1;
        if state.present == 0 {
            state.caller.unpark();
        }
    }

    /// Ends when there is nothing to do, or when another thread in the loop will do it.
    fn go_round<'scope>(
        &'scope self,
        mut state: Guard<'scope, S>,
        scratch: &mut S::Scratch,
        scope: Scope<'_, 'scope>,
    ) -> Guard<'scope, S> {
        loop {
            let is_surplus = state.present > 1 && self.threads.are_too_many_busy();
            state = if let Some(write) = state.writes.pop_front() {
                self.write(state, write)
            } else if self.may_take_job(&mut state) && !is_surplus {
                self.do_next_job(state, scratch, scope)
            } else {
                return state;
            };
        }
    }

    fn may_take_job(&self, state: &mut State<S>) -> bool {
        !state.is_out_of_jobs
            && !self.has_stopped(state)
            && state.taking + state.working < self.threads.limit
            && state.taking + state.queue.len() < self.window
    }

    fn do_next_job<'scope>(
        &'scope self,
        mut state: Guard<'scope, S>,
        scratch: &mut S::Scratch,
        scope: Scope<'_, 'scope>,
    ) -> Guard<'scope, S> {
        state.taking += 1;
        drop(state);
        // The source may be a pipe, or an archive that other threads help to decompress.
        let (mut has_ended, job) = self.threads.while_waiting(|| {
            let has_ended = lock(&self.source);
            let is_wanted = !*has_ended && self.halt.check().is_ok();
            let job = is_wanted.then(|| one_at_a_time(|| self.stages.next_job(scratch)));
            (has_ended, job.map(Result::transpose))
        });
        let mut state = lock(&self.state);
        state.taking -= 1;
        let Some(job) = job else { return state };
        *has_ended = !matches!(job, Some(Ok(_)));
        state.is_out_of_jobs = *has_ended;
        let Some(job) = job else { return state };
        let ticket = state.queue.enter();
        state.working += 1;
        let is_large = job.as_ref().is_ok_and(|job| !self.stages.is_tiny(job));
        drop(has_ended);
        if is_large && state.expected + state.taking == 0 && self.may_take_job(&mut state) {
            self.ask_for_thread(state, scope);
        } else {
            drop(state);
        }

        let handle = JobHandle { pool: self, scope, ticket };
        let ending = job.and_then(|job| self.stages.work(job, scratch, &handle));
        let mut state = lock(&self.state);
        state.working -= 1;
        state.queue.end(ticket, ending);
        self.place_pieces(state)
    }

    /// Says whether one will come.
    fn ask_for_thread<'scope>(
        &'scope self,
        mut state: Guard<'_, S>,
        scope: Scope<'_, 'scope>,
    ) -> bool {
        state.expected += 1;
        drop(state);
        let will_come = self.threads.try_spawn(scope, |scope, may| self.join_in(scope, may));
        if !will_come {
            lock(&self.state).expected -= 1;
        }
        will_come
    }

    /// Places the pieces that are next in order, unless another thread is already at it.
    fn place_pieces<'a>(&'a self, mut state: Guard<'a, S>) -> Guard<'a, S> {
        let mut writes = Vec::new();
        while !state.is_placing
            && state.ending.is_none()
            && let Some(piece) = state.queue.pop()
        {
            if piece.is_err() {
                // Before the lock is released, or later jobs would take their turns.
                self.stop(&mut state, piece.map(drop));
                break;
            }
            state.is_placing = true;
            drop(state);
            let placed =
                piece.and_then(|piece| one_at_a_time(|| self.stages.place(piece, &mut writes)));
            state = lock(&self.state);
            state.is_placing = false;
            state.writes.extend(writes.drain(..));
            if !matches!(placed, Ok(ControlFlow::Continue(()))) {
                self.stop(&mut state, placed.map(drop));
            }
        }
        state
    }

    fn write<'a>(&'a self, state: Guard<'a, S>, write: S::DeferredWrite) -> Guard<'a, S> {
        drop(state);
        let done = self.stages.write(write);
        let mut state = lock(&self.state);
        if done.is_err() {
            self.stop(&mut state, done);
        }
        state
    }

    fn has_stopped(&self, state: &mut State<S>) -> bool {
        if let (None, Err(cancelled)) = (&state.ending, self.halt.check()) {
            self.stop(state, Err(cancelled.into()));
        }
        state.ending.is_some()
    }

    fn stop(&self, state: &mut State<S>, ending: Result<(), S::Error>) {
        if !matches!(state.ending, Some(Err(_))) {
            state.ending = Some(ending);
        }
        self.halt.cancel();
        state.queue.wake_all();
    }

    /// Sleeps until this thread is woken, or a little less.
    fn wait<'a>(&'a self, state: Guard<'a, S>) -> Guard<'a, S> {
        drop(state);
        self.threads.while_waiting(thread::park);
        lock(&self.state)
    }
}

/// Gives all serial work one name in a profile, by which `scripts/whole-runs.py` finds its share.
#[inline(never)]
fn one_at_a_time<T>(step: impl FnOnce() -> T) -> T {
    // Or the call would become a jump, and leave no frame.
    std::hint::black_box(step())
}

/// A job's link to the scheduler.
pub(crate) struct JobHandle<'a, 'scope, S: Stages> {
    pool: &'scope OrderedPool<'scope, S>,
    scope: Scope<'a, 'scope>,
    ticket: Ticket,
}

impl<S: Stages> JobHandle<'_, '_, S> {
    /// Hands on the job's last piece, which is placed once the job has ended.
    pub fn leave(&self, piece: S::Piece) {
        lock(&self.pool.state).queue.push(self.ticket, piece);
    }

    /// Hands on a piece of output, and pauses while too many are waiting.
    pub fn emit(&self, piece: S::Piece) -> Result<(), Cancelled> {
        let Self { pool, scope, ticket } = *self;
        let mut state = lock(&pool.state);
        state.queue.push(ticket, piece);
        state = pool.place_pieces(state);
        // This job may go on for long, so the writes cannot wait for its end.
        while state.writes.len() > state.expected {
            let has_help = pool.ask_for_thread(state, scope);
            state = lock(&pool.state);
            if !has_help && let Some(write) = state.writes.pop_front() {
                state = pool.write(state, write);
            }
        }
        while !pool.has_stopped(&mut state) {
            if state.queue.waiting_pieces(ticket) <= PIECES_PER_JOB {
                return Ok(());
            }
            state.queue.wake_on_change(ticket);
            state = pool.wait(state);
        }
        Err(Cancelled)
    }

    /// Runs `step` once every earlier job has taken as many turns, or has ended.
    pub fn in_turn(&self, step: &mut dyn FnMut()) -> Result<(), Cancelled> {
        let Self { pool, ticket, .. } = *self;
        let mut state = lock(&pool.state);
        loop {
            match state.queue.next_turn(ticket) {
                _ if pool.has_stopped(&mut state) => return Err(Cancelled),
                Turn::Never => return Err(Cancelled),
                Turn::Later => state.queue.wake_on_change(ticket),
                Turn::Now => break,
            }
            state = pool.wait(state);
        }
        drop(state);
        one_at_a_time(step);
        lock(&pool.state).queue.end_turn(ticket);
        Ok(())
    }
}
