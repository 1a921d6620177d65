//! The program, run as a user runs it.

mod bench;
mod corpus;
mod docs;
#[cfg(unix)]
mod faults;
mod files;
mod harness;
mod main_job;
mod sameness;
