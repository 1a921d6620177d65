//! The program, run as a user runs it.

mod bench;
mod cases;
mod columns;
mod corpus;
mod docs;
#[cfg(unix)]
mod faults;
mod files;
mod grading;
mod harness;
mod hints;
mod main_job;
#[cfg(unix)]
mod outputs;
mod sameness;
mod scale;
mod searches;
