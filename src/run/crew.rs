//! The threads of one call. No thread feeds or writes for the others: each goes round this loop.
//!
//! ```text
//! take the next job ---> work on it ---> queue its pieces ---> place all that are ---> do chores
//! (one at a time)                                              next in order
//!                                                              (one at a time)
//! ```
//!
//! The two stages that go one at a time only deal out positions. What is slow, such as writing at
//! an offset or compressing, they leave as chores for any thread.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::queue::{Queue, Ticket, Turn, lock};
use crate::cancel::{Cancel, Cancelled};

/// Jobs that are under way or not yet placed, per thread. This is what bounds memory.
const JOBS_PER_THREAD: usize = 4;
/// The pieces that a job may have waiting before it must pause.
const PIECES_PER_JOB: usize = 2;

/// What a crew does.
pub(crate) trait Stages: Sync + Sized {
    /// What a thread keeps from job to job.
    type Desk: Default;
    type Job;
    /// A part of a job's output.
    type Piece: Send;
    type Chore: Send;
    type Error: From<Cancelled> + Send;

    /// Called by one thread at a time.
    fn next_job(&self, desk: &mut Self::Desk) -> Result<Option<Self::Job>, Self::Error>;

    /// Whether it is too little work to start a thread for the job after it.
    fn is_tiny(&self, job: &Self::Job) -> bool;

    fn work(
        &self,
        job: Self::Job,
        desk: &mut Self::Desk,
        shift: &Shift<'_, Self>,
    ) -> Result<(), Self::Error>;

    /// Called by one thread at a time, for each piece in order.
    fn place(
        &self,
        piece: Self::Piece,
        chores: &mut Vec<Self::Chore>,
    ) -> Result<ControlFlow<()>, Self::Error>;

    /// Chores start in order, and all are done even if the run stops. So one may wait for an
    /// earlier one.
    fn do_chore(&self, chore: Self::Chore) -> Result<(), Self::Error>;
}

struct Crew<'a, S: Stages> {
    stages: &'a S,
    halt: &'a Cancel,
    threads: usize,
    state: Mutex<State<S>>,
    changed: Condvar,
}

struct State<S: Stages> {
    queue: Queue<S::Piece, S::Error>,
    chores: VecDeque<S::Chore>,
    hired: usize,
    waiting: usize,
    /// Those of the waiting threads that would take a chore.
    idle: usize,
    is_taking_job: bool,
    is_out_of_jobs: bool,
    is_placing: bool,
    /// Set if the run stops early.
    ending: Option<Result<(), S::Error>>,
}

type Guard<'a, S> = MutexGuard<'a, State<S>>;

pub(super) fn work_through<S: Stages>(
    stages: &S,
    threads: usize,
    halt: &Cancel,
) -> Result<(), S::Error> {
    let state = Mutex::new(State {
        queue: Queue::new(),
        chores: VecDeque::new(),
        hired: 1,
        waiting: 0,
        idle: 0,
        is_taking_job: false,
        is_out_of_jobs: false,
        is_placing: false,
        ending: None,
    });
    let crew = Crew { stages, halt, threads, state, changed: Condvar::new() };
    thread::scope(|scope| crew.work(scope));
    lock(&crew.state).ending.take().unwrap_or(Ok(()))
}

impl<S: Stages> Crew<'_, S> {
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _alarm = StopOnPanic(self);
        let mut desk = S::Desk::default();
        let mut state = lock(&self.state);
        loop {
            let is_done = state.is_out_of_jobs && state.queue.len() == 0 && !state.is_placing;
            let has_room = state.queue.len() < JOBS_PER_THREAD * self.threads;
            state = if let Some(chore) = state.chores.pop_front() {
                self.do_chore(state, chore)
            } else if is_done || self.has_stopped(&mut state) {
                return;
            } else if has_room && !state.is_taking_job && !state.is_out_of_jobs {
                self.do_next_job(state, &mut desk, scope)
            } else {
                self.idle(state)
            };
        }
    }

    fn do_next_job<'scope>(
        &'scope self,
        mut state: Guard<'scope, S>,
        desk: &mut S::Desk,
        scope: &'scope Scope<'scope, '_>,
    ) -> Guard<'scope, S> {
        state.is_taking_job = true;
        drop(state);
        let job = one_at_a_time(|| self.stages.next_job(desk)).transpose();
        let mut state = lock(&self.state);
        (state.is_taking_job, state.is_out_of_jobs) = (false, !matches!(job, Some(Ok(_))));
        self.announce(&state);
        let Some(job) = job else { return state };
        let ticket = state.queue.enter();
        let is_large = job.as_ref().is_ok_and(|job| !self.stages.is_tiny(job));
        let wants_help = is_large && state.hired < self.threads;
        state.hired += usize::from(wants_help);
        drop(state);

        if wants_help {
            // If the system will start no more threads, those that run do all the work.
            let _ = thread::Builder::new().spawn_scoped(scope, || self.work(scope));
        }
        let ending = job.and_then(|job| self.stages.work(job, desk, &Shift { crew: self, ticket }));
        let mut state = lock(&self.state);
        state.queue.end(ticket, ending);
        self.place_pieces(state)
    }

    /// Places the pieces that are next in order, unless another thread is already at it.
    fn place_pieces<'a>(&'a self, mut state: Guard<'a, S>) -> Guard<'a, S> {
        let mut chores = Vec::new();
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
                piece.and_then(|piece| one_at_a_time(|| self.stages.place(piece, &mut chores)));
            state = lock(&self.state);
            state.is_placing = false;
            state.chores.extend(chores.drain(..));
            if !matches!(placed, Ok(ControlFlow::Continue(()))) {
                self.stop(&mut state, placed.map(drop));
            }
            self.announce(&state);
        }
        self.announce(&state);
        state
    }

    fn do_chore<'a>(&'a self, state: Guard<'a, S>, chore: S::Chore) -> Guard<'a, S> {
        drop(state);
        let done = self.stages.do_chore(chore);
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
        self.announce(state);
    }

    fn announce(&self, state: &State<S>) {
        // Waking nobody would still cost a system call.
        if state.waiting > 0 {
            self.changed.notify_all();
        }
    }

    fn wait<'a>(&self, mut state: Guard<'a, S>) -> Guard<'a, S> {
        state.waiting += 1;
        state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        state.waiting -= 1;
        state
    }

    fn idle<'a>(&self, mut state: Guard<'a, S>) -> Guard<'a, S> {
        state.idle += 1;
        state = self.wait(state);
        state.idle -= 1;
        state
    }
}

/// Gives all serial work one name in a profile, by which `scripts/whole-runs.py` finds its share.
#[inline(never)]
fn one_at_a_time<T>(step: impl FnOnce() -> T) -> T {
    // Or the call would become a jump, and leave no frame.
    std::hint::black_box(step())
}

/// Lets the other threads end, so that the scope can pass a panic on.
struct StopOnPanic<'a, 'b, S: Stages>(&'a Crew<'b, S>);

impl<S: Stages> Drop for StopOnPanic<'_, '_, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop(&mut lock(&self.0.state), Err(Cancelled.into()));
        }
    }
}

/// A job's link to its crew.
pub(crate) struct Shift<'a, S: Stages> {
    crew: &'a Crew<'a, S>,
    ticket: Ticket,
}

impl<S: Stages> Shift<'_, S> {
    /// Hands on the job's last piece, which is placed once the job has ended.
    pub fn leave(&self, piece: S::Piece) {
        lock(&self.crew.state).queue.push(self.ticket, piece);
    }

    /// Hands on a piece of output, and pauses while too many are waiting.
    pub fn emit(&self, piece: S::Piece) -> Result<(), Cancelled> {
        let crew = self.crew;
        let mut state = lock(&crew.state);
        state.queue.push(self.ticket, piece);
        state = crew.place_pieces(state);
        loop {
            let must_pause = state.queue.waiting_pieces(self.ticket) > PIECES_PER_JOB;
            let should_help = must_pause || state.chores.len() > state.idle;
            state = if crew.has_stopped(&mut state) {
                return Err(Cancelled);
            } else if should_help && let Some(chore) = state.chores.pop_front() {
                crew.do_chore(state, chore)
            } else if must_pause {
                crew.idle(state)
            } else {
                return Ok(());
            };
        }
    }

    /// Runs `step` once every earlier job has taken as many turns, or has ended.
    pub fn in_turn(&self, step: &mut dyn FnMut()) -> Result<(), Cancelled> {
        let crew = self.crew;
        let mut state = lock(&crew.state);
        loop {
            match state.queue.next_turn(self.ticket) {
                _ if crew.has_stopped(&mut state) => return Err(Cancelled),
                Turn::Never => return Err(Cancelled),
                Turn::Later => state = crew.wait(state),
                Turn::Now => break,
            }
        }
        drop(state);
        one_at_a_time(step);
        let mut state = lock(&crew.state);
        state.queue.end_turn(self.ticket);
        crew.announce(&state);
        Ok(())
    }
}
