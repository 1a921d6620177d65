//! Stopping work from outside.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// A flag that stops long work. Its clones are the same flag, so any thread can set it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    parent: Option<Cancel>,
}

/// The error of work that was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run was cancelled")]
#[non_exhaustive]
pub struct Cancelled;

impl Cancel {
    /// A flag that has not been set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag, for good.
    pub fn cancel(&self) {
        self.0.is_set.store(true, Relaxed);
    }

    /// For long work to call now and then.
    ///
    /// # Errors
    ///
    /// Once the flag has been set.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.is_set.load(Relaxed) {
            return Err(Cancelled);
        }
        self.0.parent.as_ref().map_or(Ok(()), Self::check)
    }

    /// A flag that is set with this one, but can also be set alone.
    #[cfg(feature = "io")]
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Flag { is_set: AtomicBool::new(false), parent: Some(self.clone()) }))
    }
}

/// What long work calls every few milliseconds, to ask whether it may go on. It is a
/// [`Cancel::check`], often with a report of progress.
pub(crate) type Poll<'a> = &'a dyn Fn() -> Result<(), Cancelled>;

/// Runs work that nothing can stop.
#[inline]
pub(crate) fn to_the_end<T>(work: impl FnOnce(Poll<'_>) -> Result<T, Cancelled>) -> T {
    work(&|| Ok(())).expect("only the poll can cancel")
}
