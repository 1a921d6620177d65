//! What the package offers. A function's comment is its docstring.

// Keyword arguments are parameters, and there are as many as the command has options.
#![allow(clippy::too_many_arguments)]

pub mod classes;
pub mod files;
pub mod solve;
pub mod transform;
pub mod verify;
