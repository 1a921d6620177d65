//! The plainest stages: jobs from an iterator, and one result for each.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::ordered::{JobHandle, Stages};
use super::queue::lock;
use crate::cancel::Cancelled;

/// A job and its result are closures, so that the scheduler is compiled once for all their types.
pub(super) type Job<'a> = Box<dyn FnOnce() -> Consume<'a> + 'a>;
pub(super) type Consume<'a> = Box<dyn FnOnce() -> ControlFlow<()> + Send + 'a>;

pub(super) struct Mapping<'i, 'a>(pub Mutex<&'i mut (dyn Iterator<Item = Job<'a>> + Send)>);

impl<'a> Stages for Mapping<'_, 'a> {
    type Scratch = ();
    type Job = Job<'a>;
    type Piece = Consume<'a>;
    type DeferredWrite = Infallible;
    type Error = Cancelled;

    fn next_job(&self, (): &mut ()) -> Result<Option<Job<'a>>, Cancelled> {
        Ok(lock(&self.0).next())
    }

    fn is_tiny(&self, _: &Job<'a>) -> bool {
        lock(&self.0).size_hint().1 == Some(0)
    }

    fn work(
        &self,
        job: Job<'a>,
        (): &mut (),
        handle: &JobHandle<'_, '_, Self>,
    ) -> Result<(), Cancelled> {
        handle.leave(job());
        Ok(())
    }

    fn place(
        &self,
        consume: Consume<'a>,
        _: &mut Vec<Infallible>,
    ) -> Result<ControlFlow<()>, Cancelled> {
        Ok(consume())
    }

    fn write(&self, write: Infallible) -> Result<(), Cancelled> {
        match write {}
    }
}
