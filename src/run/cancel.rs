//! Stopping work from outside.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// A flag that stops a [`Run`](crate::Run). Its clones are the same flag, so any thread can pull it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_pulled: AtomicBool,
    parent: Option<Cancel>,
}

/// The error of work that was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run was cancelled")]
#[non_exhaustive]
pub struct Cancelled;

impl Cancel {
    /// A flag that has not been pulled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Pulls the flag, for good.
    pub fn cancel(&self) {
        self.0.is_pulled.store(true, Relaxed);
    }

    /// For long work to call now and then.
    ///
    /// # Errors
    ///
    /// Once the flag has been pulled.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.is_pulled.load(Relaxed) {
            return Err(Cancelled);
        }
        self.0.parent.as_ref().map_or(Ok(()), Self::check)
    }

    /// A flag that is pulled with this one, but can also be pulled alone.
    pub(super) fn child(&self) -> Self {
        Self(Arc::new(Flag { is_pulled: AtomicBool::new(false), parent: Some(self.clone()) }))
    }
}
