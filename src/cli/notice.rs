//! One message for any number of bad records.

use std::fmt::Display;

/// The first of several records that deserve a word on standard error, and how many there are.
#[derive(Default)]
pub(super) struct Notice {
    first: String,
    count: u64,
}

impl Notice {
    pub fn note(&mut self, message: impl Display) {
        if self.count == 0 {
            self.first = message.to_string();
        }
        self.count += 1;
    }

    /// Adds what was noted further on in the input.
    pub fn extend(&mut self, later: Self) {
        if self.count == 0 {
            self.first = later.first;
        }
        self.count += later.count;
    }

    /// The message, if anything was noted. `kind` says what the records are.
    pub fn message(&self, kind: &str) -> Option<String> {
        Some(match self.count.checked_sub(1)? {
            0 => self.first.clone(),
            others => format!("{} (and {others} more {kind})", self.first),
        })
    }
}
