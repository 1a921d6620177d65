//! The plainest stages: jobs from an iterator, and one result for each.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::crew::{Shift, Stages};
use super::queue::lock;
use crate::cancel::Cancelled;

pub(super) struct Mapping<I, W, C> {
    jobs: Mutex<I>,
    work: W,
    consume: Mutex<C>,
}

impl<I, W, C> Mapping<I, W, C> {
    pub fn new(jobs: I, work: W, consume: C) -> Self {
        Self { jobs: Mutex::new(jobs), work, consume: Mutex::new(consume) }
    }
}

impl<I, W, C, T, E> Stages for Mapping<I, W, C>
where
    I: Iterator + Send,
    W: Fn(I::Item) -> T + Sync,
    C: FnMut(T) -> Result<ControlFlow<()>, E> + Send,
    T: Send,
    E: From<Cancelled> + Send,
{
    type Desk = ();
    type Job = I::Item;
    type Piece = T;
    type Chore = Infallible;
    type Error = E;

    fn next_job(&self, (): &mut ()) -> Result<Option<I::Item>, E> {
        Ok(lock(&self.jobs).next())
    }

    fn is_tiny(&self, _: &I::Item) -> bool {
        lock(&self.jobs).size_hint().1 == Some(0)
    }

    fn work(&self, job: I::Item, (): &mut (), shift: &Shift<'_, Self>) -> Result<(), E> {
        shift.leave((self.work)(job));
        Ok(())
    }

    fn place(&self, result: T, _: &mut Vec<Infallible>) -> Result<ControlFlow<()>, E> {
        lock(&self.consume)(result)
    }

    fn do_chore(&self, chore: Infallible) -> Result<(), E> {
        match chore {}
    }
}
