//! The library, through its public API alone.

mod backends;
mod grid;
mod known_values;
mod reference;
mod samples;
