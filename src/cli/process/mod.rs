//! What only the owner of a process may do: handle its signals, start others, and tune its allocator.

mod memory;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod signals;

pub(super) use signals::{Family, MOST_OUTPUTS, MappedFile, Removal, uninterrupted};

/// To be called before any other thread starts.
pub(super) fn prepare() {
    signals::install_handlers();
    memory::reuse_freed_memory();
}
