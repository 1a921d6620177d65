//! Putting parts that many threads have packed back in their order.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::run::lock;

/// The parts that may wait for an earlier one, before their threads must wait too.
const MOST_WAITING: usize = 16;

pub(super) struct Sequence<P> {
    /// The number of the part that is placed next, and later ones.
    parts: Mutex<(u64, BTreeMap<u64, P>)>,
    placed: Condvar,
}

impl<P> Sequence<P> {
    pub fn new() -> Self {
        Self { parts: Mutex::default(), placed: Condvar::new() }
    }

    /// Adds a part, numbered from 0, and calls `place` with each that is then next in order.
    pub fn put<T>(
        &self,
        number: u64,
        part: P,
        mut place: impl FnMut(P) -> io::Result<T>,
    ) -> io::Result<Vec<T>> {
        let parts = self.placed.wait_while(lock(&self.parts), |(next, waiting)| {
            waiting.len() >= MOST_WAITING && *next != number
        });
        let (next, waiting) = &mut *parts.unwrap_or_else(PoisonError::into_inner);
        waiting.insert(number, part);
        let mut placed = Vec::new();
        while let Some(part) = waiting.remove(next) {
            *next += 1;
            placed.push(place(part));
        }
        self.placed.notify_all();
        placed.into_iter().collect()
    }
}
