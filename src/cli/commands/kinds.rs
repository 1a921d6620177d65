//! Puzzles by their kind: givens, or pencil marks.

use std::ops::Range;

use crate::io::Record;
use crate::{Candidates, Grid};

/// A result for each puzzle of a batch or of a [`Sound`], from an expression that is compiled for
/// both kinds. It is given a stretch of puzzles of one kind, and their range among all.
macro_rules! by_kind {
    ($all:expr, |$puzzles:ident $(, $range:ident)?| $results:expr) => {{
        let (all, mut joined) = ($all, Vec::new());
        for (range, marks) in $crate::cli::commands::kinds::stretches(all.grids(), all.marks()) {
            $(let $range = range.clone();)?
            let results = if let Some($puzzles) = marks.as_deref() {
                $results
            } else {
                let $puzzles = &all.grids()[range];
                $results
            };
            // Nearly every batch is one stretch, which then needs no copy.
            if joined.is_empty() { joined = results } else { joined.extend(results) }
        }
        joined
    }};
}
pub(super) use by_kind;

/// The ranges of `grids` that are of one kind, each with its pencil marks if it has some.
pub(super) fn stretches(
    grids: &[Grid],
    marks: &[Option<Candidates>],
) -> Vec<(Range<usize>, Option<Vec<Candidates>>)> {
    if marks.is_empty() {
        return vec![(0..grids.len(), None)];
    }
    let mut end = 0;
    let stretch = |marks: &[Option<Candidates>]| {
        end += marks.len();
        (end - marks.len()..end, marks.iter().copied().collect())
    };
    marks.chunk_by(|a, b| a.is_some() == b.is_some()).map(stretch).collect()
}

/// The puzzles of those of some records that are sound, as a batch would give them.
pub(super) struct Sound(Vec<Grid>, Vec<Option<Candidates>>);

impl Sound {
    pub fn of(records: &[Record<'_>]) -> Self {
        let puzzle = |record: &Record<'_>| Some((*record.grid().ok()?, record.marks().copied()));
        let (grids, marks) = records.iter().filter_map(puzzle).unzip();
        Self(grids, marks)
    }

    pub fn grids(&self) -> &[Grid] {
        &self.0
    }

    pub fn marks(&self) -> &[Option<Candidates>] {
        &self.1
    }
}
