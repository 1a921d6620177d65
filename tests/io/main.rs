//! The reader, the writer and the run, as a Rust program uses them.

mod archives;
mod reading;
mod replies;
mod running;
mod support;
mod writing;
