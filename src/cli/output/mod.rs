//! Where results, messages and progress go.

mod destination;
mod message;
mod progress;

pub(super) use destination::{Destination, write_text};
pub(super) use message::{complain, complain_of, is_closed_pipe, is_write_error, say};
pub(super) use progress::Progress;
