//! A progress bar for long runs on a terminal.

use std::fmt;
use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::Run;

/// A shorter run never shows the bar.
const DELAY: Duration = Duration::from_millis(500);

pub(in crate::cli) struct Progress {
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        let bar = io::stderr().is_terminal().then(ProgressBar::hidden);
        if let Some(bar) = bar.clone() {
            // On a timer, since one puzzle can take all the time. Without a thread, there is no bar.
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(DELAY);
                if !bar.is_finished() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(200));
                }
            });
        }
        let progress = Self { started: Instant::now(), bar };
        progress.restart(None);
        progress
    }

    /// For a terminal that someone is typing at.
    pub fn hidden() -> Self {
        Self { started: Instant::now(), bar: None }
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Starts on work of this length, in any unit, or of unknown length.
    pub fn restart(&self, length: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = match length {
            Some(_) => "{wide_bar} {percent:>3}%  {msg}  {elapsed}{left}",
            None => "{spinner} {msg}  {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("both templates are sound");
        bar.set_style(style.with_key("left", time_left));
        bar.set_length(length.unwrap_or(0));
        bar.reset();
    }

    /// Adds `step` to the work that is done, and says what that has come to.
    pub fn advance(&self, step: u64, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.bar {
            bar.set_message(message());
            bar.inc(step);
        }
    }

    /// A run whose reports of slow work are shown here.
    pub fn follow(&self, run: &Run) -> Run {
        let Some(bar) = self.bar.clone() else { return run.clone() };
        run.clone().with_progress(move |report| bar.set_message(report.to_string()))
    }

    /// Takes the bar off the terminal while `write` uses that.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn end(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// Nothing is known of it until some of the work is done.
fn time_left(state: &ProgressState, out: &mut dyn fmt::Write) {
    if state.pos() > 0 {
        _ = write!(out, ", {:#} left", HumanDuration(state.eta()));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.end();
    }
}
