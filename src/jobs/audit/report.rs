//! The result of an audit, in words and as JSON.

use std::fmt;

use serde_json::{Map, Value, json};

use super::finding::Fault;
use super::grades::Grades;
use super::labels::{Labels, Mismatch, Scored};
use super::source::{Source, Stored};
use super::tally::Tally;
use crate::choice::Choice;
use crate::picture::{counted, excerpt, grouped};
use crate::{Solver, Symmetry};

/// What an audit found. Prints as a short summary.
pub struct AuditReport {
    pub(super) solver: Solver,
    pub(super) ignored: Vec<Fault>,
    pub(super) sources: Vec<Source>,
    pub(super) tally: Tally,
    pub(super) grades: Grades,
}

impl AuditReport {
    /// What the JSON has before its findings, which are separated by commas. They come first, so that
    /// they can be written as they are found.
    pub const JSON_START: &str = r#"{"format_version":1,"findings":["#;

    /// Whether nothing was found. Labels that do not fit are no findings.
    pub fn is_sound(&self) -> bool {
        self.tally.unsound == 0
    }

    /// What the JSON has after its findings.
    pub fn json_end(&self) -> String {
        fn object<K: ToString>(pairs: impl IntoIterator<Item = (K, u64)>) -> Map<String, Value> {
            pairs.into_iter().map(|(key, count)| (key.to_string(), count.into())).collect()
        }
        let Self { tally, grades, .. } = self;
        let rest = json!({
            "is_sound": self.is_sound(),
            "records": tally.records,
            "sound": tally.records - tally.unsound,
            "counts": object(Fault::values().map(|it| (it.word(), tally.faults[it as usize].0))),
            "answers_checked": tally.answers,
            "sizes": object(tally.shapes.clone()),
            "clues": object(tally.clues.clone()),
            "symmetries": object(self.symmetries()),
            "ratable": grades.ratable,
            "rated": grades.rated(),
            "grades": object(self.grade_counts()),
            "labels": grades.labels,
            "notes": self.notes(),
        });
        format!("],{}", &rest.to_string()[1..])
    }

    /// The whole of it, with `findings` as [`Finding::to_json`](super::Finding::to_json) gives them.
    pub fn to_json(&self, findings: &[String]) -> String {
        [Self::JSON_START, &findings.join(","), &self.json_end()].concat()
    }

    /// The name of the first source, and how many more there are.
    pub(super) fn subject(&self) -> String {
        let mut own = self.sources.iter().filter(|source| !source.is_reference);
        let first = own.next().map_or("nothing", |source| &source.name);
        match own.count() as u64 {
            0 => first.into(),
            more => format!("{first} and {}", counted(more, "more file")),
        }
    }

    pub(super) fn verdict(&self) -> String {
        let records = counted(self.tally.records, "record");
        match self.tally.unsound {
            0 if self.tally.records == 0 => "There are no records at all.".into(),
            0 => format!("Nothing is wrong in {records}."),
            1 => format!("1 of {records} is not sound."),
            unsound => format!("{} of {records} are not sound.", grouped(unsound)),
        }
    }

    /// The kinds that were looked for.
    pub(super) fn faults(&self) -> impl Iterator<Item = (Fault, u64)> {
        let is_sought = |fault: &Fault| match fault {
            Fault::WrongAnswer => self.tally.answers > 0,
            Fault::Leak => self.sources.iter().any(|source| source.is_reference),
            _ => true,
        };
        Fault::values()
            .filter(move |fault| is_sought(fault) && !self.ignored.contains(fault))
            .map(|fault| (fault, self.tally.faults[fault as usize].0))
    }

    pub(super) fn symmetries(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Symmetry::values().map(Choice::word).zip(self.tally.symmetries)
    }

    pub(super) fn grade_counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Scored::GRADES.into_iter().zip(self.grades.counts)
    }

    /// What was and was not looked at.
    pub(super) fn notes(&self) -> Vec<String> {
        let (rated, ratable) = (self.grades.rated(), self.grades.ratable);
        let own = self.sources.iter().filter(|it| !it.is_reference).map(|it| &it.answers);
        let checked = counted(self.tally.answers, "stored answer");
        let mut notes = vec![match (
            self.tally.answers,
            own.min_by_key(|it| matches!(it, Stored::Anywhere)),
        ) {
            (0, Some(Stored::Attempts(column))) => format!(
                "Checked no answers, since column {} seems to hold replies. Name the column of answers to check it.",
                excerpt(&column.to_string(), 60)
            ),
            (0, _) => "There were no stored answers to check.".into(),
            (_, Some(Stored::In(column))) => {
                format!("Checked {checked}, from column {}.", excerpt(&column.to_string(), 60))
            }
            _ => format!("Checked {checked}."),
        }];
        notes.extend(
            self.ignored
                .iter()
                .map(|fault| format!("Ignored every finding of the kind {}.", fault.word())),
        );
        notes.push(match rated {
            0 if ratable == 0 => {
                "Rated nothing, since that takes a 9x9 puzzle with blanks and one solution.".into()
            }
            _ if rated == ratable => "Rated every 9x9 puzzle that has one solution.".into(),
            _ => format!(
                "Rated a random sample of {} out of {}.",
                grouped(rated),
                counted(ratable, "puzzle")
            ),
        });
        let plain = self.tally.shapes.keys().filter(|shape| !shape.has_canonical_forms());
        notes.extend(plain.map(|shape| {
            format!("Grids of {shape} were compared as they stand, so isomorphs were not found.")
        }));
        notes
    }
}

impl Labels {
    pub(super) fn summary(&self) -> String {
        let mut text = match (&self.odd_label, self.agreement) {
            (Some(odd), _) => format!(
                "The labels are not all numbers, and {:?} is no known word for difficulty. So they are in the order of their mean ratings.",
                excerpt(odd, 40)
            ),
            (_, Some(share)) => format!(
                "Of two puzzles that differ in label and rating, the harder label has the higher rating {:.1}% of the time. Chance would give 50%.",
                100.0 * share
            ),
            _ => "No two rated puzzles differ in both label and rating.".into(),
        };
        if self.left_out > 0 {
            text += &format!(
                " The rarer labels of {} are left out.",
                counted(self.left_out as u64, "puzzle")
            );
        }
        text
    }
}

impl Mismatch {
    pub(super) fn text(&self) -> String {
        format!("labelled {}, but {}", excerpt(&self.label, 40), self.reason)
    }
}

fn listed<T: fmt::Display>(counts: impl Iterator<Item = (T, u64)>) -> String {
    let each =
        counts.filter(|it| it.1 > 0).map(|(name, count)| format!("{} {name}", grouped(count)));
    each.collect::<Vec<_>>().join(", ")
}

impl fmt::Display for AuditReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.subject(), self.verdict())?;
        for (fault, count) in self.faults().filter(|it| it.1 > 0) {
            let first = &self.tally.faults[fault as usize].1[0];
            let (title, count, reason) =
                (fault.title(), grouped(count), excerpt(&first.reason, 200));
            writeln!(f, "  {title:21}{count:>10}  first at {}: {reason}", first.location)?;
        }
        let clues = &self.tally.clues;
        let commonest = clues.iter().rev().max_by_key(|it| it.1).map(|it| it.0);
        if let (Some(fewest), Some(most), Some(commonest)) =
            (clues.keys().next(), clues.keys().last(), commonest)
        {
            writeln!(f, "Clues:     {fewest} to {most}, most often {commonest}")?;
            writeln!(f, "Symmetry:  {}", listed(self.symmetries()))?;
        }
        if self.grades.rated() > 0 {
            writeln!(f, "Grades:    {}", listed(self.grade_counts()))?;
        }
        if let Some(labels) = &self.grades.labels {
            writeln!(f, "Labels:    {}", labels.summary().replace(". ", ".\n           "))?;
            for group in &labels.groups {
                writeln!(
                    f,
                    "  {:21}{}",
                    excerpt(&group.label, 19),
                    listed(Scored::GRADES.into_iter().zip(group.grades))
                )?;
            }
            for mismatch in labels.mismatches.iter().take(3) {
                writeln!(f, "  {}: {}", mismatch.location, mismatch.text())?;
            }
        }
        self.notes().iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
