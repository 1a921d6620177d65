//! What the package offers. A function's comment is its docstring.

// Keyword arguments are parameters, and there are as many as the command has options.
#![allow(clippy::too_many_arguments)]

pub mod audit;
pub mod classes;
pub mod draw;
pub mod explain;
pub mod files;
pub mod generate;
pub mod rate;
pub mod searches;
pub mod solve;
pub mod transform;
pub mod verify;
pub mod write;
