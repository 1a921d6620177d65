//! What can be wrong with a record.

use serde::{Serialize, Serializer};

use super::source::{Location, Part, Place, Source};
use crate::choice::{Choice, choice};
use crate::sized::SizedGrid;

choice! {
    /// A kind of finding. Its comment is its name in reports.
    pub enum Fault {
        /// Malformed
        Malformed = "malformed",
        /// No solution
        Invalid = "invalid",
        /// Several solutions
        Ambiguous = "multiple-solutions",
        /// Wrong answer
        WrongAnswer = "wrong-answer",
        /// Exact duplicate
        Duplicate = "exact-duplicate",
        /// Isomorphic duplicate
        Isomorph = "isomorph",
        /// Same solution
        SameSolution = "same-solution",
        /// Leak
        Leak = "leak",
    }
}

impl Fault {
    pub(super) fn title(self) -> &'static str {
        Self::ALL[self as usize].2.trim()
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Malformed => "The record cannot be read as a grid.",
            Self::Invalid => "The puzzle repeats a digit, or cannot be finished.",
            Self::Ambiguous => {
                "The puzzle has more than one solution. Where one is filled in, a second differs from it in the framed cells."
            }
            Self::WrongAnswer => "The answer that is stored with the puzzle does not solve it.",
            Self::Duplicate => "An earlier record has the same cells.",
            Self::Isomorph => {
                "An earlier record is the same puzzle with its digits renamed, or its rows and columns moved."
            }
            Self::SameSolution => {
                "An earlier record has other clues, but the same solution or an isomorph of it."
            }
            Self::Leak => {
                "The puzzle, or an isomorph of it, is in the collection that this one was set against."
            }
        }
    }
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.word().serialize(serializer)
    }
}

/// A finding before it is put into words.
pub(super) struct Charge {
    /// The position of its record in the part.
    pub nth: usize,
    pub fault: Fault,
    pub cause: Cause,
}

pub(super) enum Cause {
    Own(String),
    Repeats(Place),
}

impl Charge {
    pub fn describe(&self, part: &Part<'_>, sources: &[Source], place: Place) -> Finding {
        let (&Self { nth, fault, .. }, entry) = (self, &part.entries[self.nth]);
        let (reason, other) = match &self.cause {
            Cause::Own(words) => (words.clone(), None),
            Cause::Repeats(other) => {
                let other = other.named(sources, None);
                let relation = match fault {
                    Fault::Duplicate => "the same as",
                    Fault::Isomorph => "an isomorph of",
                    Fault::SameSolution if entry.puzzle.as_ref().is_ok_and(SizedGrid::is_full) => {
                        "a full grid that shares its solution with"
                    }
                    Fault::SameSolution => "shares its solution with",
                    _ => "matches",
                };
                (format!("{relation} {other}"), Some(other))
            }
        };
        let (grid, answer) = (entry.puzzle.clone().ok(), entry.answer.clone().and_then(Result::ok));
        let location = place.named(sources, (part.id)(nth));
        Finding { nth, kind: fault, location, reason, other, grid, answer }
    }
}

/// One thing that is wrong with one record.
#[derive(Clone, Serialize)]
pub struct Finding {
    /// The position of its record in the part that was added.
    #[serde(skip)]
    pub nth: usize,
    pub(super) kind: Fault,
    #[serde(flatten)]
    pub(super) location: Location,
    pub(super) reason: String,
    /// The record that it repeats or leaks from.
    pub(super) other: Option<Location>,
    #[serde(serialize_with = "as_text")]
    pub(super) grid: Option<SizedGrid>,
    #[serde(skip)]
    pub(super) answer: Option<SizedGrid>,
}

fn as_text<S: Serializer>(grid: &Option<SizedGrid>, serializer: S) -> Result<S::Ok, S::Error> {
    grid.map(|grid| grid.to_string()).serialize(serializer)
}

impl Finding {
    /// As one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}
