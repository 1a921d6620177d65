//! Passing a value from each job to the next, while they otherwise run side by side.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use anyhow::{Context, Result};

/// Hands out one [`Leg`] per job, in order.
pub(crate) struct Relay<T>(Receiver<T>);

pub(crate) struct Leg<T> {
    from_previous: Receiver<T>,
    to_next: SyncSender<T>,
}

impl<T> Relay<T> {
    pub fn new(first: T) -> Self {
        let (sender, receiver) = sync_channel(1);
        // The channel has room, and its receiver is alive.
        let _ = sender.send(first);
        Self(receiver)
    }

    pub fn next_leg(&mut self) -> Leg<T> {
        let (to_next, receiver) = sync_channel(1);
        Leg { from_previous: std::mem::replace(&mut self.0, receiver), to_next }
    }
}

impl<T> Leg<T> {
    /// Waits for the previous job's value, lets `step` update it, and passes it on.
    pub fn run<R>(&self, step: impl FnOnce(&mut T) -> R) -> Result<R> {
        let mut value = self.from_previous.recv().context("an earlier part of the run failed")?;
        let result = step(&mut value);
        // There may be no next job.
        let _ = self.to_next.send(value);
        Ok(result)
    }
}
