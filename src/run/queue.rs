//! The jobs that are under way, oldest first: what each has made, and how far it has come.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

/// Locks even after another thread's panic, which ends the run and is passed on to its caller.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A job's place in the order of all jobs.
#[derive(Clone, Copy)]
pub(super) struct Ticket(u64);

struct Slot<P, E> {
    pieces: VecDeque<P>,
    turns_taken: u32,
    ending: Option<Result<(), E>>,
    /// The job's thread, if it is waiting for its turn or for its pieces to be placed.
    sleeper: Option<Thread>,
}

impl<P, E> Slot<P, E> {
    fn wake(&mut self) {
        self.sleeper.take().iter().for_each(Thread::unpark);
    }
}

/// Whether a job may take its next turn.
#[derive(PartialEq, Eq)]
pub(super) enum Turn {
    Now,
    Later,
    /// An earlier job failed before it took that turn.
    Never,
}

pub(super) struct Queue<P, E> {
    slots: VecDeque<Slot<P, E>>,
    /// The jobs that have left the queue.
    retired: u64,
}

impl<P, E> Queue<P, E> {
    pub fn new() -> Self {
        Self { slots: VecDeque::new(), retired: 0 }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn enter(&mut self) -> Ticket {
        self.slots.push_back(Slot {
            pieces: VecDeque::new(),
            turns_taken: 0,
            ending: None,
            sleeper: None,
        });
        Ticket(self.retired + self.slots.len() as u64 - 1)
    }

    /// A job stays in the queue at least until it has ended.
    fn index(&self, job: Ticket) -> usize {
        (job.0 - self.retired) as usize
    }

    fn slot(&mut self, job: Ticket) -> &mut Slot<P, E> {
        let index = self.index(job);
        &mut self.slots[index]
    }

    pub fn push(&mut self, job: Ticket, piece: P) {
        self.slot(job).pieces.push_back(piece);
    }

    pub fn waiting_pieces(&mut self, job: Ticket) -> usize {
        self.slot(job).pieces.len()
    }

    pub fn end(&mut self, job: Ticket, ending: Result<(), E>) {
        self.slot(job).ending = Some(ending);
        self.wake_next(job);
    }

    /// The next piece in order, or the error that comes after a job's last. `None` if it is not
    /// made yet.
    pub fn pop(&mut self) -> Option<Result<P, E>> {
        loop {
            let oldest = self.slots.front_mut()?;
            if let Some(piece) = oldest.pieces.pop_front() {
                oldest.wake();
                return Some(Ok(piece));
            }
            let ending = oldest.ending.take()?;
            self.slots.pop_front();
            self.retired += 1;
            if let Err(error) = ending {
                return Some(Err(error));
            }
        }
    }

    /// A job's nth turn comes when every earlier job has had its nth, or has ended without one.
    pub fn next_turn(&self, job: Ticket) -> Turn {
        let own = self.index(job);
        for earlier in self.slots.range(..own).rev() {
            match earlier.ending {
                // It waited for those before it.
                _ if earlier.turns_taken > self.slots[own].turns_taken => break,
                None => return Turn::Later,
                Some(Err(_)) => return Turn::Never,
                Some(Ok(())) => {}
            }
        }
        Turn::Now
    }

    pub fn end_turn(&mut self, job: Ticket) {
        self.slot(job).turns_taken += 1;
        self.wake_next(job);
    }

    /// Has the calling thread unparked once the job's turn may have come, or a piece of it has gone.
    pub fn wake_on_change(&mut self, job: Ticket) {
        self.slot(job).sleeper = Some(thread::current());
    }

    /// Only the next job that is still under way can be waiting for this one.
    fn wake_next(&mut self, job: Ticket) {
        let mut later = self.slots.range_mut(self.index(job) + 1..);
        later.find(|slot| slot.ending.is_none()).into_iter().for_each(Slot::wake);
    }

    pub fn wake_all(&mut self) {
        self.slots.iter_mut().for_each(Slot::wake);
    }
}
