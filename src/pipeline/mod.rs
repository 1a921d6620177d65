//! Sources, the ordered parallel run, and sinks. Knows no Sudoku.

mod decode;
mod memory;
mod ordered;
mod pace;
mod relay;
mod signals;
mod sink;
mod source;

pub(crate) use memory::reuse_freed_memory;
pub(crate) use ordered::{Emit, Job, Workers};
pub(crate) use pace::Pace;
pub(crate) use relay::{Leg, Relay};
pub(crate) use signals::install_signal_handlers;
pub(crate) use sink::Sink;
pub(crate) use source::{SharedBytes, Source, Watch};
