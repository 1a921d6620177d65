//! A progress bar for long runs on a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::options::Common;

/// A shorter run never shows the bar.
const DELAY: Duration = Duration::from_millis(500);

pub(super) struct Progress {
    started: Instant,
    is_wanted: bool,
    bar: Option<ProgressBar>,
    length: Option<u64>,
    position: u64,
}

impl Progress {
    pub fn new(options: &Common) -> Self {
        // Results that scroll past are progress enough, and would tear the bar.
        let shows_results =
            !options.quiet && options.output.is_none() && io::stdout().is_terminal();
        let is_wanted = io::stderr().is_terminal() && !shows_results;
        Self { started: Instant::now(), is_wanted, bar: None, length: None, position: 0 }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Starts on work of this length, in any unit, or of unknown length.
    pub fn restart(&mut self, length: Option<u64>) {
        self.clear();
        (self.length, self.position) = (length, 0);
    }

    pub fn advance(&mut self, step: u64, puzzles: u64) {
        self.position += step;
        if self.is_wanted && self.elapsed() > DELAY {
            let bar = self.bar.get_or_insert_with(|| new_bar(self.length, self.position));
            bar.set_message(format!("{puzzles} puzzles"));
            bar.set_position(self.position);
        }
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn new_bar(length: Option<u64>, position: u64) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {percent:>3}%  {msg}  {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg}"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style).with_position(position);
    bar.reset_eta();
    bar
}
