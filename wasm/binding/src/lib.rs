//! The npm package's two modules. They convert values and call the library, and decide nothing.
//!
//! `wasm/src/index.ts` describes each function.

#![cfg(target_family = "wasm")]

#[cfg(feature = "whole")]
mod explain;
mod generate;
mod options;
mod puzzles;
mod solve;
#[cfg(feature = "whole")]
mod text;
mod values;
