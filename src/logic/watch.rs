//! Following a long rating from outside, and stopping it.

use std::ops::ControlFlow;

/// The error of a rating that [its watcher](crate::Rater::with_watcher) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rating was stopped")]
#[non_exhaustive]
pub struct Stopped;

pub(super) type Watcher<'a> = &'a (dyn Fn(usize) -> ControlFlow<()> + Sync);

/// A watcher, and what it is told.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub watcher: Option<Watcher<'a>>,
    pub candidates_left: usize,
}

impl Watch<'_> {
    pub fn check(self) -> Result<(), Stopped> {
        match self.watcher.map(|watcher| watcher(self.candidates_left)) {
            Some(ControlFlow::Break(())) => Err(Stopped),
            _ => Ok(()),
        }
    }
}
