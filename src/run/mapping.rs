//! The plainest stages: jobs from an iterator, and one result for each.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::ordered::{JobHandle, Stages};
use super::queue::lock;
use crate::cancel::Cancelled;

type Jobs<'a, J> = &'a mut (dyn Iterator<Item = J> + Send);
type Work<'a, J, T> = &'a (dyn Fn(J) -> T + Sync);
type Consume<'a, T, E> = &'a mut (dyn FnMut(T) -> Result<ControlFlow<()>, E> + Send);

pub(super) struct Mapping<'a, J, T, E> {
    jobs: Mutex<Jobs<'a, J>>,
    work: Work<'a, J, T>,
    consume: Mutex<Consume<'a, T, E>>,
}

impl<'a, J, T, E> Mapping<'a, J, T, E> {
    pub fn new(jobs: Jobs<'a, J>, work: Work<'a, J, T>, consume: Consume<'a, T, E>) -> Self {
        Self { jobs: Mutex::new(jobs), work, consume: Mutex::new(consume) }
    }
}

impl<J, T: Send, E: From<Cancelled> + Send> Stages for Mapping<'_, J, T, E> {
    type Scratch = ();
    type Job = J;
    type Piece = T;
    type DeferredWrite = Infallible;
    type Error = E;

    fn next_job(&self, (): &mut ()) -> Result<Option<J>, E> {
        Ok(lock(&self.jobs).next())
    }

    fn is_tiny(&self, _: &J) -> bool {
        lock(&self.jobs).size_hint().1 == Some(0)
    }

    fn work(&self, job: J, (): &mut (), handle: &JobHandle<'_, '_, Self>) -> Result<(), E> {
        handle.leave((self.work)(job));
        Ok(())
    }

    fn place(&self, result: T, _: &mut Vec<Infallible>) -> Result<ControlFlow<()>, E> {
        lock(&self.consume)(result)
    }

    fn write(&self, write: Infallible) -> Result<(), E> {
        match write {}
    }
}
