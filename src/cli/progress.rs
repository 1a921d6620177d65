//! A progress bar for long runs on a terminal.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::options::Common;

/// A shorter run never shows the bar.
const DELAY: Duration = Duration::from_millis(500);

pub(super) struct Progress {
    started: Instant,
    is_wanted: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(options: &Common) -> Self {
        // Results that scroll past are progress enough, and would tear the bar.
        let shows_results =
            !options.quiet && options.output.is_none() && io::stdout().is_terminal();
        let is_wanted = io::stderr().is_terminal() && !shows_results;
        Self { started: Instant::now(), is_wanted, bar: None }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Starts on work of this length, in any unit, or of unknown length.
    pub fn restart(&mut self, length: Option<u64>) {
        self.clear();
        if self.is_wanted {
            let (bar, delay) = (hidden_bar(length), DELAY.saturating_sub(self.elapsed()));
            self.bar = Some(bar.clone());
            // On a timer, since one puzzle can take all the time. Without a thread, there is no bar.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(delay);
                if !bar.is_finished() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(200));
                }
            });
        }
    }

    pub fn advance(&self, step: u64, puzzles: u64) {
        if let Some(bar) = &self.bar {
            bar.set_message(format!("{puzzles} puzzles"));
            bar.inc(step);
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

fn hidden_bar(length: Option<u64>) -> ProgressBar {
    let template = match length {
        Some(_) => "{wide_bar} {percent:>3}%  {msg}  {elapsed}, {eta} left",
        None => "{spinner} {msg}  {elapsed}",
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style)
}
