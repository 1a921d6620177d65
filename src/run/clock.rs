//! Timing work, to size its parts and to know when to report on it.

use std::time::{Duration, Instant};

/// WebAssembly has no clock, so there no time passes.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(cfg!(not(target_family = "wasm")).then(Instant::now))
    }

    pub fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
