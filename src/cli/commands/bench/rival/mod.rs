//! `bench --rival`: testing and timing other solvers beside ninefold.

mod contestant;
mod exam;
mod results;

pub(super) use exam::Exam;
