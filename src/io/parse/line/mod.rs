//! One puzzle a line.

mod alike;
mod members;
pub(super) mod parser;
pub(super) mod split;
mod spread;
