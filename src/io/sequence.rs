//! Putting parts that many threads have packed back in their order.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;
use std::thread::{self, Thread};

use crate::run::lock;

/// The parts that may wait for an earlier one, before their threads must wait too.
const MOST_WAITING: usize = 16;

pub(super) struct Sequence<P>(Mutex<Parts<P>>);

struct Parts<P> {
    /// The number of the part that is placed next.
    next: u64,
    /// Later ones, each with its thread if that waits too.
    waiting: BTreeMap<u64, (P, Option<Thread>)>,
}

impl<P> Sequence<P> {
    pub fn new() -> Self {
        Self(Mutex::new(Parts { next: 0, waiting: BTreeMap::new() }))
    }

    /// Adds a part, numbered from 0, and calls `place` with each that is then next in order.
    pub fn put<T>(
        &self,
        number: u64,
        part: P,
        mut place: impl FnMut(P) -> io::Result<T>,
    ) -> io::Result<Vec<T>> {
        let (mut parts, mut placed) = (lock(&self.0), Vec::new());
        let Parts { next, waiting } = &mut *parts;
        let must_wait = waiting.len() >= MOST_WAITING && *next != number;
        waiting.insert(number, (part, must_wait.then(thread::current)));
        while let Some((part, sleeper)) = waiting.remove(next) {
            *next += 1;
            placed.push(place(part));
            sleeper.iter().for_each(Thread::unpark);
        }
        drop(parts);
        while must_wait && lock(&self.0).next <= number {
            thread::park();
        }
        placed.into_iter().collect()
    }
}
